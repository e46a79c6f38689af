-- Likers in time order, if the entry's window reaches far enough to be sure of them.
--
-- KEYS  marker, entry, order
-- ARGV  'NEWEST' or 'OLDEST'; the time to start at, or ''; how many to skip; how many are wanted
-- Reply the status; if FOUND, ANSWERED, OUT_OF_REACH or NEEDS_ORDER; if ANSWERED, users and their members.
--       It includes everyone at the starting time, since Lua cannot compare ids byte by byte.
local marker, entry_key, order_key = read_marker(KEYS[1]), KEYS[2], KEYS[3]
local newest_first, start, skip, wanted = ARGV[1] == 'NEWEST', ARGV[2], ARGV[3], tonumber(ARGV[4])
local ANSWERED, OUT_OF_REACH, NEEDS_ORDER = FOUND .. '\0', FOUND .. '\1', FOUND .. '\2'
local MAX_TIES = 500

local function read_likers()
  local header = call('HGET', entry_key, HEADER_FIELD)
  if not is_current(header, marker.epoch) then return MISSING end
  local h = read_header(header)
  local holds_all = h.holds_after == HOLDS_ALL
  if h.state == BARE and not holds_all then return MISSING end
  if h.count == 0 then return ANSWERED end
  if not newest_first and not holds_all and (start == '' or tonumber(start) <= h.holds_after) then return OUT_OF_REACH end
  if h.is_ordered == 0 or tonumber(call('ZSCORE', order_key, HEADER_FIELD)) ~= ORDER_COMPLETE then return NEEDS_ORDER end

  local ties, oldest = start == '' and 0 or call('ZCOUNT', order_key, start, start), '(' .. digits(h.holds_after)
  if ties > MAX_TIES then return OUT_OF_REACH end
  local likers = newest_first
    and call('ZRANGE', order_key, start == '' and '+inf' or start, oldest, 'BYSCORE', 'REV', 'LIMIT', skip, wanted + ties)
    or call('ZRANGE', order_key, start == '' and oldest or start, '+inf', 'BYSCORE', 'LIMIT', skip, wanted + ties)
  if newest_first and not holds_all and #likers < wanted + ties then return OUT_OF_REACH end

  local reply = {ANSWERED}
  for u, member in ipairs(#likers > 0 and call('HMGET', entry_key, unpack(likers)) or {}) do
    if not member then return DAMAGED end
    reply[u + 1] = pack('>sHc0', likers[u], #member, member)
  end
  return table.concat(reply)
end

return marker.open and or_damaged(pcall(read_likers)) or CLOSED
