-- KEYS  markers
-- Reply packed: the time; for each marker whether it names this server, and its bytes after their length
local reply = {pack('>d', now())}
for _, packed in ipairs(call('MGET', unpack(KEYS))) do
  local at_home = is_marker(packed) and is_this_server(unpack_at('>dd', packed, 35))
  reply[#reply + 1] = pack('>BI4c0', at_home and 1 or 0, packed and #packed or 0, packed or '')
end
return table.concat(reply)
