-- A partition's marker and the next entries of its journal, as of one moment.
--
-- KEYS  marker, journal
-- ARGV  the version to read after; about how many changes to read; the name of an entry's field
-- Reply the marker, as read_markers gives it; then each entry's id and bytes. An entry of any other shape ends the reply,
--       with no bytes.
local marker_key, journal_key = KEYS[1], KEYS[2]
local after, wanted, field = ARGV[1] .. '-0', tonumber(ARGV[2]), ARGV[3]
local WRITTEN_AT = 17

local reply = {pack('>d', now()) .. describe_marker(call('MGET', marker_key)[1])}
if call('TYPE', journal_key).ok ~= 'stream' then return reply end

-- Entries hold one change or a thousand, so pages start small and grow.
local page_size, first_written = 4, nil
repeat
  local page = call('XRANGE', journal_key, '(' .. after, '+', 'COUNT', page_size)
  for _, entry in ipairs(page) do
    local name, bytes = entry[2][1], entry[2][2]
    after = entry[1]
    if name ~= field or #entry[2] ~= 2 or #bytes < WRITTEN_AT + 7 then
      reply[#reply + 1], reply[#reply + 2] = after, ''
      return reply
    end
    local written = unpack_at('>d', bytes, WRITTEN_AT)
    reply[#reply + 1], reply[#reply + 2], first_written = after, bytes, first_written or written
    if written - first_written >= wanted then return reply end
  end
  local ended = #page < page_size
  page_size = math.min(2 * page_size, 512)
until ended
return reply
