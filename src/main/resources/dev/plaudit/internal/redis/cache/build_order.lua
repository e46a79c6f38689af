-- Sorts an entry's likers by time, when they are first listed. Likes keep the order up from then on, until it expires.
--
-- KEYS  marker, entry, order
-- ARGV  milliseconds to live; the most members to sort
local marker_key, entry_key, order_key = KEYS[1], KEYS[2], KEYS[3]
local ttl, max_members = ARGV[1], tonumber(ARGV[2])
local USERS_PER_COMMAND = 1000

local marker, header = read_marker(marker_key), call('HGET', entry_key, HEADER_FIELD)
if not marker.open or not is_current(header, marker.epoch) or call('HLEN', entry_key) > max_members then return 0 end
local epoch, dropped, floor, words, state, ordered = unpack_at(HEADER, header)
if ordered == 1 and call('EXISTS', order_key) == 1 then return 0 end

-- The header says "ordered" only once the order is whole.
write_header(entry_key, header, epoch, dropped, floor, words, state, 0)
call('UNLINK', order_key)
-- A member below every time keeps the key and its expiry when the last liker goes.
call('ZADD', order_key, WHOLE - 1, HEADER_FIELD)
call('PEXPIRE', order_key, ttl)
local fields, scores = call('HGETALL', entry_key), {}
for f = 1, #fields, 2 do
  if is_user(fields[f]) then
    local _, liked_at, reaction = unpack_at(LIKE_OF_MEMBER, fields[f + 1], LIKE_AT)
    if reaction ~= '' then scores[#scores + 1], scores[#scores + 2] = digits(liked_at), fields[f] end
  end
  if #scores == 2 * USERS_PER_COMMAND or (f + 1 == #fields and #scores > 0) then
    call('ZADD', order_key, unpack(scores))
    scores = {}
  end
end
write_header(entry_key, header, epoch, dropped, floor, words, state, 1)
return 1
