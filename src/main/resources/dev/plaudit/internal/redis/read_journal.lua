-- A partition's marker and the next stretch of its journal, as of one moment.
--
-- KEYS  marker, journal
-- ARGV  the version to read after; about how many changes to read
-- Reply the marker, as read_markers gives it; then the entries

local marker_key, journal_key = KEYS[1], KEYS[2]
local after, wanted = ARGV[1] .. '-0', tonumber(ARGV[2])

local marker = call('GET', marker_key)
local reply = {pack('>ds', now(), server_id()) .. (marker and '\1' .. marker or '\0')}
-- Entries hold one change or a thousand, so pages start small and grow.
local page_size, first_written, written = 4, nil, 0
repeat
  local page = call('XRANGE', journal_key, '(' .. after, '+', 'COUNT', page_size)
  for _, entry in ipairs(page) do
    after, written = entry[1], unpack_at('>d', entry[2][2], 17)
    reply[#reply + 1], first_written = entry[2][2], first_written or written
    if written - first_written >= wanted then return reply end
  end
  local ended = #page < page_size
  page_size = math.min(2 * page_size, 512)
until ended
return reply
