-- Likers in time order, if the entry's window reaches far enough to be sure of them.
--
-- KEYS  marker, entry, order
-- ARGV  'NEWEST' or 'OLDEST'; the time to start at, or ''; how many to skip; how many are wanted
-- Reply the status; if FOUND, whether the window could answer; if so, users and their members.
--       It includes everyone at the starting time, since Lua cannot compare ids byte by byte.

local marker_key, entry_key, order_key = KEYS[1], KEYS[2], KEYS[3]
local newest_first, start, skip, wanted = ARGV[1] == 'NEWEST', ARGV[2], ARGV[3], tonumber(ARGV[4])
local MOST_AT_ONE_TIME, OUT_OF_REACH = 5000, FOUND .. '\0'

local marker = read_marker(marker_key, server_id())
if not marker.open then return CLOSED end
local header = call('HGET', entry_key, HEADER_FIELD)
if not is_current(header, marker) then return MISSING end
local _, _, floor, _, state = unpack_at(HEADER, header)
if state == BARE and floor ~= WHOLE then return MISSING end
if select(4, read_tally(header)) > 0 and call('EXISTS', order_key) == 0 then return OUT_OF_REACH end

local ties = start == '' and 0 or call('ZCOUNT', order_key, start, start)
if ties > MOST_AT_ONE_TIME then return OUT_OF_REACH end
local above_floor, users = string.format('(%d', floor), nil
if newest_first then
  users = call('ZRANGE', order_key, start == '' and '+inf' or start, above_floor, 'BYSCORE', 'REV',
               'LIMIT', skip, wanted + ties)
  if floor ~= WHOLE and #users < wanted + ties then return OUT_OF_REACH end
else
  if floor ~= WHOLE and (start == '' or tonumber(start) <= floor) then return OUT_OF_REACH end
  users = call('ZRANGE', order_key, start == '' and above_floor or start, '+inf', 'BYSCORE',
               'LIMIT', skip, wanted + ties)
end

local reply = {FOUND, '\1'}
for u, member in ipairs(#users > 0 and call('HMGET', entry_key, unpack(users)) or {}) do
  reply[u + 2] = users[u] .. '\0' .. member
end
return table.concat(reply)
