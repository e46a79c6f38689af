-- Tallies, and the likes of given users.
--
-- KEYS  the marker of each partition; then entry, filter of each resource
-- ARGV  the number of partitions; the users, packed; then in one piece for each resource: its partition's place in KEYS,
--       how many users are asked about, and the place of each among the users
-- Reply for each resource its status and, if FOUND, its header and for each user NO_LIKE, UNKNOWN, or HELD and a member
local partition_count, all_users, input = tonumber(ARGV[1]), ARGV[2], ARGV[3]
local NO_LIKE, UNKNOWN, HELD = '\0', '\1', '\2'

local markers = read_markers(partition_count, server_id())
local names, hashes, masks, at = {}, {}, {}, 1
while at <= #all_users do
  local u = #names + 1
  names[u], hashes[u], masks[u], at = unpack_at(USER, all_users, at)
end

local reply, n, asked, fields, gets = {}, 0, {}, {}, {}

-- One command for everyone whom the hash does not hold.
local function filter_words(filter_key, words, found, count)
  local g = 0
  for a = 1, count do
    if not found[a + 1] then gets[g + 1], gets[g + 2], gets[g + 3], g = 'GET', 'i32', word_at(hashes[asked[a]], words), g + 3 end
  end
  return g > 0 and call('BITFIELD_RO', filter_key, unpack(gets, 1, g))
end

at = 1
for k = partition_count + 1, #KEYS, 2 do
  local p, count
  p, count, at = unpack_at('>HH', input, at)
  for a = 1, count do
    local high, low = string.byte(input, at, at + 1)
    asked[a], at = high * 256 + low, at + 2
    fields[a] = names[asked[a]]
  end

  local found = markers[p].open and call('HMGET', KEYS[k], HEADER_FIELD, unpack(fields, 1, count))
  local epoch, _, floor, words
  if found and found[1] then epoch, _, floor, words = unpack_at(HEADER, found[1]) end
  if found and epoch == markers[p].epoch then
    reply[n + 1], reply[n + 2], n = FOUND, found[1], n + 2
    local filtered, w = words > 0 and filter_words(KEYS[k + 1], words, found, count), 0
    for a = 1, count do
      if found[a + 1] then
        reply[n + 1], reply[n + 2], n = HELD, found[a + 1], n + 2
      else
        w, n = w + 1, n + 1
        reply[n] = (floor == WHOLE or (filtered and bit.band(filtered[w], masks[asked[a]]) ~= 0)) and NO_LIKE or UNKNOWN
      end
    end
  else
    reply[n + 1], n = found and MISSING or CLOSED, n + 1
  end
end
return table.concat(reply)
