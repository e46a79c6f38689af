-- KEYS  a format-1 marker
-- Reply the seconds since it was last read; -1 if there is none, or if an ACL or an LFU policy hides the time

local idle = redis.pcall('OBJECT', 'IDLETIME', KEYS[1])
return type(idle) == 'number' and idle or -1
