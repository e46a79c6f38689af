-- Forgets those of the given members that MySQL has had for a while, and that are no like or are old enough. The likers go
-- into the filter, which so covers every liker whom the hash does not hold. While it is lacking, no liker is forgotten.
--
-- KEYS  marker, entry, order, filter
-- ARGV  that while, in microseconds; the time of the newest like that may go; the least and the most words in a filter;
--       how many users; packed, the id and fingerprint of each
-- Reply the status; if FOUND, how many it forgot, and whether the entry needs a new filter
local marker, entry_key, order_key, filter_key = read_marker(KEYS[1]), KEYS[2], KEYS[3], KEYS[4]
local quiet, cutoff, min_words, max_words = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])
local user_count, input = tonumber(ARGV[5]), ARGV[6]

local function add_to_filter(likers, words)
  local cleared, gets, sets, n = {}, {}, {}, 0
  for l = 1, #likers do
    local offset, mask = filter_slot(likers[l], words)
    if not cleared[offset] then gets[n + 1], gets[n + 2], gets[n + 3], n = 'GET', 'i32', offset, n + 3 end
    cleared[offset] = bit.bor(cleared[offset] or 0, mask)
  end
  for w, word in ipairs(call('BITFIELD_RO', filter_key, unpack(gets))) do
    sets[4 * w - 3], sets[4 * w - 2], sets[4 * w - 1] = 'SET', 'i32', gets[3 * w]
    sets[4 * w] = digits(bit.band(word, bit.bnot(cleared[gets[3 * w]])))
  end
  call('BITFIELD', filter_key, unpack(sets))
end

local function forget()
  local members = read_members(entry_key, user_count, input, 1)
  local header, filter = members[user_count + 1], call('HGET', entry_key, FILTER_FIELD)
  if not is_current(header, marker.epoch) then
    if header then call('UNLINK', entry_key, order_key, filter_key) end
    return MISSING
  end
  -- The newest change among the likers that the hash lacks, and how many likers the filter has taken.
  local h = read_header(header)
  local newest_filtered, filled = unpack_at('>dd', filter or pack('>dd', h.newest_forgotten, 0))
  local held_all, settled = h.holds_after == HOLDS_ALL, settled_version(marker, now(), quiet)
  local is_outgrown = filled > h.filter_words and (h.filter_words < max_words or filled > 2 * h.count)
  local has_filter = held_all or (h.filter_words > 0 and not is_outgrown and call('STRLEN', filter_key) == 4 * h.filter_words)

  local forgotten, likers = {}, {}
  for u = 1, user_count do
    local version, liked_at = unpack_at(MEMBER, members[u] or pack(MEMBER, math.huge, NO_LIKE))
    if version <= settled and (liked_at == NO_LIKE or (has_filter and liked_at <= cutoff)) then
      forgotten[#forgotten + 1], h.newest_forgotten = users[u], math.max(h.newest_forgotten, version)
      if liked_at ~= NO_LIKE then
        likers[#likers + 1], h.holds_after, newest_filtered = fingerprints[u], math.max(h.holds_after, liked_at), math.max(newest_filtered, version)
      end
    end
  end

  -- The filter and the header go first, so that an error on the way leaves no liker unaccounted for.
  if #likers > 0 then
    if held_all then
      h.filter_words = math.min(math.max(4 * h.count, min_words), max_words)
      call('SET', filter_key, string.rep('\255\255\255\255', h.filter_words))
      if h.state < PINNED_BARE then call('PEXPIRE', filter_key, call('PTTL', entry_key)) end
    end
    add_to_filter(likers, h.filter_words)
    call('HSET', entry_key, FILTER_FIELD, pack('>dd', newest_filtered, filled + #likers))
  end
  if #forgotten > 0 then
    write_header(entry_key, h)
    if h.is_ordered == 1 then call('ZREM', order_key, unpack(forgotten)) end
    call('HDEL', entry_key, unpack(forgotten))
  end
  return FOUND .. pack('>I4B', #forgotten, has_filter and 0 or 1)
end

return marker.open and or_damaged(pcall(forget)) or CLOSED
