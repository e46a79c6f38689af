-- Tallies, and the likes of given users.
--
-- KEYS  the marker of each partition; then entry, filter of each resource
-- ARGV  the number of partitions; then packed, for each resource: its partition's place in KEYS, how many users are
--       asked about, and the id and fingerprint of each
-- Reply packed: the time; each partition's tail and revision; then for each resource its status and, if FOUND, its header
--       and for each user RULED_OUT, UNKNOWN, or HELD and a member
local partition_count, input = tonumber(ARGV[1]), ARGV[2]
local RULED_OUT, UNKNOWN, HELD = '\0', '\1', 2

local reply, epochs = {pack('>d', now())}, call('MGET', unpack(KEYS, 1, partition_count))
for p = 1, partition_count do
  local epoch, tail, _, _, revision = open_epoch(epochs[p])
  epochs[p], reply[p + 1] = epoch, pack('>dd', tail or 0, revision or 0)
end

-- Puts the header and the users' answers after the given place in the reply. Returns the status, and the last place used.
local function read_entry(epoch, entry_key, filter_key, count, at, n)
  local members = read_members(entry_key, count, input, at)
  local header = members[count + 1]
  if not is_current(header, epoch) then return MISSING end
  local _, _, _, holds_after, filter_words = unpack_at(HEADER_AND_TALLY, header)
  rule_out(filter_key, holds_after, filter_words, count)
  reply[n + 1] = header
  for u = 1, count do
    reply[n + 1 + u] = members[u] and pack('>BHc0', HELD, #members[u], members[u]) or ruled_out[u] and RULED_OUT or UNKNOWN
  end
  return FOUND, n + 1 + count
end

local next_at, n = 1, partition_count + 1
for k = partition_count + 1, #KEYS, 2 do
  local p, count, size, at = unpack_at('>HHI4', input, next_at)
  local status, last = CLOSED, nil
  if epochs[p] then status, last = or_damaged(pcall(read_entry, epochs[p], KEYS[k], KEYS[k + 1], count, at, n + 1)) end
  reply[n + 1], n, next_at = status, last or n + 1, at + size
end
return table.concat(reply, '', 1, n)
