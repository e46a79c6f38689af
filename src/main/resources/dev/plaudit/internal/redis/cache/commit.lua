-- Commits what Java has decided, if what Java assumed is true. It knows no rule.
--
-- KEYS  the marker of each partition; journal, pinned of each partition; then entry, order, filter of each resource
-- ARGV  the number of partitions; packed as Commit.java says, the backlog's limit and each resource's commits
-- Reply nothing if the call is too late. Else packed: the clock's skew; an error's text, if any; each partition's status,
--       epoch, tail and backlog; then for each resource its status and, if FOUND, its journal record and a byte for
--       what became of each commit
--
-- Redis undoes nothing after an error. So all is checked before anything is written, and each write has its way back.
local partition_count, input = tonumber(ARGV[1]), ARGV[2]
local COMMITTED, CONFLICT, OLD_REVISION, BACKLOG_FULL = '\0', '\1', '\2', '\3'
local COUNTER, RECORD, GUESSED = '>sdd', '>sd' .. TALLY .. 'I4c0', 0

-- The caller may have answered 503 by now. If the clock has gone back, the deadline means nothing.
local time = now()
if time > not_after or time < not_before then return false end

local backlog_room, input_at = unpack_at('>d', input)
local markers, last_version = call('MGET', unpack(KEYS, 1, partition_count)), time
local epochs, tails, written, flushed, revisions = {}, {}, {}, {}, {}
for p = 1, partition_count do
  epochs[p], tails[p], written[p], flushed[p], revisions[p] = open_epoch(markers[p])
  if epochs[p] then backlog_room, last_version = backlog_room - (written[p] - flushed[p]), math.max(last_version, tails[p]) end
end
local skew = last_version - time > MAX_SKEW and last_version - time or 0

-- A new counter goes last, unless there would be more than the limit. One that falls to zero goes.
local function add_to_counter(counters, name, more_users, more_amount, limit)
  local at, place = 1, 1
  while at <= #counters do
    local held, users_now, amount_now, next_at = unpack_at(COUNTER, counters, at)
    if held == name then
      local sum = users_now + more_users > 0 and pack(COUNTER, name, users_now + more_users, amount_now + more_amount) or ''
      return at == 1 and next_at > #counters and sum or sub(counters, 1, at - 1) .. sum .. sub(counters, next_at)
    end
    at, place = next_at, place + 1
  end
  return place <= limit and counters .. pack(COUNTER, name, more_users, more_amount)
end

-- What to write once all is checked: each partition's records and last version, and commands with their partitions.
local records, ends, commands, command_partitions = {}, {}, {}, {}
local function write_later(p, command)
  commands[#commands + 1], command_partitions[#commands + 1] = command, p
end

local outcomes, steps, entry_of_user = {}, {}, {}
local function commit_resource(p, name, user_count, commit_count, at, entry_key, order_key, filter_key)
  local members
  members, at = read_members(entry_key, user_count, input, at)
  if not is_current(members[user_count + 1], epochs[p]) then return MISSING end
  local epoch, load_id, newest_forgotten, holds_after, filter_words, state, is_ordered, old_version, old_count, old_attributes,
    old_counters = unpack_at(HEADER_AND_TALLY, members[user_count + 1])
  rule_out(filter_key, holds_after, filter_words, user_count)
  -- The order expires by itself, and is built again when the likers are next listed.
  if is_ordered == 1 and call('ZCARD', order_key) == 0 then is_ordered = 0 end

  local version, count, attributes, counters = last_version, old_count, old_attributes, old_counters
  local hset, fields, u, is_bulk, pin_time = {'HSET', entry_key, HEADER_FIELD, '', '', ''}, 4, 0, true, 0
  for c = 1, commit_count do
    local revision, as_of, assumed, new_attributes, more_likes, writes, step_count, bulk, pin, own_users, own_counters
    revision, as_of, assumed, new_attributes, more_likes, writes, steps[c], step_count, bulk, pin, own_users, own_counters, at =
      unpack_at('>ddHc0Hc0i2HI4c0HBI4HH', input, at)
    local as_assumed, new_fields, new_counters = assumed == attributes, fields, counters
    for _ = 1, own_users do
      local last_step, liked_step, liked_at, rest
      u, last_step, liked_step, liked_at, rest, at = u + 1, unpack_at('>HHdHc0', input, at)
      local changed_at = members[u] and unpack_at('>d', members[u]) or newest_forgotten
      local is_unchanged = changed_at <= as_of or (as_of == GUESSED and not members[u] and ruled_out[u])
      as_assumed, entry_of_user[users[u]] = as_assumed and is_unchanged and entry_of_user[users[u]] ~= entry_key, entry_key
      if last_step > 0 then
        if liked_step > 0 then liked_at = version + liked_step - skew end
        hset[new_fields + 1], hset[new_fields + 2] = users[u], pack('>ddc0', version + last_step, liked_at, rest)
        new_fields = new_fields + 2
      end
    end
    for _ = 1, own_counters do
      local counter, more_users, more_amount, limit
      counter, more_users, more_amount, limit, at = unpack_at('>si4i4B', input, at)
      new_counters = as_assumed and new_counters and add_to_counter(new_counters, counter, more_users, more_amount, limit)
    end
    outcomes[c] = (revision ~= revisions[p] and OLD_REVISION) or (not (as_assumed and new_counters) and CONFLICT)
      or (writes > backlog_room and BACKLOG_FULL) or COMMITTED
    if outcomes[c] == COMMITTED then
      version, count, attributes, counters, fields = version + step_count, count + more_likes, new_attributes, new_counters, new_fields
      backlog_room, is_bulk, pin_time = backlog_room - step_count, is_bulk and bulk == 1, pin > pin_time and pin or pin_time
    else
      steps[c] = ''
    end
  end

  local all_steps = commit_count == 1 and steps[1] or table.concat(steps, '', 1, commit_count)
  local record = pack(RECORD, name, last_version, old_version, old_count, #old_attributes, old_attributes, #old_counters, old_counters,
    #all_steps, all_steps)
  if version == last_version then return FOUND, record end

  if state < PINNED_BARE then
    write_later(p, {'ZADD', KEYS[partition_count + 2 * p], digits(time + pin_time), name})
    write_later(p, {'PERSIST', entry_key})
    if filter_words > 0 then write_later(p, {'PERSIST', filter_key}) end
  end
  state = is_bulk and (state == BARE or state == PINNED_BARE) and PINNED_BARE or PINNED
  for f = #hset, fields + 1, -1 do hset[f] = nil end
  hset[4] = pack(HEADER_AND_TALLY, epoch, load_id, newest_forgotten, holds_after, filter_words, state, is_ordered, version, count,
    #attributes, attributes, #counters, counters)
  write_later(p, hset)
  if is_ordered == 1 and fields > 4 then
    local zadd = {'ZADD', order_key}
    for f = 5, fields, 2 do zadd[f - 2], zadd[f - 1] = digits((select(2, unpack_at(MEMBER, hset[f + 1])))), hset[f] end
    write_later(p, zadd)
  end
  if not records[p] then records[p] = {'', time_of_oldest = written[p] == flushed[p] and time} end
  records[p][#records[p] + 1], written[p], ends[p], last_version = record, written[p] + version - last_version, version, version
  return FOUND, record
end

local reply, n = {}, partition_count + 1
for k = 3 * partition_count + 1, #KEYS, 3 do
  local p, name, user_count, commit_count, size, at = unpack_at('>HsHHI4', input, input_at)
  local status, record = CLOSED, nil
  if epochs[p] then
    status, record = or_damaged(pcall(commit_resource, p, name, user_count, commit_count, at, KEYS[k], KEYS[k + 1], KEYS[k + 2]))
  end
  reply[n + 1], reply[n + 2], input_at = status, record or '', at + size
  reply[n + 3], n = not record and '' or commit_count == 1 and outcomes[1] or table.concat(outcomes, '', 1, commit_count), n + 3
end

-- The markers move first. If that fails nothing has changed, and if it works, so will putting one back.
local moved = {}
for p, entry in pairs(records) do
  moved[#moved + 1], moved[#moved + 2] = KEYS[p], with_new_end(markers[p], ends[p], written[p], entry.time_of_oldest)
end
if #moved > 0 then call('MSET', unpack(moved)) end

local failure, statuses = '', {}
for p, entry in pairs(records) do
  -- Each journal entry names the one before it, so that a gap or a fork shows.
  entry[1] = pack('>dddd', tails[p], ends[p], written[p], skew)
  local added = redis.pcall('XADD', KEYS[partition_count + 2 * p - 1], digits(ends[p]), 'v3', table.concat(entry))
  if type(added) == 'table' then
    call('MSET', KEYS[p], markers[p])
    failure, statuses[p] = added.err, (added.err:find('WRONGTYPE') or added.err:find('ID specified')) and CLOSED or FAILED
    if statuses[p] == CLOSED then close_partition(KEYS[p]) end
  end
end
for c = 1, #commands do
  local p = command_partitions[c]
  local saved = statuses[p] or redis.pcall(unpack(commands[c]))
  -- The journal has the changes, so they stand. The cache lacks some, so it must not answer again.
  if type(saved) == 'table' then
    failure, statuses[p] = saved.err, FAILED
    close_partition(KEYS[p])
  end
end

reply[1] = pack('>ds', skew, failure)
for p = 1, partition_count do
  reply[p + 1] = epochs[p] and not statuses[p] and pack('>c1ddd', FOUND, epochs[p], ends[p] or tails[p], written[p] - flushed[p])
    or statuses[p] or CLOSED
end
return table.concat(reply)
