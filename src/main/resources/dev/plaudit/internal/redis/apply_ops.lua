-- Decides ops, and writes those that change something to the cache and the journal, all at once.
--
-- KEYS  the marker of each partition; journal, pinned of each partition; then entry, order, filter of each resource
-- ARGV  the number of partitions; how many changes their journals may hold; then for each resource,
--       packed: its partition's place in KEYS, its name, how many users, its users (see open_draft), its ops
-- Reply for each resource its status and, if FOUND, its run; then each partition's epoch, tail and backlog
--
-- A run is the name, the tally as it was, and a step for each thing that happened. The journal gets the same bytes.

local partition_count, room = tonumber(ARGV[1]), tonumber(ARGV[2])

-- kind, source, whether it must follow the op before, user, other user, likedAt, reaction, owner, expected owner
local OP = '>BBBHHdsss'
local LIKE, REACT, UNLIKE, MOVE, SET_OWNER, REPLACE_OWNER = 0, 1, 2, 3, 4, 5
local BY_USER = 0

-- op number, kind, source, version, likedAt, user or new owner, reaction, previous reaction
local STEP, END_OF_STEPS = '>HBBddsss', '\0\0'
local LIKED, UNLIKED, REACTED, OWNED, UNCHANGED, NEEDS_FACT, NEEDS_LIKERS, SKIPPED, NO_ROOM = 0, 1, 2, 3, 4, 5, 6, 7, 8

local markers, clock = read_markers(partition_count, server_id()), now()
for _, m in ipairs(markers) do
  if m.open then clock, room = math.max(clock, m.tail), room - (m.written - m.flushed) end
end

-- The op in hand, and where it belongs.
local marker, filter_key, number, source
local run, run_size = {}, 0

local function note(kind, reaction, liked_at)
  run_size = run_size + 1
  run[run_size] = pack(STEP, number, kind, source, 0, liked_at or 0, '', reaction or '', '')
  return kind == UNCHANGED
end

local function record(kind, liked_at, user, reaction, previous)
  clock, room = clock + 1, room - 1
  if marker.written == marker.flushed then marker.oldest = clock end
  draft.version, marker.newest, marker.written = clock, clock, marker.written + 1
  run_size = run_size + 1
  run[run_size] = pack(STEP, number, kind, source, clock, liked_at, user, reaction, previous)
  return true
end

local function change(kind, u, from, to, liked_at)
  set_stance(u, from, to, liked_at, clock + 1)
  return record(kind, liked_at, users[u], to, from)
end

local function give_owner(owner)
  draft.owner = owner
  return record(OWNED, 0, owner, '', '')
end

-- Each of these answers whether the op was decided. One that was not has changed nothing.

local function like(kind, u, reaction, backdate, owner)
  local present, liked_at = stance(u, filter_key)
  if not present then return note(NEEDS_FACT) end
  local adopts = owner ~= '' and draft.owner == ''
  local changes = present == '' or (kind == REACT and present ~= reaction)
  if room <= 0 and (adopts or changes) then return note(NO_ROOM) end
  if adopts then give_owner(owner) end
  if not changes then return note(UNCHANGED, present, liked_at) end
  if present ~= '' then return change(REACTED, u, present, reaction, liked_at) end
  return change(LIKED, u, '', reaction, backdate >= 0 and math.min(backdate, clock + 1) or clock + 1)
end

-- With an heir, the like goes to them unless they have their own.
local function unlike(u, heir)
  local present, liked_at = stance(u, filter_key)
  local inherited = heir and stance(heir, filter_key)
  if not present or (heir and not inherited) then return note(NEEDS_FACT) end
  if present == '' then return note(UNCHANGED) end
  if room <= 0 then return note(NO_ROOM) end
  change(UNLIKED, u, present, '', liked_at)
  return inherited ~= '' or change(LIKED, heir, '', present, liked_at)
end

local function set_owner(owner, applies)
  if not applies or owner == draft.owner then return note(UNCHANGED) end
  if room <= 0 then return note(NO_ROOM) end
  return give_owner(owner)
end

local function decide(input, at)
  local decided, by_user = true, false
  -- A bare entry serves imports and admin calls. Users' traffic is worth loading the likers for.
  local lacks_likers = draft.state == BARE and draft.floor ~= WHOLE
  number = 0
  while at <= #input do
    local kind, follows, u, other, backdate, reaction, owner, expected
    kind, source, follows, u, other, backdate, reaction, owner, expected, at = unpack_at(OP, input, at)
    number, by_user = number + 1, by_user or source == BY_USER
    if follows == 1 and not decided then note(SKIPPED)
    elseif source == BY_USER and lacks_likers then decided = note(NEEDS_LIKERS)
    elseif kind == LIKE or kind == REACT then decided = like(kind, u, reaction, backdate, owner)
    elseif kind == UNLIKE or kind == MOVE then decided = unlike(u, kind == MOVE and other or nil)
    else decided = set_owner(owner, kind == SET_OWNER or expected == draft.owner) end
  end
  return by_user
end

local reply, n = {}, 0
for r = 1, #ARGV - 2 do
  local input, k = ARGV[r + 2], 3 * (partition_count + r)
  local entry_key, order_key = KEYS[k - 2], KEYS[k - 1]
  local p, name, user_count, at = unpack_at('>HsH', input)
  marker, filter_key = markers[p], KEYS[k]
  at = marker.open and open_draft(entry_key, marker.epoch, user_count, input, at)
  if at then
    local written = marker.written
    run[1], run[2], run[3], run_size = name, '\0', string.sub(draft.header, TALLY_AT), 3
    local by_user = decide(input, at)
    run[run_size + 1] = END_OF_STEPS
    reply[n + 1], reply[n + 2], n = FOUND, table.concat(run, '', 1, run_size + 1), n + 2
    if marker.written > written then
      if draft.state < PINNED_BARE then pin(name, entry_key, order_key, filter_key, KEYS[partition_count + 2 * p]) end
      save_draft(by_user, entry_key, order_key)
      marker.runs = marker.runs or {}
      marker.runs[#marker.runs + 1] = reply[n]
    end
  else
    reply[n + 1], n = marker.open and MISSING or CLOSED, n + 1
  end
end

local moved = {}
for p, m in ipairs(markers) do
  if m.runs then
    -- Each journal entry names the one before it, so that a gap or a fork shows.
    call('XADD', KEYS[partition_count + 2 * p - 1], string.format('%d-0', m.newest), 'v1',
      pack('>ddd', m.tail, m.newest, m.written) .. table.concat(m.runs))
    m.tail = m.newest
    moved[#moved + 1], moved[#moved + 2] = KEYS[p], pack_marker(m)
  end
  reply[n + p] = m.open and pack('>ddd', m.epoch, m.tail, m.written - m.flushed) or pack('>ddd', 0, 0, 0)
end
if #moved > 0 then call('MSET', unpack(moved)) end
return table.concat(reply)
