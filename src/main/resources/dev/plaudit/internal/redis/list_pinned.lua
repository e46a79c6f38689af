-- Pinned resources that are due for a visit: pinned or last visited a while ago, and before the applied mark.
--
-- KEYS  marker, pinned
-- ARGV  that while, in microseconds; how many at most
-- Reply their names

local marker_key, pinned_key = KEYS[1], KEYS[2]
local rest, most = tonumber(ARGV[1]), ARGV[2]

local marker = read_marker(marker_key, server_id())
if not marker.open then return {} end
local due = now() - rest
if marker.applied < marker.tail then due = math.min(due, marker.applied) end
return call('ZRANGE', pinned_key, '-inf', due, 'BYSCORE', 'LIMIT', 0, most)
