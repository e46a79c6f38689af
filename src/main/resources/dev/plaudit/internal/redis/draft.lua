-- For apply_ops: an entry is read into the draft, changed in memory, and saved once.
-- Making tables costs Lua more than anything else here, so one set of them serves each entry in turn.
local draft, USER_AND_FACT = {}, USER .. 'B'
local users, hashes, masks, facts, scores, gains = {}, {}, {}, {}, {}, {}
local hash_fields, order_fields = {HEADER_FIELD}, {}

-- Reads the users that the ops will name, each with MySQL's answer if the caller has one.
-- Answers with where the ops start, or nil if there is no entry.
local function open_draft(entry_key, epoch, user_count, input, at)
  for u = 1, user_count do
    local fact_size
    users[u], hashes[u], masks[u], fact_size, at = unpack_at(USER_AND_FACT, input, at)
    facts[u], scores[u], at = fact_size > 0 and string.sub(input, at, at + fact_size - 1), false, at + fact_size
  end
  users[user_count + 1] = HEADER_FIELD
  local members = call('HMGET', entry_key, unpack(users, 1, user_count + 1))
  local header, d = members[user_count + 1], draft
  if not header then return nil end

  d.header, d.members, d.user_count = header, members, user_count
  d.epoch, d.dropped, d.floor, d.words, d.state, d.version, d.owner, d.reactions_at = unpack_at(TO_REACTIONS, header)
  return d.epoch == epoch and at or nil
end

-- A user's reaction ('' for none) and likedAt, or nil if that is not known.
local function stance(u, filter_key)
  local member = draft.members[u]
  if not member then
    -- An answer from before a change that the hash has since forgotten could contradict that change.
    if facts[u] and unpack_at('>d', facts[u]) >= draft.dropped then member = facts[u]
    elseif draft.floor == WHOLE then return '', 0
    elseif draft.words == 0 then return nil
    else
      local word = call('BITFIELD_RO', filter_key, 'GET', 'i32', word_at(hashes[u], draft.words))[1]
      return bit.band(word, masks[u]) ~= 0 and '' or nil, 0
    end
  end
  local _, liked_at, reaction = unpack_at(MEMBER, member)
  return reaction, liked_at
end

local function set_stance(u, from, to, liked_at, version)
  if from ~= '' then gains[from] = (gains[from] or 0) - 1 end
  if to ~= '' then gains[to] = (gains[to] or 0) + 1 end
  draft.members[u], scores[u] = pack(MEMBER, version, liked_at, to), to ~= '' and liked_at or TOMBSTONE_SCORE
end

-- Redis may have evicted the order of a clean entry and kept its hash, from which it can be had again.
local function rebuild_order(entry_key, order_key)
  local fields = call('HGETALL', entry_key)
  for f = 1, #fields, 2 do
    if string.byte(fields[f] .. '\0') >= 32 then
      call('ZADD', order_key, (select(2, unpack_at(MEMBER, fields[f + 1]))), fields[f])
    end
  end
end

local function pin(name, entry_key, order_key, filter_key, pinned_key)
  call('PERSIST', entry_key)
  local had_likers = draft.reactions_at < #draft.header
  if had_likers and call('PERSIST', order_key) == 0 then rebuild_order(entry_key, order_key) end
  if draft.words > 0 then call('PERSIST', filter_key) end
  call('ZADD', pinned_key, digits(draft.version), name)
end

-- The header's reactions with the gains added, which uses those up; and the count before and after.
local function pack_reactions()
  local header, at, packed, before, after = draft.header, draft.reactions_at, '', 0, 0
  while at < #header do
    local reaction, count
    reaction, count, at = unpack_at('>sd', header, at)
    gains[reaction], before = (gains[reaction] or 0) + count, before + count
  end
  for reaction, count in next, gains do
    if count > 0 then packed = packed .. pack('>sd', reaction, count) end
    gains[reaction], after = nil, after + count
  end
  return packed, before, after
end

local function save_draft(by_user, entry_key, order_key)
  local d, n = draft, 0
  for u = 1, d.user_count do
    if scores[u] == TOMBSTONE_SCORE and d.floor == WHOLE then
      call('HDEL', entry_key, users[u])
      call('ZREM', order_key, users[u])
      d.dropped = d.version
    elseif scores[u] then
      hash_fields[n + 3], hash_fields[n + 4] = users[u], d.members[u]
      order_fields[n + 1], order_fields[n + 2], n = digits(scores[u]), users[u], n + 2
    end
  end

  local state = not by_user and (d.state == BARE or d.state == PINNED_BARE) and PINNED_BARE or PINNED
  local reactions, before, after = pack_reactions()
  if before < INDEXED_FROM and after >= INDEXED_FROM then index_hash(entry_key) end
  hash_fields[2] = pack(WITH_REACTIONS, d.epoch, d.dropped, d.floor, d.words, state, d.version, d.owner, reactions)
  call('HSET', entry_key, unpack(hash_fields, 1, n + 2))
  if n > 0 then call('ZADD', order_key, unpack(order_fields, 1, n)) end
end
