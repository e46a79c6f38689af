-- A rate limit over a minute that starts with the account's first spending. A refusal costs nothing.
--
-- KEYS  the account
-- ARGV  the cost; the allowance
-- Reply 0, or the milliseconds until the minute ends

local account_key, cost, allowance = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2])
local MINUTE = 60000

local spent = tonumber(call('GET', account_key))
if (spent or 0) + cost > allowance then return spent and math.max(call('PTTL', account_key), 1) or MINUTE end
if spent then call('INCRBY', account_key, cost) else call('SET', account_key, cost, 'PX', MINUTE) end
return 0
