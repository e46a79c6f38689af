-- Runs ahead of every script that touches a cache entry: its formats, and what to do when it is damaged.

-- An entry is a hash of user -> member, plus fields that no user can be called.
local HEADER_FIELD, LEASE_FIELD, FILTER_FIELD = '', '\tlease', '\tfilter'
-- The header: epoch, load_id, newest_forgotten, holds_after, filter_words, state, is_ordered. See EntryHeader.java.
-- The tally follows it: version, count, the attributes and the counters.
local HEADER, TALLY, TALLY_AT, HOLDS_ALL = '>ddddI4BB', 'ddHc0Hc0', 39, -1
local HEADER_AND_TALLY, LEAST_EPOCH = HEADER .. TALLY, 1e15 -- An epoch is a time in microseconds.
-- A BARE entry was loaded without its likers. BARE and CLEAN ones expire. A pinned one has changed lately, and does not.
local BARE, CLEAN, PINNED_BARE, PINNED = 0, 1, 2, 3
-- A member starts with its version and the time of the like, or NO_LIKE. Only Java reads the rest: see Member.java.
local MEMBER, NO_LIKE = '>dd', -1
-- The order has one item that is no user. Its score is this once the order is complete, and lower while it is built.
local ORDER_COMPLETE = -2
-- An entry's status in a reply: see EntryStatus.java.
local FOUND, MISSING, CLOSED, DAMAGED, FAILED = '\0', '\1', '\2', '\3', '\4'

-- An entry from before the partition's last recovery is no entry.
local function is_current(header, epoch)
  return header and unpack_at('>d', header) == epoch
end

local function read_header(header)
  local h = {tally = sub(header, TALLY_AT)}
  h.epoch, h.load_id, h.newest_forgotten, h.holds_after, h.filter_words, h.state, h.is_ordered, h.version, h.count =
    unpack_at(HEADER_AND_TALLY, header)
  return h
end

local function write_header(entry_key, h)
  call('HSET', entry_key, HEADER_FIELD,
    pack(HEADER, h.epoch, h.load_id, h.newest_forgotten, h.holds_after, h.filter_words, h.state, h.is_ordered) .. h.tally)
end

-- The filter is a blocked Bloom filter of the likers that the hash does not hold: four bits in one 32-bit word.
-- Its bits are cleared, not set, so that an evicted filter reads as "maybe" for everyone. See LikerFilter.java.
local function filter_slot(fingerprint, words)
  local hash, mask = unpack_at('>I4i4', fingerprint)
  return digits(hash % words * 32), mask
end

-- Reads so many users from the input, and then their members and the header, which comes last.
local users, fingerprints, ruled_out, filter_reads, masks = {}, {}, {}, {}, {}
local function read_members(entry_key, count, input, at)
  for u = 1, count do users[u], fingerprints[u], at = unpack_at('>sc8', input, at) end
  users[count + 1] = HEADER_FIELD
  return call('HMGET', entry_key, unpack(users, 1, count + 1)), at
end

-- Sets ruled_out for those users: whether the entry is sure that they have no like without holding a member.
local function rule_out(filter_key, holds_after, words, count)
  if words == 0 or count == 0 then
    for u = 1, count do ruled_out[u] = holds_after == HOLDS_ALL end
    return
  end
  for u = 1, count do
    filter_reads[3 * u - 2], filter_reads[3 * u - 1] = 'GET', 'i32'
    filter_reads[3 * u], masks[u] = filter_slot(fingerprints[u], words)
  end
  local found = call('BITFIELD_RO', filter_key, unpack(filter_reads, 1, 3 * count))
  for u = 1, count do ruled_out[u] = bit.band(found[u], masks[u]) ~= 0 end
end

-- Takes what pcall returned for one entry. A key of the wrong type, or bytes that do not unpack, become DAMAGED, so that
-- they harm no other entry of the call. Any other error ends the script.
local function or_damaged(ok, result, more)
  if ok then return result, more end
  local text = error_text(result)
  if text:find('WRONGTYPE') or text:find('data string too short') or text:find('unfinished string') then return DAMAGED end
  error({err = text})
end

-- For a resource that has no usable entry: whether MySQL may still lack changes that the entry had. It may if the
-- resource is pinned, since then the entry was damaged or deleted. Its score then becomes minus the version to wait for.
local function awaits_flush(marker, pinned_key, name, header)
  local score = tonumber(call('ZSCORE', pinned_key, name))
  if not score then return false end
  local epoch = header and #header >= TALLY_AT and unpack_at('>d', header)
  local was_recovered = epoch and epoch > LEAST_EPOCH and epoch < marker.epoch
  local needed = score < 0 and -score or marker.tail
  if was_recovered or needed <= marker.applied then
    call('ZREM', pinned_key, name)
    return false
  end
  call('ZADD', pinned_key, digits(-needed), name)
  return true
end
