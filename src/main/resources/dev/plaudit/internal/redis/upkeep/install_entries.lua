-- Turns leases into entries. An entry whose lease has ended, or is from another epoch, is left alone. Anyone can ask about
-- any id, so each partition lists its entries of resources that MySQL has never seen, and may have only so many.
--
-- KEYS  the marker of each partition; the list of each; then the entry of each resource
-- ARGV  the number of partitions; a list's limit; then for each resource, packed: its partition's place in KEYS, the lease's
--       token, milliseconds to live, whether to list it, the header, and the id and member of each liker
-- Reply the keys of the oldest listed entries, which are now too many
local partition_count, max_listed = tonumber(ARGV[1]), tonumber(ARGV[2])

local epochs, surplus, time = call('MGET', unpack(KEYS, 1, partition_count)), {}, digits(now())
for p = 1, partition_count do epochs[p] = open_epoch(epochs[p]) end

local function list(list_key, entry_key, ttl)
  if type(redis.pcall('ZADD', list_key, time, entry_key)) == 'table' then return call('UNLINK', list_key) end
  call('PEXPIRE', list_key, ttl)
  if call('ZCARD', list_key) > max_listed then surplus[#surplus + 1] = call('ZPOPMIN', list_key)[1] end
end

for r = 1, #ARGV - 2 do
  local input, entry_key = ARGV[r + 2], KEYS[2 * partition_count + r]
  local p, token, ttl, is_listed, header, at = unpack_at('>HssBI4c0', input)
  local held = is_current(header, epochs[p]) and redis.pcall('HGET', entry_key, LEASE_FIELD)
  if type(held) == 'string' and unpack_at('s', held) == token then
    local fields, n = {HEADER_FIELD, header}, 2
    while at <= #input do n, fields[n + 1], fields[n + 2], at = n + 2, unpack_at('>sHc0', input, at) end
    -- The lease ends first, so that an error on the way leaves no entry.
    call('HDEL', entry_key, LEASE_FIELD)
    call('HSET', entry_key, unpack(fields))
    call('PEXPIRE', entry_key, ttl)
    if is_listed == 1 then list(KEYS[partition_count + p], entry_key, ttl) end
  end
end
return surplus
