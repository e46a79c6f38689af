-- Runs ahead of every script that touches a cache entry: its formats, and what to do when it is damaged.

-- An entry is a hash of user -> member, plus fields that no user can be called.
local HEADER_FIELD, LEASE_FIELD, SPILL_FIELD = '', '\tlease', '\tspill'
-- epoch, dropped, floor, the filter's size in words, state, whether the order is kept: see EntryHeader.java.
local HEADER, TALLY_AT, WHOLE = '>dddI4BB', 31, -1
-- A BARE entry was loaded without its likers. BARE and CLEAN ones expire. A pinned one has changed lately, and does not.
local BARE, CLEAN, PINNED_BARE, PINNED = 0, 1, 2, 3
-- A member is the user's 8-byte fingerprint, then version, likedAt and choice (see choice.lua), and perhaps a stamp.
-- With no choice it is a tombstone: an unlike that MySQL may not know of.
local MEMBER, LIKE_OF_MEMBER, LIKE_AT = '>c8dds', '>dds', 9
-- An entry's status in a reply: see EntryStatus.java.
local FOUND, MISSING, CLOSED, DAMAGED, FAILED, OLD_BLOCKS = '\0', '\1', '\2', '\3', '\4', '\5'

local function is_user(field)
  return (string.byte(field) or 0) >= 32
end

-- An entry from before the partition's last recovery is no entry.
local function is_current(header, epoch)
  return header and unpack_at('>d', header) == epoch
end

-- A tally ends the header: version, count, owner, parent, base (-1 for none) and locked; then for each reaction its name,
-- users and amount, up to an empty name. There is always a first reaction, if only one with no users.
local TALLY, REACTION = 'ddssdB', 'sdd'

-- The version and the count. It fails if the header is cut short.
local function read_tally(header)
  local version, count = unpack_at('>' .. TALLY .. REACTION .. 'B', header, TALLY_AT)
  return version, count
end

local function write_header(entry_key, header, epoch, dropped, floor, words, state, ordered)
  call('HSET', entry_key, HEADER_FIELD, pack(HEADER, epoch, dropped, floor, words, state, ordered) .. sub(header, TALLY_AT))
end

-- The filter is a blocked Bloom filter of the likers that the hash does not hold: four bits in one 32-bit word.
-- Its bits are cleared, not set, so that an evicted filter reads as "maybe" for everyone. See LikerFilter.java.
local function filter_slot(fingerprint, words)
  local hash, mask = unpack_at('>I4i4', fingerprint)
  return digits(hash % words * 32), mask
end

-- For each of the first fingerprints whose member is not held, sets whether the filter rules that user out.
local function check_filter(filter_key, words, fingerprints, members, count, ruled_out)
  local gets, masks, g = {}, {}, 0
  for u = 1, count do
    if not members[u] then
      gets[g + 1], gets[g + 2], g = 'GET', 'i32', g + 3
      gets[g], masks[u] = filter_slot(fingerprints[u], words)
    end
  end
  local found, w = g > 0 and call('BITFIELD_RO', filter_key, unpack(gets)), 0
  for u = 1, count do
    if masks[u] then
      w = w + 1
      ruled_out[u] = bit.band(found[w], masks[u]) ~= 0
    end
  end
end

-- Redis keeps a hash of up to hundreds of fields as a list, and scans it for each. One long value makes it a table.
local INDEXED_FROM, LONG_FIELD = 24, '\tlong'
local function index_hash(entry_key)
  call('HSET', entry_key, LONG_FIELD, string.rep(' ', 256))
  call('HDEL', entry_key, LONG_FIELD)
end

-- Takes what pcall returned for one entry. A key of the wrong type, or bytes that do not unpack, become DAMAGED, so that
-- they harm no other entry of the call. Any other error ends the script.
local function or_damaged(ok, result, more)
  if ok then return result, more end
  local text = error_text(result)
  for _, sign in ipairs({'WRONGTYPE', 'data string too short', 'unfinished string'}) do
    if string.find(text, sign, 1, true) then return DAMAGED end
  end
  error({err = text})
end

-- For a resource that has no usable entry: whether MySQL may still lack changes that the entry had. It may if the
-- resource is pinned, since then the entry was damaged or deleted. Its score then becomes minus the version to wait for.
local function awaits_flush(marker, pinned_key, name, header)
  local score = tonumber(call('ZSCORE', pinned_key, name))
  if not score then return false end
  local epoch = header and #header >= TALLY_AT and unpack_at('>d', header)
  local was_recovered = epoch and epoch > 1e15 and epoch < marker.epoch
  local needed = score < 0 and -score or marker.tail
  if was_recovered or needed <= marker.applied then
    call('ZREM', pinned_key, name)
    return false
  end
  call('ZADD', pinned_key, digits(-needed), name)
  return true
end
