-- Claims the keys for a database, and records or withdraws a node's heartbeat. If another database has them, it does nothing.
--
-- KEYS  installation
-- ARGV  'claim', 'beat' or 'stop'; the database; the node's field; for a beat, the challenge and the node's types
-- Reply the hash's fields and values

local key, action, database, node, challenge, types = KEYS[1], unpack(ARGV)

local kind = redis.call('TYPE', key).ok
local owner = kind == 'hash' and redis.call('HGET', key, 'database')
if owner and owner ~= database then return {'database', owner} end
if kind ~= 'hash' and kind ~= 'none' then redis.call('UNLINK', key) end

if action == 'beat' then
  local time = redis.call('TIME')
  local millis = string.format('%d', time[1] * 1000 + time[2] / 1000)
  redis.call('HSET', key, 'database', database, 'challenge', challenge, 'heartbeat', millis, node, millis .. ' ' .. types)
elseif action == 'stop' then
  redis.call('HDEL', key, 'heartbeat', node)
elseif not owner then
  redis.call('HSET', key, 'database', database)
end
return redis.call('HGETALL', key)
