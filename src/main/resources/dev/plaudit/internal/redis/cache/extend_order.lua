-- One step of putting an entry's users in time order. From the first step on, commits keep the order up until it expires.
--
-- KEYS  marker, entry, order
-- ARGV  milliseconds to live; the build's token, or 0 to begin or join one; '1' for the last step; then users to add
-- Reply the token, or 0 if the build is over
local marker, entry_key, order_key = read_marker(KEYS[1]), KEYS[2], KEYS[3]
local ttl, token, is_last, FIRST_USER = ARGV[1], tonumber(ARGV[2]), ARGV[3] == '1', 4

local header = call('HGET', entry_key, HEADER_FIELD)
if not marker.open or not is_current(header, marker.epoch) then return 0 end
local h = read_header(header)
local current = h.is_ordered == 1 and tonumber(call('ZSCORE', order_key, HEADER_FIELD))
if token == 0 and not current then
  current, h.is_ordered = -now(), 1
  call('UNLINK', order_key)
  call('ZADD', order_key, digits(current), HEADER_FIELD)
  call('PEXPIRE', order_key, ttl)
  write_header(entry_key, h)
end
if current == ORDER_COMPLETE or (token ~= 0 and token ~= current) then return 0 end

local scores = {is_last and ORDER_COMPLETE or digits(current), HEADER_FIELD}
for u, member in ipairs(#ARGV >= FIRST_USER and call('HMGET', entry_key, unpack(ARGV, FIRST_USER)) or {}) do
  if member then scores[#scores + 1], scores[#scores + 2] = digits((select(2, unpack_at(MEMBER, member)))), ARGV[FIRST_USER + u - 1] end
end
call('ZADD', order_key, unpack(scores))
return current
