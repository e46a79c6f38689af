-- Removes what an entry still holds of an erased user, ahead of its time.
--
-- KEYS  marker, pinned, entry, order, filter
-- ARGV  the resource's name; the user; '1' if the whole entry is about them
-- Reply the status
local marker_key, pinned_key, entry_key, order_key, filter_key = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5]
local name, user, is_theirs = ARGV[1], ARGV[2], ARGV[3] == '1'

local marker = read_marker(marker_key)
if not marker.open then return CLOSED end

local function forget()
  local header, member = unpack(call('HMGET', entry_key, HEADER_FIELD, user))
  if not is_current(header, marker.epoch) then
    awaits_flush(marker, pinned_key, name, header)
    call('UNLINK', entry_key, order_key, filter_key)
  elseif is_theirs and read_tally(header) <= marker.applied then
    call('UNLINK', entry_key, order_key, filter_key)
    call('ZREM', pinned_key, name)
  elseif member then
    local version, _, reaction = unpack_at(LIKE_OF_MEMBER, member, LIKE_AT)
    if reaction == '' and version <= marker.applied then
      local epoch, dropped, floor, words, state, ordered = unpack_at(HEADER, header)
      write_header(entry_key, header, epoch, math.max(dropped, version), floor, words, state, ordered)
      call('HDEL', entry_key, user)
    end
  end
  return FOUND
end

if or_damaged(pcall(forget)) == DAMAGED then call('UNLINK', entry_key, order_key, filter_key) end
return FOUND
