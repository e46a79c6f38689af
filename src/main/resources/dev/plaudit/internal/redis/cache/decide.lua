-- For apply_ops: decides one resource's ops against the draft. This is where a like is decided. It writes nothing.

-- The kinds of op: see OpPacker.java.
local LIKE, ONLY, ADD, UNLIKE, REMOVE, MOVE, PUT, SET = 0, 1, 2, 3, 4, 5, 6, 7
local BY_USER = 0
-- What a step does to the user's row among the hidden likes. Its previous choice says what to save, or to take away.
local SAVE_HIDDEN, DROP_HIDDEN, REDUCE_HIDDEN = 1, 2, 3
-- A step starts with op number, outcome, source and version. Of a like, it goes on with likedAt, user, choice, previous
-- choice, stamp and hidden. OWNED goes on with owner, parent, base and locked. See JournalRecord.java.
local LIKE_STEP, OWNED_STEP = '>HBBddsssdB', '>HBBdssdB'

-- The last version given out, how far versions are ahead of the time, and how many more changes the journals may take.
local clock, lead, room
local op_number, source, rules
local steps, step_count = {}, 0

-- Returns whether the outcome is final.
local function report(outcome, choice, liked_at)
  step_count = step_count + 1
  steps[step_count] = pack(LIKE_STEP, op_number, outcome, source, 0, liked_at or 0, '', choice or '', '', 0, 0)
  return outcome < NEEDS_LOOKUP
end

-- A stamp below 0 forgets the user's stamps. With NOTED only the stamp or the hidden like changes.
local function change(outcome, u, from, to, liked_at, stamp, hidden, previous)
  clock, room, step_count = clock + 1, room - 1, step_count + 1
  if stamp ~= 0 or hidden ~= 0 then stamps[u] = stamp < 0 and 0 or math.max(stamps[u] or 0, stamp) end
  set_like(u, from, to, liked_at, clock)
  version = clock
  steps[step_count] = pack(LIKE_STEP, op_number, outcome, source, clock, liked_at, users[u], to, previous or from, stamp, hidden)
  return true
end

local function change_attributes()
  clock, room, step_count = clock + 1, room - 1, step_count + 1
  version, steps[step_count] = clock, pack(OWNED_STEP, op_number, OWNED, source, clock, owner, parent, base, locked)
  return true
end

-- The choice that an op leaves, or nil if that would be too many reactions; and whether it adds anything.
local function next_choice(kind, present, reaction)
  if kind == UNLIKE then return '', false end
  if kind <= ONLY and present == '' then return reaction, true end
  if kind == LIKE then return present, false end
  local names, amounts = unpack_choice(present)
  local had = amounts[reaction]
  amounts[reaction] = kind ~= REMOVE and (kind == ADD and rules.amount > 0 and rules.amount or had or 1) or nil
  if kind == ONLY or (kind == ADD and not had and rules.per_user == 1) then
    names = {reaction}
  elseif kind == ADD and not had then
    names[#names + 1] = reaction
    if #names > rules.per_user then return nil, true end
  end
  return pack_choice(names, amounts), (amounts[reaction] or 0) > (had or 0)
end

-- Each of the next four returns whether the op was decided. One that was not has changed nothing.

local function like_or_unlike(kind, u, reaction, backdate, first_owner)
  local present, liked_at = like_of(u)
  if not present then return report(NEEDS_LOOKUP) end
  local time, stamp, hidden = clock + 1 - lead, 0, 0
  if rules then
    -- A stamp of 2 stands for now.
    stamp, hidden = rules.stamp == 2 and 2 * time + (kind >= UNLIKE and 1 or 0) or rules.stamp, rules.hidden
    local newest = rules.is_late == 1 and newest_stamp(u, present, liked_at)
    if newest == nil then return report(NEEDS_LOOKUP) end
    if newest and stamp < newest then return report(SUPERSEDED, present, liked_at) end
    if hidden == REDUCE_HIDDEN and present ~= '' then hidden = 0 end
  end

  local wanted, adds = next_choice(kind, present, reaction)
  local refused = adds and (refusal(rules, users[u], first_owner, present, wanted or present) or (not wanted and REFUSED.USER_LIMIT))
  if refused then return report(refused) end
  if wanted == present then
    -- The stamp of an import with no time is older than all, and there is no like to hide.
    stamp, hidden = stamp ~= 1 and stamp or 0, hidden ~= SAVE_HIDDEN and hidden or 0
  end
  local gains_owner, changes = first_owner ~= '' and owner == '', wanted ~= present or stamp ~= 0 or hidden ~= 0
  if room <= 0 and (gains_owner or changes) then return report(NO_ROOM) end

  if gains_owner then
    owner = first_owner
    change_attributes()
    time = time + 1
  end
  if not changes then return report(UNCHANGED, present, liked_at) end
  local outcome = (wanted == present and NOTED) or (present == '' and LIKED) or (wanted == '' and UNLIKED) or REACTED
  if outcome == LIKED then liked_at = backdate >= 0 and backdate < time and backdate or time end
  return change(outcome, u, present, wanted, liked_at, stamp, hidden, hidden == REDUCE_HIDDEN and reaction)
end

-- The like goes to the other user, unless they have their own.
local function move(u)
  local present, liked_at = like_of(u)
  local theirs = like_of(rules.other)
  if not present or not theirs then return report(NEEDS_LOOKUP) end
  if present == '' then return report(UNCHANGED) end
  if room <= 0 then return report(NO_ROOM) end
  change(UNLIKED, u, present, '', liked_at, 0, 0)
  if theirs == '' and rules.hidden == SAVE_HIDDEN then return change(NOTED, rules.other, '', '', liked_at, 0, SAVE_HIDDEN, present) end
  return theirs ~= '' or change(LIKED, rules.other, '', present, liked_at, 0, 0)
end

-- Gives the user a whole like, shown or hidden, unless they have one. A hidden like is restored only if nothing has
-- happened to it since MySQL was read.
local function put(u, choice, liked_at)
  local present, present_at = like_of(u)
  if not present then return report(NEEDS_LOOKUP) end
  local restores = rules.hidden == DROP_HIDDEN
  local is_outdated = restores and (members[u] and unpack_at('>d', members[u], LIKE_AT) or dropped) > rules.as_of
  if is_outdated or (present ~= '' and not restores) then return report(UNCHANGED, present, present_at) end
  if room <= 0 then return report(NO_ROOM) end
  if rules.hidden == SAVE_HIDDEN then return change(NOTED, u, '', '', liked_at, 0, SAVE_HIDDEN, choice) end
  local fitting = present == '' and fitting_part(choice, '') or ''
  if fitting ~= '' then return change(LIKED, u, '', fitting, liked_at, 0, rules.hidden) end
  return restores and change(NOTED, u, present, present, present_at, 0, DROP_HIDDEN) or report(UNCHANGED)
end

-- A byte 1 in place of a text, or -2 in place of a number, keeps that attribute.
local function set_attributes(input, at)
  local expected_owner, new_owner, new_parent, new_base, keeps_base, new_locked = unpack_at('>sssdBd', input, at)
  if new_owner == '\1' or (expected_owner ~= '' and expected_owner ~= owner) then new_owner = owner end
  if new_parent == '\1' then new_parent = parent end
  if new_base == -2 or (keeps_base == 1 and base >= 0) then new_base = base end
  if new_locked == -2 then new_locked = locked end
  if new_owner == owner and new_parent == parent and new_base == base and new_locked == locked then return report(UNCHANGED) end
  if room <= 0 then return report(NO_ROOM) end
  owner, parent, base, locked = new_owner, new_parent, new_base, new_locked
  return change_attributes()
end

-- Decides the ops between two places in the input. Returns whether any came from a user.
local function decide(input, at, last)
  local decided, by_user = true, false
  -- A bare entry serves imports and admin calls. Users' traffic is worth loading the likers for.
  local lacks_likers = state == BARE and floor ~= WHOLE
  op_number, step_count = 0, 0
  while at <= last do
    -- An op that follows the one before is not decided unless that one was.
    local kind, follows, u, liked_at, choice, first_owner, more
    kind, source, follows, u, liked_at, choice, first_owner, more, at = unpack_at('>BBBHdssH', input, at)
    op_number, by_user, rules = op_number + 1, by_user or source == BY_USER, more > 0 and kind ~= SET and unpack_rules(input, at)
    if follows == 1 and not decided then report(SKIPPED)
    elseif source == BY_USER and lacks_likers then decided = report(NEEDS_LOAD)
    elseif kind <= REMOVE then decided = like_or_unlike(kind, u, choice, liked_at, first_owner)
    elseif kind == MOVE then decided = move(u)
    elseif kind == PUT then decided = put(u, choice, liked_at)
    else decided = set_attributes(input, at) end
    at = at + more
  end
  return by_user
end
