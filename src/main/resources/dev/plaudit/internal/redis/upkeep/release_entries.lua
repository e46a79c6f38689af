-- Lets entries expire again once they are idle, MySQL has all their changes, and they have been trimmed.
--
-- KEYS  marker, pinned; then entry, order, filter of each resource
-- ARGV  milliseconds to live; the members that an idle entry may hold, and a busy one; microseconds that make an entry
--       idle, and an import's entry; microseconds until the next visit; then the names
-- Reply for each resource RELEASED, KEPT, NEEDS_TRIM or DAMAGED
local marker_key, pinned_key = KEYS[1], KEYS[2]
local ttl, idle_members, busy_members = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local idle_time, bulk_idle_time, next_visit = tonumber(ARGV[4]), tonumber(ARGV[5]), tonumber(ARGV[6])
local NAMES_AT, RELEASED, KEPT, NEEDS_TRIM = 6, '\0', '\1', '\2'
-- The header, and the record of what the filter holds.
local OTHER_FIELDS = 2

local marker, time = read_marker(marker_key), now()
if not marker.open then return string.rep(KEPT, #ARGV - NAMES_AT) end
local idle_version, bulk_idle_version = settled_version(marker, time, idle_time), settled_version(marker, time, bulk_idle_time)
local later, soon = digits(time + next_visit), digits(time + bulk_idle_time)
local released, kept = {}, {}

local function keep(name, visit, outcome)
  kept[#kept + 1], kept[#kept + 2] = visit, name
  return outcome
end

local function release(name, entry_key, order_key, filter_key)
  local header = call('HGET', entry_key, HEADER_FIELD)
  if not is_current(header, marker.epoch) then
    if header then call('UNLINK', entry_key, order_key, filter_key) end
    return awaits_flush(marker, pinned_key, name, header) and KEPT or RELEASED
  end
  local h = read_header(header)
  if h.state == PINNED_BARE and h.version <= bulk_idle_version then
    call('UNLINK', entry_key, order_key, filter_key)
  elseif h.state >= PINNED_BARE then
    local is_idle, fields = h.version <= idle_version, call('HLEN', entry_key)
    local has_tombstones = h.holds_after == HOLDS_ALL and fields > h.count + 1
    if fields - OTHER_FIELDS > (is_idle and idle_members or busy_members) or (is_idle and has_tombstones) then
      return keep(name, soon, NEEDS_TRIM)
    end
    if not is_idle then return keep(name, h.state == PINNED_BARE and soon or later, KEPT) end
    h.state = CLEAN
    write_header(entry_key, h)
    call('PEXPIRE', entry_key, ttl)
    if h.filter_words > 0 then call('PEXPIRE', filter_key, ttl) end
  end
  released[#released + 1] = name
  return RELEASED
end

local reply = {}
for r = 1, #ARGV - NAMES_AT do
  reply[r] = or_damaged(pcall(release, ARGV[NAMES_AT + r], KEYS[3 * r], KEYS[3 * r + 1], KEYS[3 * r + 2]))
end
if #released > 0 then call('ZREM', pinned_key, unpack(released)) end
if #kept > 0 then call('ZADD', pinned_key, unpack(kept)) end
return table.concat(reply)
