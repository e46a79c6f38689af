-- Runs ahead of every script: the packed formats, and what all scripts do with them.
-- Numbers travel as doubles, which hold microsecond times exactly. Text ends in a zero byte, which no id contains.

local pack, unpack_at, call = struct.pack, struct.unpack, redis.call

-- A partition's marker: epoch, tail, applied, fence, written, flushed, oldest, server. See Marker.java.
local MARKER = '>ddddddds'

-- An entry is a hash of user -> MEMBER, plus three fields that no user can be called.
local HEADER_FIELD, LEASE_FIELD, SPILL_FIELD = '', '\tlease', '\tspill'

-- epoch; dropped, the newest change that the hash has forgotten; floor, the time after which it holds every like
-- (WHOLE: it holds them all); the filter's size in words; state. A tally follows.
local HEADER, TALLY_AT, WHOLE = '>dddI4B', 30, -1
local TO_REACTIONS, WITH_REACTIONS = '>dddI4Bds', '>dddI4Bdss'
-- BARE and CLEAN entries expire. A pinned one has unflushed changes, and does not.
local BARE, CLEAN, PINNED_BARE, PINNED = 0, 1, 2, 3

-- version, likedAt, reaction. With no reaction it is a tombstone: an unlike that MySQL may not know of.
local MEMBER, TOMBSTONE_SCORE = '>dds', -1

-- A user as a caller names one: the id, and its hash and mask for the filter.
local USER = '>sI4i4'
-- An entry's status in a reply.
local FOUND, MISSING, CLOSED = '\0', '\1', '\2'

-- Exact, and quicker than what Redis does with a number.
local function digits(number)
  return string.format('%d', number)
end

local function now()
  local time = call('TIME')
  return time[1] * 1000000 + time[2]
end

-- Changes whenever the server restarts or is promoted, which is when it may have gone back in time.
local function server_id()
  local info = call('INFO', 'replication')
  local _, colon = string.find(info, 'master_replid:', 1, true)
  return string.sub(info, colon + 1, colon + 40)
end

-- A partition is open only on the server where it was last checked against MySQL, and only while not fenced.
local function unpack_marker(packed, server)
  if not packed then return {open = false} end
  local epoch, tail, applied, fence, written, flushed, oldest, home = unpack_at(MARKER, packed)
  return {epoch = epoch, tail = tail, applied = applied, fence = fence, written = written, flushed = flushed,
    oldest = oldest, server = home, open = home == server and fence == 0}
end

local function read_marker(key, server)
  return unpack_marker(call('GET', key), server)
end

-- Those that the first KEYS name.
local function read_markers(count, server)
  local markers = call('MGET', unpack(KEYS, 1, count))
  for p = 1, count do markers[p] = unpack_marker(markers[p], server) end
  return markers
end

local function pack_marker(m)
  return pack(MARKER, m.epoch, m.tail, m.applied, m.fence, m.written, m.flushed, m.oldest, m.server)
end

local function write_marker(key, marker)
  call('SET', key, pack_marker(marker))
end

-- Redis keeps a hash of up to hundreds of fields as a list, and scans it for each. One long value makes it a table.
local INDEXED_FROM = 24
local function index_hash(key)
  call('HSET', key, '\tlong', string.rep(' ', 256))
  call('HDEL', key, '\tlong')
end

-- An entry from before the partition's last recovery is no entry.
local function is_current(header, marker)
  return header and unpack_at('>d', header) == marker.epoch
end

-- A tally is version, owner, then pairs of reaction and count up to an empty name.
local function read_tally(header)
  local version, owner, at = unpack_at('>ds', header, TALLY_AT)
  local reactions, count = {}, 0
  while at < #header do
    local reaction, users
    reaction, users, at = unpack_at('>sd', header, at)
    reactions[reaction], count = users, count + users
  end
  return version, owner, reactions, count
end

-- The filter is a blocked Bloom filter of the likers that the hash does not hold: four bits in one 32-bit word.
-- Its bits are cleared, not set, so that an evicted filter reads as "maybe" for everyone. See Filter.java.
local function word_at(hash, words)
  return digits(hash % words * 32)
end
