-- Opens a fenced partition at the epoch that MySQL now has, with an empty journal. If it has been fenced anew
-- or the server has changed since, this does nothing.
--
-- KEYS  marker, journal
-- ARGV  the epoch


local marker_key, journal_key, epoch = KEYS[1], KEYS[2], tonumber(ARGV[1])

local server = server_id()
local marker = read_marker(marker_key, server)
if marker.server ~= server or marker.fence ~= epoch then return 0 end
call('UNLINK', journal_key)
marker.epoch, marker.tail, marker.applied, marker.fence, marker.flushed = epoch, epoch, epoch, 0, marker.written
write_marker(marker_key, marker)
return 1
