-- Takes a lease on each entry that has to be loaded. Nothing can change a resource while its entry is only a lease,
-- and installing ends the lease, so whoever still holds one has read MySQL's current state.
--
-- KEYS  the marker of each partition; pinned of each partition; then entry, order, filter of each resource
-- ARGV  the number of partitions; a new token; then packed, for each resource: its partition's place in KEYS, its name,
--       whether its likers are wanted
-- Reply for each resource its status and, if MISSING, the lease: token, with likers or not, epoch, applied.
--       CLOSED also stands for a resource that must wait for the flush.
local partition_count, token, input = tonumber(ARGV[1]), ARGV[2], ARGV[3]
local LEASE_MILLIS = 10000

local markers = call('MGET', unpack(KEYS, 1, partition_count))
for p = 1, partition_count do markers[p] = unpack_marker(markers[p]) end

local function lease(marker, pinned_key, name, with_likers, entry_key, order_key, filter_key)
  local header, held = unpack(call('HMGET', entry_key, HEADER_FIELD, LEASE_FIELD))
  if is_current(header, marker.epoch) then
    local h = read_header(header)
    if with_likers == 0 or h.state ~= BARE or h.holds_after == HOLDS_ALL then return FOUND end
  elseif not held and awaits_flush(marker, pinned_key, name, header) then
    return CLOSED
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

local reply, at = {}, 1
for k = 2 * partition_count + 1, #KEYS, 3 do
  local p, name, with_likers
  p, name, with_likers, at = unpack_at('>HsB', input, at)
  reply[#reply + 1] = markers[p].open
    and or_damaged(pcall(lease, markers[p], KEYS[partition_count + p], name, with_likers, KEYS[k], KEYS[k + 1], KEYS[k + 2]))
    or CLOSED
end
return table.concat(reply)
