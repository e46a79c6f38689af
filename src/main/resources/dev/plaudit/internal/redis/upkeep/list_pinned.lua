-- The pinned resources that are due for a visit. A score is the time of that visit.
--
-- KEYS  marker, pinned
-- ARGV  how long a change pins an entry, in microseconds; how many pins are too many, and how far to look ahead then;
--       how many to list at most
-- Reply their names
local marker_key, pinned_key = KEYS[1], KEYS[2]
local pin_time, max_pins, ahead, limit = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]

local marker, time = read_marker(marker_key), now()
if not marker.open then return {} end
local due = call('ZCARD', pinned_key) > max_pins and time + ahead or time
-- While the flush is stuck, nothing that was pinned since can be released.
if marker.applied < marker.tail then due = math.min(due, marker.applied + pin_time) end
local names = call('ZRANGE', pinned_key, '-inf', digits(due), 'BYSCORE', 'LIMIT', 0, limit)
if #names > 0 then return names end
-- These were pinned while the clock was ahead.
return call('ZRANGE', pinned_key, digits(time + pin_time + MAX_SKEW), '+inf', 'BYSCORE', 'LIMIT', 0, limit)
