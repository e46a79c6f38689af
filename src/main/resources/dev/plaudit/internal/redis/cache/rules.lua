-- For apply_ops: what a type's settings, a lock and a block add to the deciding of a like. It writes nothing.

-- What became of an op: see WriteOutcome.java. Those up to NOTED are journaled, and the last four are not final.
local LIKED, UNLIKED, REACTED, OWNED, NOTED, UNCHANGED, SUPERSEDED = 0, 1, 2, 3, 4, 5, 6
local REFUSED = {LOCKED = 7, BLOCKED = 8, OWN_RESOURCE = 9, UNREGISTERED = 10, USER_LIMIT = 11, RESOURCE_LIMIT = 12}
local NEEDS_LOOKUP, NEEDS_LOAD, SKIPPED, NO_ROOM = 13, 14, 15, 16

-- An op that is more than a plain like or unlike brings these: see OpPacker.java.
local function unpack_rules(input, at)
  local r = {}
  r.other, r.amount, r.per_user, r.blocked, r.no_self_likes, r.registered_only, r.stamp, r.is_late, r.hidden, r.as_of =
    unpack_at('>HHBBBBdBBd', input, at)
  return r
end

-- The set of the resource's reactions, were this choice taken away, and its size.
local function reactions_without(choice)
  local _, leaving = unpack_choice(choice)
  local held, size = {}, 0
  local function hold(name, chosen_by)
    if chosen_by > (leaving[name] and 1 or 0) then held[name], size = true, size + 1 end
  end
  hold(first_reaction, first_users)
  for name, other in pairs(other_reactions()) do hold(name, other[1]) end
  return held, size
end

-- As much of a choice as fits among a resource's 100 different reactions, when it replaces another.
local function fitting_part(choice, replaced)
  local held, size = reactions_without(replaced)
  local names, amounts = unpack_choice(choice)
  for _, name in ipairs(names) do
    if not held[name] then
      size = size + 1
      if size > 100 then amounts[name] = nil end
    end
  end
  return pack_choice(names, amounts)
end

-- Why a write that adds something is refused, if it is.
local function refusal(rules, user, first_owner, present, wanted)
  if rules and rules.blocked == 1 then return REFUSED.BLOCKED end
  if locked == 1 then return REFUSED.LOCKED end
  if rules and rules.registered_only == 1 and owner == '' and parent == '' then return REFUSED.UNREGISTERED end
  if rules and rules.no_self_likes == 1 and user == (owner == '' and first_owner or owner) then return REFUSED.OWN_RESOURCE end
  local surely_fits = wanted == first_reaction and first_users > 0 or count == 0
  if not surely_fits and fitting_part(wanted, present) ~= wanted then return REFUSED.RESOURCE_LIMIT end
end

-- A stamp orders one user's writes to one resource: twice the time that they acted, plus 1 for an unlike, which so wins
-- a tie. This is the newest, or nil if only MySQL knows. A like that has none counts as made at its likedAt.
local function newest_stamp(u, present, liked_at)
  if not has_stored(u) then return nil end
  local stored_stamp = unpack_at('>d', stored[u], #stored[u] - 7)
  local newest = math.max(stamps[u] or 0, stored_stamp)
  return newest == 0 and present ~= '' and 2 * liked_at or newest
end
