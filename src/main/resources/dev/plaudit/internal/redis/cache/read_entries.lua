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

-- Each string that Lua makes costs about as much as a command, so the reply's parts are joined only once.
local users, fingerprints, ruled_out, reply = {}, {}, {}, {}
local WHOLE_HEADER = HEADER .. TALLY .. REACTION .. 'B'

-- Puts the header and the users' answers after the given place in the reply. Returns the status, and the last place used.
local function read_entry(epoch, entry_key, filter_key, count, n)
  users[count + 1] = HEADER_FIELD
  local members = call('HMGET', entry_key, unpack(users, 1, count + 1))
  local header = members[count + 1]
  if not is_current(header, epoch) then return MISSING end
  local _, _, floor, words = unpack_at(WHOLE_HEADER, header)
  if words > 0 then check_filter(filter_key, words, fingerprints, members, count, ruled_out) end
  reply[n + 1] = header
  for u = 1, count do
    if members[u] then reply[n + 1 + u] = HELD .. pack(LIKE_OF_MEMBER, unpack_at(LIKE_OF_MEMBER, members[u], LIKE_AT))
    else reply[n + 1 + u] = (floor == WHOLE or (words > 0 and ruled_out[u])) and NO_LIKE or UNKNOWN end
  end
  return FOUND, n + 1 + count
end

local at, n = 1, 0
for k = partition_count + 1, #KEYS, 2 do
  local p, count, last
  p, count, at = unpack_at('>HH', input, at)
  for u = 1, count do users[u], fingerprints[u], at = unpack_at('>sc8', input, at) end
  reply[n + 1] = CLOSED
  if epochs[p] then reply[n + 1], last = or_damaged(pcall(read_entry, epochs[p], KEYS[k], KEYS[k + 1], count, n + 1)) end
  n = last or n + 1
end
return table.concat(reply, '', 1, n)
