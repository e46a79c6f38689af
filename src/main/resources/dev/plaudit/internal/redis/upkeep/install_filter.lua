-- Gives a large entry a filter that was built from MySQL, unless it may lack a liker whom the hash has forgotten since.
--
-- KEYS  marker, entry, filter, the uploaded filter
-- ARGV  the resource's version in MySQL before the scan began; how many likers it holds
local marker, entry_key, filter_key, uploaded_key = read_marker(KEYS[1]), KEYS[2], KEYS[3], KEYS[4]
local as_of, filled = tonumber(ARGV[1]), tonumber(ARGV[2])

local header, filter = unpack(call('HMGET', entry_key, HEADER_FIELD, FILTER_FIELD))
local h, words = marker.open and is_current(header, marker.epoch) and read_header(header), call('STRLEN', uploaded_key) / 4
local newest_filtered = h and (filter and unpack_at('>d', filter) or h.newest_forgotten)
if not h or words == 0 or h.holds_after == HOLDS_ALL or newest_filtered > as_of then return call('UNLINK', uploaded_key) end

-- A filter of one size must never be read as another's, so the header names none while it is replaced.
h.filter_words = 0
write_header(entry_key, h)
call('RENAME', uploaded_key, filter_key)
if h.state < PINNED_BARE then call('PEXPIRE', filter_key, call('PTTL', entry_key)) else call('PERSIST', filter_key) end
call('HSET', entry_key, FILTER_FIELD, pack('>dd', newest_filtered, filled))
h.filter_words = words
write_header(entry_key, h)
return 0
