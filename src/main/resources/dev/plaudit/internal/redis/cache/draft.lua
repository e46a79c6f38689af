-- For apply_ops: one entry at a time is read into these variables and changed in memory. Saving it only queues commands.
-- Making tables costs Lua more than anything else here, so one set of them serves each entry in turn.
local entry_key, order_key, filter_key
local header, members, user_count
local epoch, dropped, floor, words, state, ordered, version, count, owner, parent, base, locked
-- Most resources have one reaction. Further ones are unpacked only when one of them changes.
local first_reaction, first_users, first_amount, others_at, others
local users, fingerprints, stored, ruled_out, changed, stamps = {}, {}, {}, {}, {}, {}
local HEADER_AND_TALLY = HEADER .. TALLY .. REACTION
local WHOLE_HEADER = HEADER_AND_TALLY .. 'c0'

-- Reads the users that the ops will name, each with MySQL's answer if the caller has one.
-- Returns where the ops start, or nil if there is no entry.
local function open_draft(partition_epoch, named, input, at)
  for u = 1, named do
    local size
    users[u], fingerprints[u], size, at = unpack_at('>sc8H', input, at)
    stored[u], changed[u], stamps[u], at = size > 0 and sub(input, at, at + size - 1), false, false, at + size
  end
  users[named + 1] = HEADER_FIELD
  members = call('HMGET', entry_key, unpack(users, 1, named + 1))
  header, user_count, others = members[named + 1], named, nil
  if not is_current(header, partition_epoch) then return nil end
  epoch, dropped, floor, words, state, ordered, version, count, owner, parent, base, locked,
    first_reaction, first_users, first_amount, others_at = unpack_at(HEADER_AND_TALLY, header)
  if words > 0 then check_filter(filter_key, words, fingerprints, members, named, ruled_out) end
  -- The order expires by itself, and is built again when the likers are next listed.
  if ordered == 1 and call('ZCARD', order_key) == 0 then ordered = 0 end
  return at
end

-- An older answer from MySQL could contradict a change that the hash has since forgotten.
local function has_stored(u)
  return stored[u] and unpack_at('>d', stored[u]) >= dropped
end

-- A user's choice ('' for none) and likedAt, or nil if only MySQL knows.
local function like_of(u)
  local _, liked_at, choice, at
  if members[u] then
    _, liked_at, choice, at = unpack_at(LIKE_OF_MEMBER, members[u], LIKE_AT)
    stamps[u] = at < #members[u] and unpack_at('>d', members[u], at)
  elseif floor == WHOLE or (words > 0 and ruled_out[u]) then
    return '', 0
  elseif has_stored(u) then
    _, liked_at, choice = unpack_at(LIKE_OF_MEMBER, stored[u])
  end
  return choice, liked_at
end

-- The users and the amount of each reaction after the first.
local function other_reactions()
  if not others then
    others = {}
    local at = others_at
    while at < #header do
      local name, chosen_by, amount
      name, chosen_by, amount, at = unpack_at('>' .. REACTION, header, at)
      others[name] = {chosen_by, amount}
    end
  end
  return others
end

local function add_reaction(name, more_users, more_amount)
  local other = name ~= first_reaction and other_reactions()[name]
  if other then
    other[1], other[2] = other[1] + more_users, other[2] + more_amount
  elseif name == first_reaction or first_users == 0 then
    first_reaction, first_users, first_amount = name, first_users + more_users, first_amount + more_amount
  else
    others[name] = {more_users, more_amount}
  end
end

local function add_choice(choice, sign)
  count = count + sign
  if choice == first_reaction then
    first_users, first_amount = first_users + sign, first_amount + sign
    return
  end
  local names, amounts = unpack_choice(choice)
  for _, name in ipairs(names) do add_reaction(name, sign, sign * amounts[name]) end
end

-- A member that has a stamp outlasts its like, as a tombstone, until MySQL has had it for a while.
local function set_like(u, from, to, liked_at, new_version)
  if from ~= '' then add_choice(from, -1) end
  if to ~= '' then add_choice(to, 1) end
  members[u], changed[u] = pack(MEMBER, fingerprints[u], new_version, liked_at, to), to ~= '' and liked_at or -1
  if stamps[u] then members[u] = members[u] .. pack('>d', stamps[u]) end
end

local function pack_others()
  if not others then return others_at == #header and '\0' or sub(header, others_at) end
  local packed = {}
  for name, other in pairs(others) do
    if other[1] > 0 then packed[#packed + 1] = pack('>' .. REACTION, name, other[1], other[2]) end
  end
  return table.concat(packed) .. '\0'
end

local function queue_order(commands)
  local added, removed = {'ZADD', order_key}, {'ZREM', order_key}
  for u = 1, user_count do
    if changed[u] == -1 then removed[#removed + 1] = users[u]
    elseif changed[u] then added[#added + 1], added[#added + 2] = digits(changed[u]), users[u] end
  end
  if #added > 2 then commands[#commands + 1] = added end
  if #removed > 2 then commands[#commands + 1] = removed end
end

-- The entry may not expire until the sweeper, which visits it at the given time, finds it idle and flushed.
local function queue_pin(commands, pinned_key, name, visit)
  commands[#commands + 1] = {'ZADD', pinned_key, digits(visit), name}
  commands[#commands + 1] = {'PERSIST', entry_key}
  if words > 0 then commands[#commands + 1] = {'PERSIST', filter_key} end
end

local function queue_save(commands)
  local hset, n = {'HSET', entry_key, HEADER_FIELD, '', false, false}, 4
  for u = 1, user_count do
    if changed[u] == -1 and floor == WHOLE and not stamps[u] then
      commands[#commands + 1] = {'HDEL', entry_key, users[u]}
    elseif changed[u] then
      hset[n + 1], hset[n + 2], n = users[u], members[u], n + 2
    end
  end
  if n == 4 then hset[5], hset[6] = nil, nil end
  local rest = pack_others()
  hset[4] = pack(WHOLE_HEADER, epoch, dropped, floor, words, state, ordered, version, count, owner, parent, base, locked,
    first_reaction, first_users, first_amount, rest)
  if count >= INDEXED_FROM and count - user_count < INDEXED_FROM then
    commands[#commands + 1] = {'HSET', entry_key, LONG_FIELD, string.rep(' ', 256)}
    commands[#commands + 1] = {'HDEL', entry_key, LONG_FIELD}
  end
  commands[#commands + 1] = hset
  if ordered == 1 then queue_order(commands) end
end
