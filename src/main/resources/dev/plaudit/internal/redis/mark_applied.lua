-- Raises the applied mark and drops the journal up to it. It may come late or twice, and then does nothing.
--
-- KEYS  marker, journal
-- ARGV  MySQL's checkpoint: epoch, version

local marker_key, journal_key = KEYS[1], KEYS[2]
local epoch, version = tonumber(ARGV[1]), tonumber(ARGV[2])

local server = server_id()
local marker = read_marker(marker_key, server)
if marker.server ~= server or marker.epoch ~= epoch or marker.applied >= version then return 0 end
if version == marker.tail then
  marker.flushed = marker.written
  call('UNLINK', journal_key)
else
  local id = ARGV[2] .. '-0'
  local last, following = unpack(call('XRANGE', journal_key, id, '+', 'COUNT', 2))
  -- A journal that lacks the checkpoint's own entry is not the one that was flushed.
  if not following or last[1] ~= id then return 0 end
  marker.flushed, marker.oldest = unpack_at('>d', last[2][2], 17), unpack_at('>d', following[2][2], 9)
  call('XTRIM', journal_key, 'MINID', following[1])
end
marker.applied = version
write_marker(marker_key, marker)
return 1
