-- Closes a partition, and picks its next epoch: a time above every version that it or MySQL has seen.
--
-- KEYS  marker
-- ARGV  MySQL's checkpoint version; perhaps an epoch, and then a partition that is open at any other is left alone
local marker_key, checkpoint, seen_epoch = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2])
-- While versions are ahead of the clock they rise by one a change. Those that were given out and lost lie within this margin.
local MARGIN = 100000000

local packed = call('MGET', marker_key)[1]
if packed and string.match(packed, '^P[\4-\31]') then return redis.error_reply('DENIED the marker is of a later format') end

local marker, time = unpack_marker(packed), now()
if marker.open and seen_epoch and marker.epoch ~= seen_epoch then return 0 end
if not marker.at_home or marker.fence <= checkpoint then
  local highest = math.max(marker.tail, marker.fence, checkpoint)
  marker.run, marker.promotion = server_run, server_promotion
  marker.fence = highest > time + MAX_SKEW and highest + MARGIN or math.max(time, highest + 1)
  write_marker(marker_key, marker)
end
return 0
