-- An entry as it is, for checking it against MySQL.
--
-- KEYS  marker, entry, order, filter
-- ARGV  the most members to list; above that, none are
-- Reply the status; if FOUND, the header, the filter's bytes, whether the order agrees with the hash,
--       whether the members are listed, and users with their likes
local marker_key, entry_key, order_key, filter_key = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local max_members = tonumber(ARGV[1])

local marker = read_marker(marker_key)
if not marker.open then return CLOSED end

local function inspect()
  local header = call('HGET', entry_key, HEADER_FIELD)
  if not is_current(header, marker.epoch) then return MISSING end
  read_tally(header)
  local listed = call('HLEN', entry_key) <= max_members
  local order_size = listed and select(6, unpack_at(HEADER, header)) == 1 and call('ZCARD', order_key) or 0
  local fields, members, likers, same_times = listed and call('HGETALL', entry_key) or {}, {}, 0, true
  for f = 1, #fields, 2 do
    if is_user(fields[f]) then
      local version, liked_at, reaction = unpack_at(LIKE_OF_MEMBER, fields[f + 1], LIKE_AT)
      members[#members + 1] = pack('>sdds', fields[f], version, liked_at, reaction)
      if reaction ~= '' and order_size > 0 then
        likers, same_times = likers + 1, same_times and tonumber(call('ZSCORE', order_key, fields[f])) == liked_at
      end
    end
  end
  local agrees = order_size == 0 or (same_times and order_size == likers + 1)
  return FOUND .. header .. pack('>dBB', call('STRLEN', filter_key), agrees and 1 or 0, listed and 1 or 0) .. table.concat(members)
end

return (or_damaged(pcall(inspect)))
