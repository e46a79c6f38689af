-- Lets entries expire again once MySQL has all their changes and they have been trimmed.
--
-- KEYS  marker, pinned; then entry, order, filter of each resource
-- ARGV  milliseconds to live; the window's size; how long an entry must have been quiet, in microseconds; the names
-- Reply the names of those that need trimming

local marker_key, pinned_key = KEYS[1], KEYS[2]
local ttl, window, quiet = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local marker, time = read_marker(marker_key, server_id()), now()
if not marker.open then return {} end
local settled, visited = math.min(marker.applied, time - quiet), digits(time)
local untrimmed = {}

-- Answers whether the entry is pinned no longer.
local function release(name, entry_key, order_key, filter_key)
  local header = call('HGET', entry_key, HEADER_FIELD)
  if not header then return true end
  local epoch, dropped, floor, words, state, version = unpack_at(HEADER .. 'd', header)
  if epoch ~= marker.epoch or (state == PINNED_BARE and version <= settled) then
    call('UNLINK', entry_key, order_key, filter_key)
    return true
  end
  if state < PINNED_BARE then return true end
  if call('ZCARD', order_key) > window
      or (floor ~= WHOLE and call('ZCOUNT', order_key, TOMBSTONE_SCORE, TOMBSTONE_SCORE) > 0) then
    untrimmed[#untrimmed + 1] = name
    return false
  end
  if version > settled then return false end
  call('HSET', entry_key, HEADER_FIELD, pack(HEADER, epoch, dropped, floor, words, CLEAN) .. string.sub(header, TALLY_AT))
  call('PEXPIRE', entry_key, ttl)
  call('PEXPIRE', order_key, ttl)
  if words > 0 then call('PEXPIRE', filter_key, ttl) end
  return true
end

for r = 1, #ARGV - 3 do
  local name, k = ARGV[r + 3], 2 + 3 * r
  if release(name, KEYS[k - 2], KEYS[k - 1], KEYS[k]) then call('ZREM', pinned_key, name)
  else call('ZADD', pinned_key, visited, name) end
end
return untrimmed
