-- Takes a lease on each entry that has to be loaded. Nothing can change a resource while its entry is only a lease,
-- and installing ends the lease, so whoever still holds one has read MySQL's current state.
--
-- KEYS  the marker of each partition; then entry, order, filter of each resource
-- ARGV  the number of partitions; a new token; then for each resource, packed: its partition's place in KEYS,
--       whether its likers are wanted
-- Reply for each resource its status and, if MISSING, the lease: token, with likers or not, epoch, applied

local partition_count, token = tonumber(ARGV[1]), ARGV[2]
local LEASE_MILLIS = 10000

local markers = read_markers(partition_count, server_id())

local function lease(marker, with_likers, entry_key, order_key, filter_key)
  if not marker.open then return CLOSED end
  local header, held = unpack(call('HMGET', entry_key, HEADER_FIELD, LEASE_FIELD))
  if is_current(header, marker) then
    local _, _, floor, _, state = unpack_at(HEADER, header)
    if with_likers == 0 or state ~= BARE or floor == WHOLE then return FOUND end
  end
  -- Loaders share a lease, so that the first to finish wins and none can starve the others.
  if not held or select(2, unpack_at('>sB', held)) < with_likers then
    held = pack('>sB', token, with_likers)
    call('UNLINK', entry_key, order_key, filter_key)
    call('HSET', entry_key, LEASE_FIELD, held)
  end
  call('PEXPIRE', entry_key, LEASE_MILLIS)
  return MISSING .. held .. pack('>dd', marker.epoch, marker.applied)
end

local reply = {}
for r = 1, #ARGV - 2 do
  local p, with_likers = unpack_at('>HB', ARGV[r + 2])
  local k = partition_count + 3 * r
  reply[r] = lease(markers[p], with_likers, KEYS[k - 2], KEYS[k - 1], KEYS[k])
end
return table.concat(reply)
