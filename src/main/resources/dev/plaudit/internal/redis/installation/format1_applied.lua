-- KEYS  a format-1 marker
-- Reply its applied mark, which is its third double; 0 if there is no such marker

local packed = redis.call('TYPE', KEYS[1]).ok == 'string' and redis.call('GET', KEYS[1])
if not packed or #packed < 56 then return 0 end
local _, _, applied = struct.unpack('>ddd', packed)
return applied
