-- Entries with the fingerprints of all their likers, each as of one version.
--
-- KEYS  the marker of each partition; then entry, filter of each resource
-- ARGV  the number of partitions; the most members and the most filter bytes of one entry, which also end the call's
--       work once they are reached in all; then packed, each resource's partition's place in KEYS
-- Reply packed: each partition's epoch and tail; then for each resource its status and, if FOUND, its
--       header, whether its likers are known, and if so its filter and its members' fingerprints, each after its length.
--       It ends early once the call's work is done.
local partition_count, max_members, max_filter_bytes, places = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]
local LIKERS_UNKNOWN, LIKERS_KNOWN = '\0', '\1'

local reply, epochs = {}, call('MGET', unpack(KEYS, 1, partition_count))
for p = 1, partition_count do
  local epoch, tail = open_epoch(epochs[p])
  epochs[p], reply[p] = epoch, pack('>dd', epoch or 0, tail or 0)
end

local members_read, filter_bytes_read = 0, 0

local function read_snapshot(epoch, entry_key, filter_key)
  local header = call('HGET', entry_key, HEADER_FIELD)
  if not is_current(header, epoch) then return MISSING end
  local _, _, floor, words = unpack_at(HEADER, header)
  local _, count = read_tally(header)
  if count == 0 then return FOUND .. header .. LIKERS_KNOWN .. pack('>I4I4', 0, 0) end
  local has_filter = words > 0 and 4 * words <= max_filter_bytes and call('STRLEN', filter_key) == 4 * words
  if not (floor == WHOLE or has_filter) or (count > max_members and call('HLEN', entry_key) > max_members) then
    return FOUND .. header .. LIKERS_UNKNOWN
  end
  local filter, fields, held = has_filter and call('GET', filter_key) or '', call('HGETALL', entry_key), {}
  for f = 1, #fields, 2 do
    if is_user(fields[f]) then held[#held + 1] = unpack_at('c8', fields[f + 1]) end
  end
  members_read, filter_bytes_read = members_read + #held, filter_bytes_read + #filter
  return FOUND .. header .. LIKERS_KNOWN .. pack('>I4c0I4c0', #filter, filter, #held, table.concat(held))
end

for r = 1, #places / 2 do
  local epoch, k = epochs[unpack_at('>H', places, 2 * r - 1)], partition_count + 2 * r
  reply[#reply + 1] = epoch and or_damaged(pcall(read_snapshot, epoch, KEYS[k - 1], KEYS[k])) or CLOSED
  if members_read >= max_members or filter_bytes_read >= max_filter_bytes then break end
end
return table.concat(reply)
