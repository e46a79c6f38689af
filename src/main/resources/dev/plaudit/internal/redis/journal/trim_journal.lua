-- Drops the flushed part of a journal, but for the last seconds, which nodes that follow it may still need.
-- It also notices a journal or a list of pins that something else has overwritten, and starts a recovery.
--
-- KEYS  marker, journal, pinned
-- ARGV  those seconds, in microseconds; the most flushed changes to keep
-- Reply the damaged key, if there is one
local marker_key, journal_key, pinned_key = KEYS[1], KEYS[2], KEYS[3]
local kept_time, max_kept = tonumber(ARGV[1]), tonumber(ARGV[2])

local marker = read_marker(marker_key)
if not marker.open then return false end

for key, wanted in pairs({[journal_key] = 'stream', [pinned_key] = 'zset'}) do
  local found = call('TYPE', key).ok
  if found ~= wanted and found ~= 'none' then
    close_partition(marker_key)
    return key
  end
end

local first = call('XRANGE', journal_key, '-', '+', 'COUNT', 1)[1]
if not first then return false end
local bytes = first[2][2]
local is_too_long = #bytes >= 24 and marker.flushed - unpack_at('>d', bytes, 17) > max_kept
local up_to = settled_version(marker, now(), is_too_long and 0 or kept_time)
if kept_time == 0 then up_to = marker.applied end
-- Deleting the key also removes the bytes that a trim leaves in a stream's first block.
if up_to >= marker.tail then call('UNLINK', journal_key)
else call('XTRIM', journal_key, 'MINID', digits(up_to) .. '-1') end
return false
