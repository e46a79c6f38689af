-- KEYS  installation
-- ARGV  how many milliseconds a heartbeat counts for
-- Reply the database, the challenge, and the time of the last heartbeat if it still counts; each may be empty
local key, life = KEYS[1], tonumber(ARGV[1])

if redis.call('TYPE', key).ok ~= 'hash' then return {'', '', ''} end
local database, challenge, heartbeat = unpack(redis.call('HMGET', key, 'database', 'challenge', 'heartbeat'))
local time = redis.call('TIME')
local age = time[1] * 1000 + time[2] / 1000 - (tonumber(heartbeat) or 0)
return {database or '', challenge or '', math.abs(age) < life and heartbeat or ''}
