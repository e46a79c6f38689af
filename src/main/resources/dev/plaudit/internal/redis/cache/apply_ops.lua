-- Decides ops, and writes those that change something to the journal and then the cache.
--
-- KEYS  the marker of each partition; journal, pinned of each partition; then entry, order, filter of each resource
-- ARGV  the number of partitions; then packed: how many changes their journals may hold, how long a user's change and
--       any other keep an entry pinned; for each partition the version of the blocks that the caller knows; and for
--       each resource its partition's place in KEYS, its name, how many users, how many bytes follow, its users (see
--       open_draft) and its ops (see decide)
-- Reply nothing if the call is too late. Else packed: the lead; an error's text, if any; each partition's epoch, tail
--       and backlog; then for each resource its status and, if FOUND, its record
--
-- A record is the name, the tally as it was, and a step for each thing that happened. The journal gets the same bytes.
-- Redis undoes nothing after an error. So all is decided before anything is written, and each write has its way back.
local partition_count, input = tonumber(ARGV[1]), ARGV[2]
local END_OF_STEPS = '\0\0'

-- The caller may have answered 503 by now. If the clock has gone back, the deadline means nothing.
local time = now()
if time > not_after or time < not_before then return false end

local user_pin, bulk_pin, at
room, user_pin, bulk_pin, at = unpack_at('>ddd', input)
clock = time
local markers = call('MGET', unpack(KEYS, 1, partition_count))
local epochs, tails, written, flushed, refusals = {}, {}, {}, {}, {}
for p = 1, partition_count do
  local blocks, known_blocks
  epochs[p], tails[p], written[p], flushed[p], blocks = open_epoch(markers[p])
  known_blocks, at = unpack_at('>d', input, at)
  refusals[p] = (not epochs[p] and CLOSED) or (blocks ~= known_blocks and OLD_BLOCKS)
  if epochs[p] then
    room = room - (written[p] - flushed[p])
    if tails[p] > clock then clock = tails[p] end
  end
end
lead = clock - time > MAX_LEAD and clock - time or 0

-- For each partition that has changes: its records, the commands for its cache, their number and the last version.
local records, commands, counts, ends = {}, {}, {}, {}

local function decide_resource(p, name, count, from, last)
  local ops_at = open_draft(epochs[p], count, input, from)
  if not ops_at then return MISSING end
  local clock_before = clock
  local by_user = decide(input, ops_at, last)
  local record = name .. '\0' .. sub(header, TALLY_AT)
    .. (step_count == 1 and steps[1] or table.concat(steps, '', 1, step_count)) .. END_OF_STEPS
  if clock > clock_before then
    if not records[p] then records[p], commands[p], counts[p] = {''}, {}, 0 end
    if state < PINNED_BARE then
      queue_pin(commands[p], KEYS[partition_count + 2 * p], name, time + (by_user and user_pin or bulk_pin))
    end
    state = not by_user and (state == BARE or state == PINNED_BARE) and PINNED_BARE or PINNED
    queue_save(commands[p])
    records[p][#records[p] + 1], counts[p], ends[p] = record, counts[p] + clock - clock_before, clock
  end
  return FOUND, record
end

local reply, places, n = {''}, {}, 1
for k = 3 * partition_count + 1, #KEYS, 3 do
  local p, name, count, size, from = unpack_at('>HsHI4', input, at)
  local status, record = refusals[p], nil
  entry_key, order_key, filter_key, at = KEYS[k], KEYS[k + 1], KEYS[k + 2], from + size
  if not status then status, record = or_damaged(pcall(decide_resource, p, name, count, from, at - 1)) end
  reply[n + 1], reply[n + 2], places[n / 2 + 0.5], n = status, record or '', p, n + 2
end

-- The markers move first. If that fails nothing has changed, and if it works, so will putting one back.
local moved = {}
for p = 1, partition_count do
  if records[p] then
    local rest = written[p] == flushed[p] and pack('>d', time) .. sub(markers[p], 75) or sub(markers[p], 67)
    written[p] = written[p] + counts[p]
    moved[#moved + 1], moved[#moved + 2] = KEYS[p], pack('>c50ddc16', markers[p], ends[p], written[p], rest)
  end
end
if #moved > 0 then call('MSET', unpack(moved)) end

local function save_cache(queued)
  for c = 1, #queued do call(unpack(queued[c])) end
end

local function withdraw_results(p, status)
  for r, place in ipairs(places) do
    if place == p and reply[2 * r] == FOUND then reply[2 * r], reply[2 * r + 1] = status, '' end
  end
end

local failure, journals = '', {}
for p = 1, partition_count do
  if records[p] then
    -- Each journal entry names the one before it, so that a gap or a fork shows.
    records[p][1] = pack('>dddd', tails[p], ends[p], written[p], lead)
    local added = redis.pcall('XADD', KEYS[partition_count + 2 * p - 1], digits(ends[p]), 'v2', table.concat(records[p]))
    if type(added) == 'table' then
      local is_damaged = string.find(added.err, 'WRONGTYPE', 1, true) or string.find(added.err, 'ID specified', 1, true)
      call('MSET', KEYS[p], markers[p])
      if is_damaged then close_partition(KEYS[p]) end
      withdraw_results(p, is_damaged and CLOSED or FAILED)
      failure, epochs[p] = added.err, false
    else
      local saved, cause = pcall(save_cache, commands[p])
      -- The journal has the changes, so they stand. The cache lacks some, so it must not answer again.
      if not saved then
        close_partition(KEYS[p])
        withdraw_results(p, FAILED)
        failure = error_text(cause)
      end
      tails[p] = ends[p]
    end
  end
  journals[p] = epochs[p] and pack('>ddd', epochs[p], tails[p], written[p] - flushed[p]) or pack('>ddd', 0, 0, 0)
end
reply[1] = pack('>ds', lead, failure) .. table.concat(journals)
return table.concat(reply)
