-- Removes what an entry still holds of an erased user, ahead of its time.
--
-- KEYS  marker, pinned, entry, order, filter
-- ARGV  the resource's name; the user; '1' if the whole entry is about them, as a profile is
-- Reply the status

local marker_key, pinned_key, entry_key, order_key, filter_key = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5]
local name, user, is_theirs = ARGV[1], ARGV[2], ARGV[3] == '1'

local marker = read_marker(marker_key, server_id())
if not marker.open then return CLOSED end
local header, member = unpack(call('HMGET', entry_key, HEADER_FIELD, user))

if not is_current(header, marker) or (is_theirs and read_tally(header) <= marker.applied) then
  call('UNLINK', entry_key, order_key, filter_key)
  call('ZREM', pinned_key, name)
elseif member then
  local version, _, reaction = unpack_at(MEMBER, member)
  if reaction == '' then
    local epoch, dropped, floor, words, state = unpack_at(HEADER, header)
    call('HDEL', entry_key, user)
    call('ZREM', order_key, user)
    call('HSET', entry_key, HEADER_FIELD,
         pack(HEADER, epoch, math.max(dropped, version), floor, words, state) .. string.sub(header, TALLY_AT))
  end
end
return FOUND
