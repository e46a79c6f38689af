-- Raises the applied mark. It may come late or twice, and then does nothing.
--
-- KEYS  marker, journal
-- ARGV  MySQL's checkpoint: epoch, version
local marker_key, journal_key = KEYS[1], KEYS[2]
local epoch, version = tonumber(ARGV[1]), tonumber(ARGV[2])

local marker = read_marker(marker_key)
if not marker.at_home or marker.epoch ~= epoch or marker.applied >= version then return 0 end

if version == marker.tail then
  marker.flushed = marker.written
else
  local id = ARGV[2] .. '-0'
  local last, following = unpack(call('XRANGE', journal_key, id, '+', 'COUNT', 2))
  -- A journal that lacks the checkpoint's own entry is not the one that was flushed.
  if not following or last[1] ~= id then return 0 end
  local _, _, written, skew = unpack_at('>dddd', last[2][2])
  marker.flushed, marker.oldest = written, tonumber(string.match(following[1], '%d+')) - skew
end
marker.applied = version
write_marker(marker_key, marker)
return 1
