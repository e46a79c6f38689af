-- Limits over a minute that starts with an account's first spending, or over a UTC day. A refusal costs nothing.
--
-- KEYS  the accounts
-- ARGV  packed, for each: the cost, which is negative for a refund; the allowance; whether it is for a day
-- Reply packed, for each: what is left, or -1 if the cost was refused; the milliseconds until its period ends
local input, MINUTE, DAY = ARGV[1], 60000, 86400000

local reply, until_midnight = {}, DAY - math.floor(now() / 1000) % DAY
for a, account_key in ipairs(KEYS) do
  local cost, allowance, is_daily = unpack_at('>i4I4B', input, 9 * a - 8)
  local spent, period = tonumber(call('MGET', account_key)[1]), is_daily == 1 and until_midnight or MINUTE
  local total = math.max((spent or 0) + cost, 0)
  if cost > 0 and total > allowance then
    reply[a] = pack('>i4I4', -1, spent and math.max(call('PTTL', account_key), 1) or period)
  else
    if spent then call('INCRBY', account_key, digits(total - spent))
    elseif total > 0 then call('SET', account_key, digits(total), 'PX', digits(period)) end
    reply[a] = pack('>i4I4', math.max(allowance - total, 0), 0)
  end
end
return table.concat(reply)
