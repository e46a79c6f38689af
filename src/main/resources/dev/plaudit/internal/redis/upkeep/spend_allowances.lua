-- Rate limits over a minute that starts with an account's first spending. A refusal costs nothing.
--
-- KEYS  the accounts
-- ARGV  packed, for each: the cost, the allowance
-- Reply for each 0, or the milliseconds until its minute ends
local input = ARGV[1]
local MINUTE = 60000

local function spend(account_key, cost, allowance)
  local spent = tonumber(call('MGET', account_key)[1])
  if (spent or 0) + cost > allowance then return spent and math.max(call('PTTL', account_key), 1) or MINUTE end
  if spent then call('INCRBY', account_key, digits(cost)) else call('SET', account_key, digits(cost), 'PX', '60000') end
  return 0
end

local reply = {}
for a = 1, #KEYS do reply[a] = pack('>I4', spend(KEYS[a], unpack_at('>I4I4', input, 8 * a - 7))) end
return table.concat(reply)
