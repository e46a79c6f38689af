-- Forgets some tombstones, and some likers beyond the window, that MySQL has had for a while. The likers go into the
-- filter, which so covers every liker whom the hash does not hold. While the filter is lacking, no liker is forgotten.
--
-- KEYS  marker, entry, order, filter
-- ARGV  the window's size; that while, in microseconds; how many of the oldest to pass over;
--       the least and the most words in a filter
-- Reply how many to pass over next time; or DONE; or NEEDS_FILTER

local marker_key, entry_key, order_key, filter_key = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local window, quiet, skip = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local least_words, most_words = tonumber(ARGV[4]), tonumber(ARGV[5])
local DONE, NEEDS_FILTER, STEP, USERS_PER_WORD = -1, -2, 500, 2

local marker = read_marker(marker_key, server_id())
local header, spill = unpack(call('HMGET', entry_key, HEADER_FIELD, SPILL_FIELD))
if not marker.open or not is_current(header, marker) then return DONE end
local epoch, dropped, floor, words, state = unpack_at(HEADER, header)
if state < PINNED_BARE then return DONE end
local count = select(4, read_tally(header))
-- The newest change among the likers forgotten so far, and how many the filter has taken.
local spilled, filled = dropped, 0
if spill then spilled, filled = unpack_at('>dd', spill) end

local outgrown = filled > USERS_PER_WORD * words and (words < most_words or filled > 2 * count)
local can_spill = floor == WHOLE or (words > 0 and not outgrown and call('STRLEN', filter_key) == 4 * words)
local settled = math.min(marker.applied, now() - quiet)
local excess = math.min(call('ZCARD', order_key) - window, call('ZCOUNT', order_key, '-inf', settled))
local reach = math.max(call('ZCOUNT', order_key, TOMBSTONE_SCORE, TOMBSTONE_SCORE), can_spill and excess or 0)
if skip >= reach then return (excess > 0 and not can_spill) and NEEDS_FILTER or DONE end

local users = call('ZRANGE', order_key, skip, math.min(reach, skip + STEP) - 1)
local forgotten, likers, was_whole = {}, {}, floor == WHOLE
for u, member in ipairs(call('HMGET', entry_key, unpack(users))) do
  local version, liked_at, reaction = unpack_at(MEMBER, member)
  if version <= settled then
    forgotten[#forgotten + 1], dropped = users[u], math.max(dropped, version)
    if reaction ~= '' then
      likers[#likers + 1], floor, spilled = users[u], math.max(floor, liked_at), math.max(spilled, version)
    end
  end
end
if #forgotten == 0 then return skip + #users end

-- As Filter.java works them out.
local function filter_slot(user)
  local hash = redis.sha1hex(user)
  local bits = tonumber(string.sub(hash, 9, 13), 16)
  local mask = bit.bor(bit.lshift(1, bits), bit.lshift(1, bit.rshift(bits, 5)),
    bit.lshift(1, bit.rshift(bits, 10)), bit.lshift(1, bit.rshift(bits, 15)))
  return word_at(tonumber(string.sub(hash, 1, 8), 16), words), mask
end

local function add_to_filter()
  local masks, gets, sets = {}, {}, {}
  for _, user in ipairs(likers) do
    local offset, mask = filter_slot(user)
    masks[offset] = bit.bor(masks[offset] or 0, mask)
  end
  local offsets = {}
  for offset in pairs(masks) do
    local n = #offsets
    offsets[n + 1], gets[3 * n + 1], gets[3 * n + 2], gets[3 * n + 3] = offset, 'GET', 'i32', offset
  end
  for n, word in ipairs(call('BITFIELD_RO', filter_key, unpack(gets))) do
    sets[4 * n - 3], sets[4 * n - 2], sets[4 * n - 1] = 'SET', 'i32', gets[3 * n]
    sets[4 * n] = digits(bit.band(word, bit.bnot(masks[offsets[n]])))
  end
  call('BITFIELD', filter_key, unpack(sets))
end

if was_whole then
  words = math.min(math.max(2 * count, least_words), most_words)
  call('SET', filter_key, string.rep('\255', 4 * words))
end
if #likers > 0 then add_to_filter() end
call('HDEL', entry_key, unpack(forgotten))
if #forgotten == #users then call('ZREMRANGEBYRANK', order_key, skip, skip + #users - 1)
else call('ZREM', order_key, unpack(forgotten)) end
call('HSET', entry_key, SPILL_FIELD, pack('>dd', spilled, filled + #likers),
     HEADER_FIELD, pack(HEADER, epoch, dropped, floor, words, state) .. string.sub(header, TALLY_AT))
return skip + #users - #forgotten
