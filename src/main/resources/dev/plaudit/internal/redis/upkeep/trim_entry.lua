-- One step of a scan that forgets tombstones, and likers beyond the window, that MySQL has had for a while. The likers go
-- into the filter, which so covers every liker whom the hash does not hold. While it is lacking, no liker is forgotten.
--
-- KEYS  marker, entry, order, filter
-- ARGV  how many of the newest likers to keep; that while, in microseconds; the scan's cursor and its cutoff;
--       the least and the most words in a filter
-- Reply the status; if FOUND, the next cursor ('0' at the end), the cutoff, how many it forgot, whether it needs a new filter
local marker_key, entry_key, order_key, filter_key = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local keep, quiet, cursor, cutoff = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3], tonumber(ARGV[4])
local min_words, max_words = tonumber(ARGV[5]), tonumber(ARGV[6])
-- Lua cannot pass more than 8,000 values, and a liker takes four to add to the filter.
local MAX_FORGOTTEN, USERS_PER_WORD = 1900, 2
-- The first page is large enough to find the cutoff in. The rest are small, since Redis serves nobody else during one.
local FIRST_PAGE, LATER_PAGE = keep + 1500, 250

local marker = read_marker(marker_key)
if not marker.open then return CLOSED end

local function add_to_filter(members, words)
  local masks, gets, sets, n = {}, {}, {}, 0
  for m = 1, #members do
    local offset, mask = filter_slot(members[m], words)
    if not masks[offset] then gets[n + 1], gets[n + 2], gets[n + 3], n = 'GET', 'i32', offset, n + 3 end
    masks[offset] = bit.bor(masks[offset] or 0, mask)
  end
  for w, word in ipairs(call('BITFIELD_RO', filter_key, unpack(gets))) do
    local offset = gets[3 * w]
    sets[4 * w - 3], sets[4 * w - 2], sets[4 * w - 1] = 'SET', 'i32', offset
    sets[4 * w] = digits(bit.band(word, bit.bnot(masks[offset])))
  end
  call('BITFIELD', filter_key, unpack(sets))
end

-- The time up to which likers may go. Whoever is among the entry's newest is also among a page's, so one page can tell.
local function find_cutoff(fields)
  local times = {}
  for f = 2, #fields, 2 do
    if is_user(fields[f - 1]) then
      local _, liked_at, choice = unpack_at(LIKE_OF_MEMBER, fields[f], LIKE_AT)
      if choice ~= '' then times[#times + 1] = liked_at end
    end
  end
  table.sort(times)
  return times[#times - keep] or -1
end

local function trim()
  local header, spill = unpack(call('HMGET', entry_key, HEADER_FIELD, SPILL_FIELD))
  if not is_current(header, marker.epoch) then return MISSING end
  local epoch, dropped, floor, words, state, ordered = unpack_at(HEADER, header)
  if state < PINNED_BARE then return MISSING end
  local _, count = read_tally(header)

  -- The newest change among the likers forgotten so far, and how many the filter has taken.
  local spilled, filled = dropped, 0
  if spill then spilled, filled = unpack_at('>dd', spill) end
  local outgrown = filled > USERS_PER_WORD * words and (words < max_words or filled > 2 * count)
  local was_whole = floor == WHOLE
  local can_spill = was_whole or (words > 0 and not outgrown and call('STRLEN', filter_key) == 4 * words)

  local next_cursor, fields = unpack(call('HSCAN', entry_key, cursor, 'COUNT', cutoff < 0 and FIRST_PAGE or LATER_PAGE))
  if cutoff < 0 then cutoff = find_cutoff(fields) end
  local settled = settled_version(marker, now(), quiet)
  local forgotten, likers = {}, {}
  for f = 2, #fields, 2 do
    local version, liked_at, choice = math.huge, 0, ''
    if is_user(fields[f - 1]) then version, liked_at, choice = unpack_at(LIKE_OF_MEMBER, fields[f], LIKE_AT) end
    if version <= settled and (choice == '' or (can_spill and liked_at <= cutoff)) and #forgotten < MAX_FORGOTTEN then
      forgotten[#forgotten + 1], dropped = fields[f - 1], version > dropped and version or dropped
      if choice ~= '' then
        likers[#likers + 1], floor, spilled = fields[f], liked_at > floor and liked_at or floor, version > spilled and version or spilled
      end
    end
  end

  -- The filter and the header go first, so that an error on the way leaves no liker unaccounted for.
  if #likers > 0 then
    if was_whole then
      -- While the entry was whole, unlikes left no tombstones. So every older answer from MySQL is void.
      dropped = read_tally(header)
      words = math.min(math.max(2 * count, min_words), max_words)
      call('SET', filter_key, string.rep('\255', 4 * words))
    end
    add_to_filter(likers, words)
    call('HSET', entry_key, SPILL_FIELD, pack('>dd', spilled, filled + #likers))
  end
  if #forgotten > 0 then
    write_header(entry_key, header, epoch, dropped, floor, words, state, ordered)
    if ordered == 1 then call('ZREM', order_key, unpack(forgotten)) end
    call('HDEL', entry_key, unpack(forgotten))
  end
  return FOUND .. pack('>sdI4B', next_cursor, cutoff, #forgotten, cutoff >= 0 and not can_spill and 1 or 0)
end

return (or_damaged(pcall(trim)))
