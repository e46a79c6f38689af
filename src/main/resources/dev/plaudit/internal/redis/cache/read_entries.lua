-- Tallies, and the likes of given users.
--
-- KEYS  the marker of each partition; then entry, filter of each resource
-- ARGV  the number of partitions; then packed, for each resource: its partition's place in KEYS, how many users are
--       asked about, and the id and fingerprint of each
-- Reply for each resource its status and, if FOUND, its header and for each user NO_LIKE, UNKNOWN, or HELD and a member
local partition_count, input = tonumber(ARGV[1]), ARGV[2]
local NO_LIKE, UNKNOWN, HELD = '\0', '\1', '\2'

local epochs = call('MGET', unpack(KEYS, 1, partition_count))
for p = 1, partition_count do epochs[p] = open_epoch(epochs[p]) end

local users, fingerprints, ruled_out, answers = {}, {}, {}, {}

local function read_entry(epoch, entry_key, filter_key, count)
  users[count + 1] = HEADER_FIELD
  local members = call('HMGET', entry_key, unpack(users, 1, count + 1))
  local header = members[count + 1]
  if not is_current(header, epoch) then return MISSING end
  local _, _, floor, words = unpack_at(HEADER .. TALLY .. REACTION .. 'B', header)
  if words > 0 then check_filter(filter_key, words, fingerprints, members, count, ruled_out) end
  for u = 1, count do
    if members[u] then answers[u] = HELD .. pack(LIKE_OF_MEMBER, unpack_at(LIKE_OF_MEMBER, members[u], LIKE_AT))
    else answers[u] = (floor == WHOLE or (words > 0 and ruled_out[u])) and NO_LIKE or UNKNOWN end
  end
  return FOUND .. header .. (count == 1 and answers[1] or table.concat(answers, '', 1, count))
end

local reply, at = {}, 1
for k = partition_count + 1, #KEYS, 2 do
  local p, count
  p, count, at = unpack_at('>HH', input, at)
  for u = 1, count do users[u], fingerprints[u], at = unpack_at('>sc8', input, at) end
  reply[#reply + 1] = epochs[p] and or_damaged(pcall(read_entry, epochs[p], KEYS[k], KEYS[k + 1], count)) or CLOSED
end
return table.concat(reply)
