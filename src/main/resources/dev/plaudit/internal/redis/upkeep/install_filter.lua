-- Gives a large entry a filter that was built from MySQL, unless it may lack a liker whom the hash has forgotten since.
--
-- KEYS  marker, entry, filter
-- ARGV  the resource's version in MySQL before the scan began; how many likers it holds; its bytes
-- Reply 1 if it was installed
local marker_key, entry_key, filter_key = KEYS[1], KEYS[2], KEYS[3]
local as_of, filled, filter = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]

local marker = read_marker(marker_key)
local header, spill = unpack(call('HMGET', entry_key, HEADER_FIELD, SPILL_FIELD))
if not marker.open or not is_current(header, marker.epoch) then return 0 end
local epoch, dropped, floor, _, state, ordered = unpack_at(HEADER, header)
local spilled = spill and unpack_at('>d', spill) or dropped
if floor == WHOLE or spilled > as_of then return 0 end

-- A filter of one size must never be read as another's, so the header names none while it is replaced.
write_header(entry_key, header, epoch, dropped, floor, 0, state, ordered)
call('SET', filter_key, filter)
if state < PINNED_BARE then call('PEXPIRE', filter_key, call('PTTL', entry_key)) end
call('HSET', entry_key, SPILL_FIELD, pack('>dd', spilled, filled))
write_header(entry_key, header, epoch, dropped, floor, #filter / 4, state, ordered)
return 1
