-- Tallies, and the likes of given users.
--
-- KEYS  the marker of each partition; then entry, filter of each resource
-- ARGV  the number of partitions; then for each resource, packed: its partition's place in KEYS, users
-- Reply for each resource its status and, if FOUND, its header and a member for each user.
--       A version of -1 stands for "only MySQL knows".

local partition_count = tonumber(ARGV[1])
local NO_LIKE, UNKNOWN = pack(MEMBER, 0, 0, ''), pack(MEMBER, -1, 0, '')

local server, markers = server_id(), {}
for p = 1, partition_count do markers[p] = read_marker(KEYS[p], server) end

local reply, n, users = {}, 0, {}
for r = 1, #ARGV - 1 do
  local input, k = ARGV[r + 1], partition_count + 2 * r
  local p, at = unpack_at('>H', input)
  local user_count = 0
  while at <= #input do
    user_count = user_count + 1
    users[user_count], at = unpack_at('s', input, at)
  end
  local found = markers[p].open and call('HMGET', KEYS[k - 1], HEADER_FIELD, unpack(users, 1, user_count))
  if found and is_current(found[1], markers[p]) then
    local _, _, floor, words = unpack_at(HEADER, found[1])
    reply[n + 1], reply[n + 2], n = FOUND, found[1], n + 2
    for u = 1, user_count do
      reply[n + u] = found[u + 1] or (may_like(users[u], floor, words, KEYS[k]) and UNKNOWN or NO_LIKE)
    end
    n = n + user_count
  else
    reply[n + 1], n = found and MISSING or CLOSED, n + 1
  end
end
return table.concat(reply)
