-- The requests that wrk sends. Arguments: the workload, and a number that no earlier lap has had.
local RESOURCES, USERS, FEED_SIZE, FEED_PAGES = 100000, 10000000, 20, 50000

-- Zipf's law: a resource's share of the requests is in proportion to 1 / its rank.
local upto = {[0] = 0}
for rank = 1, RESOURCES do upto[rank] = upto[rank - 1] + 1 / rank end

local function resource()
  local point, low, high = math.random() * upto[RESOURCES], 1, RESOURCES
  while low < high do
    local middle = math.floor((low + high) / 2)
    if upto[middle] < point then low = middle + 1 else high = middle end
  end
  return low
end

local function feed_pages()
  local pages = {}
  for page = 1, FEED_PAGES do
    local ids = {}
    for item = 1, FEED_SIZE do ids[item] = resource() end
    pages[page] = 'GET /v1/resources/post?id=' .. table.concat(ids, '&id=') .. '&viewer=u'
  end
  return pages
end

function init(arguments)
  local workload, lap, sent = arguments[1], tonumber(arguments[2]), 0
  math.randomseed(lap)
  local rest = ' HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: ' .. wrk.headers.Authorization .. '\r\n\r\n'
  local pages = workload == 'feed' and feed_pages()
  request = ({
    spread = function() return 'PUT /v1/resources/post/' .. resource() .. '/likes/u' .. math.random(USERS) .. rest end,
    feed = function() return pages[math.random(FEED_PAGES)] .. math.random(USERS) .. rest end,
    -- Ids that never repeat and come in no order, as real ones do.
    viral = function()
      sent = sent + 1
      return 'PUT /v1/resources/post/viral/likes/u' .. (sent * 7919 + lap * 104729) % USERS .. '-' .. lap .. rest
    end,
  })[workload]
end

function done(summary, latency)
  local e = summary.errors
  io.write(string.format('{"requests":%d,"errors":%d,"micros":%d,"p99":%d}\n',
    summary.requests, e.connect + e.read + e.write + e.status + e.timeout, summary.duration, latency:percentile(99)))
end
