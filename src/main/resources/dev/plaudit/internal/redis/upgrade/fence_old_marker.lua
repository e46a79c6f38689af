-- Overwrites some bytes in the marker of an earlier format, so that its nodes answer 503 and its journal ends.
--
-- KEYS  the marker
-- ARGV  the offset; the bytes
-- Reply the marker as it was, if there is one
local packed = call('MGET', KEYS[1])[1]
if packed then call('SETRANGE', KEYS[1], ARGV[1], ARGV[2]) end
return packed
