-- An entry as it is, for checking it against MySQL.
--
-- KEYS  marker, entry, order, filter
-- ARGV  the most members to list; above that, none are
-- Reply the status; if FOUND, the header, the filter's bytes, whether the order agrees with the hash,
--       whether the members are listed, and users with their members

local marker_key, entry_key, order_key, filter_key = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local most = tonumber(ARGV[1])

local marker = read_marker(marker_key, server_id())
if not marker.open then return CLOSED end
local header = call('HGET', entry_key, HEADER_FIELD)
if not is_current(header, marker) then return MISSING end

local listed = call('HLEN', entry_key) <= most
local fields, members, ordered = listed and call('HGETALL', entry_key) or {}, {}, true
local order_size = call('ZCARD', order_key)
for f = 1, #fields, 2 do
  if string.byte(fields[f] .. '\0') >= 32 then
    local _, liked_at, reaction = unpack_at(MEMBER, fields[f + 1])
    local score = reaction == '' and TOMBSTONE_SCORE or liked_at
    ordered = ordered and tonumber(call('ZSCORE', order_key, fields[f])) == score
    members[#members + 1] = fields[f] .. '\0' .. fields[f + 1]
  end
end
-- An order that Redis has evicted whole is not a wrong one.
local agrees = not listed or order_size == 0 or (ordered and order_size == #members)
return FOUND .. header .. pack('>dBB', call('STRLEN', filter_key), agrees and 1 or 0, listed and 1 or 0)
    .. table.concat(members)
