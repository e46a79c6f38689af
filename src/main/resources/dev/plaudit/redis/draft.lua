-- For apply_ops: an entry is read into a draft, changed in memory, and saved once.

-- Reads the users that the ops will name, each with MySQL's answer if the caller has one.
local function open_draft(entry_key, marker, input, at)
  local user_count
  user_count, at = unpack_at('>H', input, at)
  local users, facts = {}, nil
  for u = 1, user_count do
    local has_fact
    users[u], has_fact, at = unpack_at('>sB', input, at)
    if has_fact == 1 then
      facts = facts or {}
      local from = at
      at = select(4, unpack_at(MEMBER, input, at))
      facts[u] = string.sub(input, from, at - 1)
    end
  end
  users[user_count + 1] = HEADER_FIELD
  local members = call('HMGET', entry_key, unpack(users))
  local header = members[user_count + 1]
  if not is_current(header, marker) then return nil end
  local _, dropped, floor, words, state = unpack_at(HEADER, header)
  local version, owner, reactions, count = read_tally(header)
  return {header = header, users = users, members = members, facts = facts, changed = false,
          dropped = dropped, floor = floor, words = words, state = state,
          version = version, owner = owner, reactions = reactions, had_likers = count > 0}, at
end

-- A user's reaction ('' for none) and likedAt, or nil if that is not known.
local function stance(draft, u, filter_key)
  local member = draft.members[u]
  if not member then
    local fact = draft.facts and draft.facts[u]
    -- An answer from before a change that the hash has since forgotten could contradict that change.
    if fact and unpack_at('>d', fact) >= draft.dropped then member = fact
    elseif may_like(draft.users[u], draft.floor, draft.words, filter_key) then return nil
    else return '', 0 end
  end
  local _, liked_at, reaction = unpack_at(MEMBER, member)
  return reaction, liked_at
end

local function set_stance(draft, u, from, to, liked_at, version)
  local reactions = draft.reactions
  if from ~= '' then reactions[from] = (reactions[from] or 0) > 1 and reactions[from] - 1 or nil end
  if to ~= '' then reactions[to] = (reactions[to] or 0) + 1 end
  draft.members[u] = pack(MEMBER, version, liked_at, to)
  draft.changed = draft.changed or {}
  draft.changed[u] = to ~= '' and liked_at or TOMBSTONE_SCORE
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

local function pin(draft, name, entry_key, order_key, filter_key, pinned_key)
  call('PERSIST', entry_key)
  if draft.had_likers and call('PERSIST', order_key) == 0 then rebuild_order(entry_key, order_key) end
  if draft.words > 0 then call('PERSIST', filter_key) end
  call('ZADD', pinned_key, draft.version, name)
end

local function save_draft(draft, epoch, by_user, entry_key, order_key)
  local fields, scores, f, s = {HEADER_FIELD, ''}, {}, 2, 0
  for u, score in pairs(draft.changed or {}) do
    local user = draft.users[u]
    if score == TOMBSTONE_SCORE and draft.floor == WHOLE then
      call('HDEL', entry_key, user)
      call('ZREM', order_key, user)
      draft.dropped = draft.version
    else
      fields[f + 1], fields[f + 2], scores[s + 1], scores[s + 2] = user, draft.members[u], score, user
      f, s = f + 2, s + 2
    end
  end
  local stays_bare = not by_user and (draft.state == BARE or draft.state == PINNED_BARE)
  local header = pack(HEADER .. 'ds', epoch, draft.dropped, draft.floor, draft.words,
                      stays_bare and PINNED_BARE or PINNED, draft.version, draft.owner)
  for reaction, users in pairs(draft.reactions) do header = header .. pack('>sd', reaction, users) end
  fields[2] = header .. '\0'
  call('HSET', entry_key, unpack(fields))
  if s > 0 then call('ZADD', order_key, unpack(scores)) end
end
