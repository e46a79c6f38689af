-- Turns leases into entries. An entry whose lease has ended, or is from another epoch, is left alone.
--
-- KEYS  the marker of each partition; then the entry of each resource
-- ARGV  the number of partitions; then for each resource, packed: its partition's place in KEYS, the lease's token,
--       milliseconds to live, the header, and the id and member of each liker
local partition_count = tonumber(ARGV[1])
local USERS_PER_COMMAND = 1000

local epochs = call('MGET', unpack(KEYS, 1, partition_count))
for p = 1, partition_count do epochs[p] = open_epoch(epochs[p]) end

local function add_likers(entry_key, input, at)
  while at <= #input do
    local fields, n = {}, 0
    while at <= #input and n < 2 * USERS_PER_COMMAND do
      fields[n + 1], fields[n + 2], at = unpack_at('>sHc0', input, at)
      n = n + 2
    end
    if n >= 2 * INDEXED_FROM then index_hash(entry_key) end
    call('HSET', entry_key, unpack(fields))
  end
end

for r = 1, #ARGV - 1 do
  local input, entry_key = ARGV[r + 1], KEYS[partition_count + r]
  local p, token, ttl, header, at = unpack_at('>HssI4c0', input)
  local held = is_current(header, epochs[p]) and redis.pcall('HGET', entry_key, LEASE_FIELD)
  if type(held) == 'string' and unpack_at('s', held) == token then
    -- The lease ends first and the header comes last, so that an error on the way leaves no entry.
    call('HDEL', entry_key, LEASE_FIELD)
    add_likers(entry_key, input, at)
    call('HSET', entry_key, HEADER_FIELD, header)
    call('PEXPIRE', entry_key, ttl)
  end
end
return 0
