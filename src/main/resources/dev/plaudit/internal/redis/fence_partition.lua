-- Closes a partition, and picks its next epoch: a time above every version that it or MySQL has seen.
--
-- KEYS  marker
-- ARGV  MySQL's checkpoint version

local marker_key, checkpoint = KEYS[1], tonumber(ARGV[1])

local server = server_id()
local marker = read_marker(marker_key, server)
if not marker.epoch then
  marker = {epoch = 0, tail = 0, applied = 0, fence = 0, written = 0, flushed = 0, oldest = 0}
end
if marker.server ~= server or marker.fence <= checkpoint then
  marker.server, marker.fence = server, math.max(now(), marker.tail + 1, marker.fence + 1, checkpoint + 1)
  write_marker(marker_key, marker)
end
return 0
