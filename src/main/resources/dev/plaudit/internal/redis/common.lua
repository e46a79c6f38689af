-- Runs ahead of every script: the partition's marker, the clock, and what the connection knows of its server.
-- Numbers travel as doubles, which hold microsecond times exactly. Text ends in a zero byte, which no id contains.
local pack, unpack_at, call, sub = struct.pack, struct.unpack, redis.call, string.sub

-- The connection adds this last argument to every call: see ServerIdentity.java and RedisClock.java.
local server_run, server_promotion, not_before, not_after = unpack_at('>dddd', table.remove(ARGV))
local ANY_SERVER, NEVER_PROMOTED, NO_SERVER = 0, 0, -1

-- The format's tag, epoch, fence, applied, flushed, the server's run and promotion, tail, written, oldest, revision.
-- See Marker.java.
local MARKER, MARKER_TAG, MARKER_BYTES = '>c2dddddddddd', 'P\3', 82

-- Exact, and quicker than what Redis does with a number.
local function digits(number)
  return string.format('%d', number)
end

local function now()
  local time = call('TIME')
  return time[1] * 1000000 + time[2]
end

-- Whether this is the server that a marker names. After a restart or a promotion it may have gone back in time.
local function is_this_server(run, promotion)
  return server_run == ANY_SERVER
    or (run == server_run and (promotion == server_promotion or server_promotion == NEVER_PROMOTED))
end

local function is_marker(packed)
  return packed and #packed == MARKER_BYTES and sub(packed, 1, 2) == MARKER_TAG
end

-- A partition is open only on the server where it was last checked against MySQL, and only while it is not fenced.
-- A marker that is missing or damaged reads as all zeros.
local function unpack_marker(packed)
  local m, _ = {}, nil
  _, m.epoch, m.fence, m.applied, m.flushed, m.run, m.promotion, m.tail, m.written, m.oldest, m.revision =
    unpack_at(MARKER, is_marker(packed) and packed or string.rep('\0', MARKER_BYTES))
  if not is_marker(packed) then m.run = NO_SERVER end
  m.at_home = is_marker(packed) and is_this_server(m.run, m.promotion)
  m.open = m.at_home and m.fence == 0
  return m
end

-- MGET, unlike GET, takes a key of the wrong type for a missing one.
local function read_marker(key)
  return unpack_marker(call('MGET', key)[1])
end

local function write_marker(key, m)
  call('MSET', key, pack(MARKER, MARKER_TAG, m.epoch, m.fence, m.applied, m.flushed, m.run, m.promotion, m.tail, m.written,
    m.oldest, m.revision))
end

-- Starts a recovery, which flushes the journal and then voids the partition's cache.
local function close_partition(key)
  local marker = read_marker(key)
  marker.run = NO_SERVER
  write_marker(key, marker)
end

-- The epoch of an open partition, or false. For the scripts that run most often, since it makes no table.
local function open_epoch(packed)
  if not is_marker(packed) then return false end
  local _, epoch, fence, applied, flushed, run, promotion, tail, written, _, revision = unpack_at(MARKER, packed)
  return fence == 0 and is_this_server(run, promotion) and epoch, tail, written, flushed, revision
end

-- A packed marker with another tail and count of changes, and another time of the oldest if one is given. It makes no table.
local function with_new_end(packed, tail, written, oldest)
  local head, _, _, old_oldest, revision = unpack_at('>c50dddd', packed)
  return pack('>c50dddd', head, tail, written, oldest or old_oldest, revision)
end

-- Versions follow the clock but never go back, so after the clock has been ahead they are ahead of it. Up to this skew,
-- as after a small correction, they still serve as times.
local MAX_SKEW = 1000000

-- The version up to which changes are in MySQL and at least so old. Versions that are ahead of the clock tell no age.
local function settled_version(marker, time, age)
  return marker.tail > time + MAX_SKEW and marker.applied or math.min(marker.applied, time - age)
end

local function error_text(failure)
  return type(failure) == 'table' and failure.err or failure
end
