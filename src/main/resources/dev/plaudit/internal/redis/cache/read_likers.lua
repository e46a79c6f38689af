-- Likers in time order, if the entry's window reaches far enough to be sure of them.
--
-- KEYS  marker, entry, order
-- ARGV  'NEWEST' or 'OLDEST'; the time to start at, or ''; how many to skip; how many are wanted
-- Reply the status; if FOUND, ANSWERED, OUT_OF_REACH or NEEDS_ORDER; if ANSWERED, users and their likes.
--       It includes everyone at the starting time, since Lua cannot compare ids byte by byte.
local marker_key, entry_key, order_key = KEYS[1], KEYS[2], KEYS[3]
local newest_first, start, skip, wanted = ARGV[1] == 'NEWEST', ARGV[2], ARGV[3], tonumber(ARGV[4])
local ANSWERED, OUT_OF_REACH, NEEDS_ORDER = FOUND .. '\0', FOUND .. '\1', FOUND .. '\2'
local MAX_TIES = 5000

local marker = read_marker(marker_key)
if not marker.open then return CLOSED end

local function read_likers()
  local header = call('HGET', entry_key, HEADER_FIELD)
  if not is_current(header, marker.epoch) then return MISSING end
  local _, _, floor, _, state, ordered = unpack_at(HEADER, header)
  if state == BARE and floor ~= WHOLE then return MISSING end
  if select(2, read_tally(header)) == 0 then return ANSWERED end
  if not newest_first and floor ~= WHOLE and (start == '' or tonumber(start) <= floor) then return OUT_OF_REACH end
  if ordered == 0 or call('ZCARD', order_key) == 0 then return NEEDS_ORDER end

  local ties = start == '' and 0 or call('ZCOUNT', order_key, start, start)
  if ties > MAX_TIES then return OUT_OF_REACH end
  local above_floor, users = '(' .. digits(floor), nil
  if newest_first then
    users = call('ZRANGE', order_key, start == '' and '+inf' or start, above_floor, 'BYSCORE', 'REV', 'LIMIT', skip, wanted + ties)
    if floor ~= WHOLE and #users < wanted + ties then return OUT_OF_REACH end
  else
    users = call('ZRANGE', order_key, start == '' and above_floor or start, '+inf', 'BYSCORE', 'LIMIT', skip, wanted + ties)
  end

  local reply = {ANSWERED}
  for u, member in ipairs(#users > 0 and call('HMGET', entry_key, unpack(users)) or {}) do
    if not member then return DAMAGED end
    reply[u + 1] = users[u] .. '\0' .. pack(LIKE_OF_MEMBER, unpack_at(LIKE_OF_MEMBER, member, LIKE_AT))
  end
  return table.concat(reply)
end

return (or_damaged(pcall(read_likers)))
