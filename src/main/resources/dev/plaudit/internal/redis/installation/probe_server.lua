-- Tries what the other scripts need of a server, and changes nothing.
--
-- KEYS  marker
-- Reply the commands that this user may not run on that key
local key = KEYS[1]
local NEEDED = {
  {'BITFIELD', key, 'SET', 'i32', '0', '0'}, {'BITFIELD_RO', key}, {'EXISTS', key}, {'GET', key}, {'HDEL', key, 'f'},
  {'HGET', key, 'f'}, {'HGETALL', key}, {'HLEN', key}, {'HMGET', key, 'f'}, {'HSCAN', key, '0'}, {'HSET', key, 'f', 'v'},
  {'INCRBY', key, '1'}, {'MGET', key}, {'MSET', key, 'v'}, {'PERSIST', key}, {'PEXPIRE', key, '1'}, {'PTTL', key},
  {'RENAME', key, key}, {'SET', key, 'v'}, {'STRLEN', key}, {'TYPE', key}, {'UNLINK', key}, {'XADD', key, '*', 'f', 'v'},
  {'XRANGE', key, '-', '+'}, {'XTRIM', key, 'MINID', '0'}, {'ZADD', key, '0', 'm'}, {'ZCARD', key}, {'ZCOUNT', key, '0', '0'},
  {'ZPOPMIN', key}, {'ZRANGE', key, '0', '0'}, {'ZREM', key, 'm'}, {'ZSCORE', key, 'm'}, {'EVAL', '', '1', key}, {'EVALSHA', '', '1', key},
}

now()
local refused = {}
for _, command in ipairs(NEEDED) do
  if not redis.acl_check_cmd(unpack(command)) then refused[#refused + 1] = command[1] end
end
return refused
