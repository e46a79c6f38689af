-- What follows a reader's place in some partitions. A trimmed or emptied journal would say "nothing" too, so each
-- partition's end comes with it.
--
-- KEYS  the marker of each partition; the journal of each
-- ARGV  the most changes to give for one partition; then packed, for each: the reader's version, and how many changes
--       had been written by then (-1 if it has no place yet)
-- Reply packed, for each partition: epoch (0 unless it is open), tail, changes written, the number of entries, and each
--       entry after its length
local partition_count, max_changes, places = #KEYS / 2, tonumber(ARGV[1]), ARGV[2]

local markers, reply = call('MGET', unpack(KEYS, 1, partition_count)), {}
for p = 1, partition_count do
  local epoch, tail, written = open_epoch(markers[p])
  local version, seen = unpack_at('>dd', places, 16 * p - 15)
  local entries = epoch and seen >= 0 and tail > version and written - seen <= max_changes
    and redis.pcall('XRANGE', KEYS[partition_count + p], '(' .. digits(version) .. '-0', '+')
  reply[#reply + 1] = pack('>dddI4', epoch or 0, tail or 0, written or 0, entries and #entries or 0)
  for e = 1, entries and #entries or 0 do
    local bytes = entries[e][2][2]
    reply[#reply + 1] = pack('>I4', #bytes)
    reply[#reply + 1] = bytes
  end
end
return table.concat(reply)
