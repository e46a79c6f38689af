-- Claims the keys for a database, and records or withdraws a heartbeat. If another database has them, it does nothing.
--
-- KEYS  installation
-- ARGV  'claim', 'beat' or 'stop'; the database; the challenge, for a beat
-- Reply the database that has the keys

local key, action, database, challenge = KEYS[1], ARGV[1], ARGV[2], ARGV[3]

local kind = redis.call('TYPE', key).ok
local owner = kind == 'hash' and redis.call('HGET', key, 'database')
if owner and owner ~= database then return owner end
if kind ~= 'hash' and kind ~= 'none' then redis.call('UNLINK', key) end

if action == 'beat' then
  local time = redis.call('TIME')
  local millis = string.format('%d', time[1] * 1000 + time[2] / 1000)
  redis.call('HSET', key, 'database', database, 'challenge', challenge, 'heartbeat', millis)
elseif action == 'stop' then
  redis.call('HDEL', key, 'heartbeat')
elseif not owner then
  redis.call('HSET', key, 'database', database)
end
return database
