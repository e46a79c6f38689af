-- The requests that wrk sends. Arguments: the workload, and a number that no earlier run has had.
local RESOURCES, USERS, FEED_SIZE, FEED_PAGES, FEEDS_PER_LIKE = 100000, 10000000, 20, 50000, 19
local REGULARS, WRITES_PER_UNLIKE = 60000, 10
local VOTES, EMOJI = {'up', 'up', 'up', 'down'}, {'%F0%9F%91%8D', '%F0%9F%8E%89', '%F0%9F%91%80', '%F0%9F%94%A5'}

-- Zipf's law: a resource's share of the requests is in proportion to 1 / its rank.
local cumulative = {[0] = 0}
for rank = 1, RESOURCES do cumulative[rank] = cumulative[rank - 1] + 1 / rank end

local function resource()
  local point, low, high = math.random() * cumulative[RESOURCES], 1, RESOURCES
  while low < high do
    local middle = math.floor((low + high) / 2)
    if cumulative[middle] < point then low = middle + 1 else high = middle end
  end
  return low
end

local function feed_pages(prefix)
  local pages = {}
  for page = 1, FEED_PAGES do
    local ids = {}
    for item = 1, FEED_SIZE do ids[item] = prefix .. resource() end
    pages[page] = 'GET /v1/resources/post?id=' .. table.concat(ids, '&id=') .. '&viewer=u'
  end
  return pages
end

-- The token of each user, from SiteData.java.
local function read_tokens()
  local tokens = {}
  for token in io.lines('target/bench/tokens.txt') do tokens[#tokens + 1] = token end
  return tokens
end

function init(arguments)
  local workload, run, sent = arguments[1], tonumber(arguments[2]), 0
  math.randomseed(run)
  local rest = ' HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: ' .. wrk.headers.Authorization .. '\r\n\r\n'
  local pages = (workload == 'feed' or workload == 'mixed') and feed_pages('') or workload == 'regulars' and feed_pages('r')
  local tokens, to_unlike = workload == 'site' and read_tokens(), {}
  local function like() return 'PUT /v1/resources/post/' .. resource() .. '/likes/u' .. math.random(USERS) .. rest end
  local function feed() return pages[math.random(FEED_PAGES)] .. math.random(USERS) .. rest end
  request = ({
    spread = like,
    -- Half are up and down votes, and half add one of several emoji.
    votes = function()
      sent = sent + 1
      local type, names = 'answer', VOTES
      if sent % 2 == 0 then type, names = 'message', EMOJI end
      return 'PUT /v1/resources/' .. type .. '/' .. resource() .. '/likes/u' .. math.random(USERS) .. '/'
        .. names[math.random(#names)] .. rest
    end,
    -- End users with their own tokens, on resources that have owners and parents. Some take a recent like back.
    site = function()
      sent = sent + 1
      local slot = math.floor(sent / WRITES_PER_UNLIKE) % 100
      if sent % WRITES_PER_UNLIKE == 0 and to_unlike[slot] then return 'DELETE' .. to_unlike[slot] end
      local user = math.random(#tokens)
      to_unlike[slot] = ' /v1/resources/' .. (sent % 2 == 0 and 'thread/' or 'reply/') .. resource() .. '/likes/u' .. user
        .. ' HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer ' .. tokens[user] .. '\r\n\r\n'
      return 'PUT' .. to_unlike[slot]
    end,
    -- The same ids with plain likes, to compare those two with.
    plain = function()
      sent = sent + 1
      return 'PUT /v1/resources/' .. (sent % 2 == 0 and 'note/' or 'photo/') .. resource() .. '/likes/u' .. math.random(USERS) .. rest
    end,
    feed = feed,
    -- So few users that they have liked much of what they see.
    ['regulars-like'] = function() return 'PUT /v1/resources/post/r' .. resource() .. '/likes/u' .. math.random(REGULARS) .. rest end,
    regulars = function() return pages[math.random(FEED_PAGES)] .. math.random(REGULARS) .. rest end,
    mixed = function()
      sent = sent + 1
      return sent % (FEEDS_PER_LIKE + 1) == 0 and like() or feed()
    end,
    -- Ids that never repeat and come in no order, as real ones do.
    viral = function()
      sent = sent + 1
      return 'PUT /v1/resources/post/viral/likes/u' .. (sent * 7919 + run * 104729) % USERS .. '-' .. run .. rest
    end,
  })[workload]
end

function done(summary, latency)
  local e = summary.errors
  io.write(string.format('{"requests":%d,"errors":%d,"micros":%d,"p99":%d}\n',
    summary.requests, e.connect + e.read + e.write + e.status + e.timeout, summary.duration, latency:percentile(99)))
end
