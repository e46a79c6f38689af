-- KEYS  markers
-- Reply packed: the time, the server's id, and for each marker whether it exists and if so the marker

local reply = {pack('>ds', now(), server_id())}
for _, marker in ipairs(call('MGET', unpack(KEYS))) do
  reply[#reply + 1] = marker and '\1' .. marker or '\0'
end
return table.concat(reply)
