-- Closes a partition of format 1 for good, so that nodes of that format answer 503 and its journal ends.
--
-- KEYS  its marker
-- Reply packed: its tail and its applied mark, or zeros if it has no marker
local marker_key = KEYS[1]
-- No epoch is this high, so no old node can open it again.
local FOR_GOOD, FENCE_AT = 2 ^ 52, 25

local packed = call('GET', marker_key)
if not packed then return pack('>dd', 0, 0) end
call('SET', marker_key, sub(packed, 1, FENCE_AT - 1) .. pack('>d', FOR_GOOD) .. sub(packed, FENCE_AT + 8))
return sub(packed, 9, 24)
