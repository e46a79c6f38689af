-- The pinned resources that are due for a visit. A score is the time of that visit.
--
-- KEYS  marker, pinned
-- ARGV  how long a change pins an entry; how many pins are too many, and from and to how far ahead to look then; a page's
--       size. Times are in microseconds.
-- Reply their names: a page, and another if there are too many pins
local marker, time, pinned_key = read_marker(KEYS[1]), now(), KEYS[2]
local pin_time, max_pins, ahead_from, ahead_to = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])
if not marker.open then return {} end

local function page(from, to) return call('ZRANGE', pinned_key, from, to, 'BYSCORE', 'LIMIT', 0, ARGV[5]) end
-- While the flush is stuck, nothing that was pinned since can be released.
local last = marker.applied < marker.tail and marker.applied + pin_time or math.huge
local names = page('-inf', digits(math.min(time, last)))
if call('ZCARD', pinned_key) > max_pins then
  for _, name in ipairs(page('(' .. digits(time + ahead_from), digits(math.min(time + ahead_to, last)))) do names[#names + 1] = name end
end
-- Otherwise, those that were pinned while the clock was ahead.
return #names > 0 and names or page(digits(time + pin_time + MAX_SKEW), '+inf')
