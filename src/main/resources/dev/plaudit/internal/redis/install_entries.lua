-- Turns leases into entries. An entry whose lease has ended, or is from another epoch, is left alone.
--
-- KEYS  the marker of each partition; then entry, order of each resource
-- ARGV  the number of partitions; then for each resource, packed: its partition's place in KEYS, the lease's token,
--       milliseconds to live, the header, and user, likedAt, reaction of each liker

local partition_count = tonumber(ARGV[1])
local USERS_PER_COMMAND = 1000

local markers = read_markers(partition_count, server_id())

local function add_likers(entry_key, order_key, input, at)
  while at <= #input do
    local fields, scores, n = {}, {}, 0
    while at <= #input and n < 2 * USERS_PER_COMMAND do
      local user, liked_at, reaction
      user, liked_at, reaction, at = unpack_at('>sds', input, at)
      fields[n + 1], fields[n + 2] = user, pack(MEMBER, 0, liked_at, reaction)
      scores[n + 1], scores[n + 2], n = liked_at, user, n + 2
    end
    if n >= 2 * INDEXED_FROM then index_hash(entry_key) end
    call('HSET', entry_key, unpack(fields))
    call('ZADD', order_key, unpack(scores))
  end
end

for r = 1, #ARGV - 1 do
  local input, k = ARGV[r + 1], partition_count + 2 * r
  local entry_key, order_key = KEYS[k - 1], KEYS[k]
  local p, token, ttl, header, at = unpack_at('>HssHc0', input)
  local held = markers[p].open and is_current(header, markers[p]) and call('HGET', entry_key, LEASE_FIELD)
  if held and unpack_at('s', held) == token then
    call('HSET', entry_key, HEADER_FIELD, header)
    call('HDEL', entry_key, LEASE_FIELD)
    add_likers(entry_key, order_key, input, at)
    call('PEXPIRE', entry_key, ttl)
    call('PEXPIRE', order_key, ttl)
  end
end
return 0
