-- KEYS  markers
-- Reply packed: the time, and each marker as describe_marker gives it
local reply = {pack('>d', now())}
for _, packed in ipairs(call('MGET', unpack(KEYS))) do reply[#reply + 1] = describe_marker(packed) end
return table.concat(reply)
