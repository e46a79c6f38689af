-- What follows a reader's place in some partitions. A trimmed or emptied journal would say "nothing" too, so each
-- partition's end comes with it.
--
-- KEYS  the marker of each partition; the journal of each
-- ARGV  how many changes a reader may be behind in one partition; the most entries to give; then packed, for each: the
--       reader's version, and how many changes had been written by then (-1 if it has no place yet)
-- Reply packed, for each partition: epoch (0 unless it is open), tail, changes written, whether entries were left out,
--       the number of entries, and each entry after its length
local partition_count, max_behind, wanted, places = #KEYS / 2, tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]

local markers, reply, NONE = call('MGET', unpack(KEYS, 1, partition_count)), {}, {}
for p = 1, partition_count do
  local epoch, tail, written = open_epoch(markers[p])
  local version, seen = unpack_at('>dd', places, 16 * p - 15)
  local is_behind = epoch and seen >= 0 and tail > version and written - seen <= max_behind
  local entries = is_behind and wanted > 0
    and redis.pcall('XRANGE', KEYS[partition_count + p], '(' .. digits(version) .. '-0', '+', 'COUNT', wanted) or NONE
  wanted = wanted - #entries
  reply[#reply + 1] = pack('>dddBI4', epoch or 0, tail or 0, written or 0, is_behind and wanted == 0 and 1 or 0, #entries)
  for e = 1, #entries do reply[#reply + 1] = pack('>I4c0', #entries[e][2][2], entries[e][2][2]) end
end
return table.concat(reply)
