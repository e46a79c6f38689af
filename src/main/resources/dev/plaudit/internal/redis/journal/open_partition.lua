-- Opens a fenced partition at the epoch that MySQL now has, with an empty journal. If it has been fenced anew
-- or the server has changed since, this does nothing.
--
-- KEYS  marker, journal, pinned
-- ARGV  the epoch
local marker_key, journal_key, pinned_key, epoch = KEYS[1], KEYS[2], KEYS[3], tonumber(ARGV[1])

local marker = read_marker(marker_key)
if not marker.at_home or marker.fence ~= epoch then return 0 end

call('UNLINK', journal_key)
-- The list of pins stays, since it leads the sweeper to the old entries that have no expiry.
if call('TYPE', pinned_key).ok ~= 'zset' then call('UNLINK', pinned_key) end
marker.epoch, marker.tail, marker.applied, marker.fence, marker.flushed = epoch, epoch, epoch, 0, marker.written
-- A new value, since only the lost marker may have had its revision raised.
marker.revision = math.max(epoch, marker.revision + 1)
write_marker(marker_key, marker)
return 1
