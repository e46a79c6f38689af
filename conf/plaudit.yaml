# Every setting of Plaudit. Those that are commented out show their default.
#
#   plaudit serve --config conf/plaudit.yaml
#
# The environment overrides this file: http.port is PLAUDIT_HTTP_PORT, and auth.apiKeys is PLAUDIT_AUTH_API_KEYS, with
# commas between the items of a list. Keep keys and passwords there. A duration is a number and ms, s, m, h or d.

http:
  ## Any address beyond loopback needs credentials: see auth.
  # host: 127.0.0.1
  ## 0 takes any free port.
  # port: 8080
  ## The sites whose pages may call the service, such as [https://example.com], or ["*"] for all.
  # corsOrigins: []
  ## The proxies whose X-Forwarded-For is believed, such as [10.0.0.0/8].
  # trustedProxies: []
  ## WebSockets and bridge connections on one node.
  # maxSockets: 50000
  ## How long an idle connection is kept. Make it longer than a load balancer keeps one, or callers get an occasional 502.
  # idleTimeout: 75s

redis:
  ## redis://user:password@host:port/database, or rediss:// for TLS. A list for sentinels or a cluster.
  # url: redis://127.0.0.1:6379
  ## standalone, sentinel or cluster.
  # mode: standalone
  ## The name that the sentinels know the primary by.
  # masterName: mymaster
  ## Starts every key.
  # prefix: plaudit
  ## A PEM file of the authority to trust for rediss://, in place of the JVM's.
  # caFile:
  ## PEM files of a client certificate and its key, if the servers want one.
  # certFile:
  # keyFile:
  ## A name that the servers' certificates may list in place of their addresses. For servers that sentinels or a cluster
  ## name by address, the default is the first host name in url.
  # tlsServerName:
  ## The sentinels' own login. By default they get the one in url. A user with no password sends none.
  # sentinelUser:
  # sentinelPassword:

mysql:
  ## Required, except by `plaudit dev`: mysql://user:password@host:port/database
  # url:
  ## disabled, required, verify_ca or verify_identity. With a caFile or a certFile, the default is verify_identity.
  # sslMode: disabled
  ## A PEM file of the authority to trust, in place of the JVM's.
  # caFile:
  ## PEM files of a client certificate and its key, if the user needs one.
  # certFile:
  # keyFile:
  ## Starts every table's name, so that Plaudit can share a database.
  # tablePrefix: plaudit_

## How many parts the keys and journals are split into, from 1 to 256. Fixed at the first start.
# partitions: 16

## Threads that answer requests. The default is half the cores, from 1 to 8.
# eventLoops:

cache:
  ## How long an idle resource stays in Redis.
  # ttl: 7d
  ## How many of the most liked resources are loaded at the start.
  # warm: 0
  ## How many of a resource's newest likers Redis keeps, up to 3000. MySQL answers for the rest.
  # window: 500
  ## The node's own copy of the summaries that are being read. 0 turns it off. The default is a quarter of the heap, up to 128.
  ## A summary takes about 1 KB. The attributes that the node remembers for writes take up to a quarter as much again.
  # localMegabytes:

flush:
  ## How often changes are written to MySQL.
  # interval: 200ms
  ## With this many changes waiting for MySQL, writes get a 503.
  # maxBacklog: 1000000
  ## Transactions that one node runs side by side. The default is half the cores, from 1 to 4.
  # lanes:

log:
  ## How long /v1/events keeps a change.
  # retention: 30d

## Posts changes to your application: see docs/webhooks.md. Up to 20, each with a name. For example:
##   notify: {url: "https://app.example.com/hooks/likes", types: [post], ops: [like]}
## Each needs a secret, as PLAUDIT_WEBHOOKS_NOTIFY_SECRET=whsec_$(openssl rand -base64 32). A previousSecret signs too.
## types and ops (like, unlike, react, owner) default to all, and sources (user, import, admin) to [user].
# webhooks: {}

## The service's own log, on standard error. See docs/monitoring.md.
logging:
  ## text or json.
  # format: text
  ## A line for each HTTP request.
  # access: false

## With no key and no JWT setting, every caller on this machine may do everything. See docs/rights.md.
auth:
  ## For backends, which may do everything. Each key has at least 16 characters: openssl rand -hex 24
  # apiKeys: []
  ## For dashboards, workers and Prometheus, which may only read.
  # readKeys: []
  ## Keys with a name and fewer rights. `may` is any of read, write, admin and metrics; `types` is optional. For example:
  ##   forum: {secret: ..., may: [read, write], types: [topic, reply]}
  # keys: {}
  ## Lets anyone read the counts of all declared types. To open only some, set publicReads on those.
  # publicReads: false
  ## Likes and unlikes by one end user or guest, over all nodes.
  # writesPerMinute: 120
  ## New guests for one client address, over all nodes.
  # guestsPerMinute: 120
  ## New likes of one resource by all guests of one client address, in a UTC day.
  # guestLikesPerResource: 50
  ## The same, over all resources. Behind a proxy, both need http.trustedProxies.
  # guestLikesPerDay: 2000
  ## The secret that your backend signs end users' tokens with (HS256).
  # jwtSecret:
  ## The secret before it, which is accepted too until its tokens have expired.
  # jwtPreviousSecret:
  ## Or an identity provider's public keys: PEM, JWKS or a map of certificates, as a file or a URL. It needs the issuer and the audience.
  # jwtKeys:
  ## What a token's iss must be.
  # jwtIssuer:
  ## What a token's aud must be or contain. For Cognito's access tokens, what client_id must be.
  # jwtAudience:
  ## Or what its azp may be, for providers that name the application there, as Clerk and Keycloak do.
  # jwtAuthorizedParties: []
  ## The claim that lists the scopes that an end user may reach, such as groups.
  # jwtScopesClaim: plaudit_scopes

## Nodes that share Redis and MySQL are exact without this. It adds one event bus for all of them.
## Its two ports have no authentication: keep them on a private network.
cluster:
  ## host:port of the nodes, such as [node-1:5701, node-2:5701].
  # members: []
  ## This node's address as the others reach it. The default is that of its host name.
  # host:
  # port: 5701
  ## The event bus's own port. 0 takes any free one.
  # busPort: 0

## The event bus for other languages. Both need a key in auth.apiKeys or auth.keys. See docs/bus.md.
bridges:
  ## SockJS, at /eventbus on the HTTP port.
  # sockjs: false
  ## TCP, on this port of http.host. 0 is off.
  # tcpPort: 0

## A backend may use any type without declaring it. End users, guests and public reads reach only these.
types:
  article:
    ## Up to 32. A plain like takes the first.
    # reactions: [like]
    ## With true, end users may also send any one emoji, and keys any text. With text, end users may send any text too.
    ## A resource holds up to 100 reactions, and always has room for the listed ones.
    # anyReaction: false
    ## What a reaction adds to the score, from -1000 to 1000, such as {down: -1}. The default is 1 each.
    # weights:
    ## End users see how many chose these, never who. The default is those with a negative weight. [] shows all.
    # privateReactions:
    ## How many different reactions one user may have on a resource, up to 32.
    # perUser: 1
    ## How much of one reaction a user may give, up to 1000: claps, or stars.
    # maxAmount: 1
    ## How late a write that says when the user acted may arrive, such as 7d. By default writes may not say so.
    # lateWrites:
    ## Whether an owner may like their own resource.
    # selfLikes: true
    ## With true, end users and guests may like only resources that have an owner or a parent.
    # registered: false
    ## With private, end users see counts, but neither likers nor top lists.
    # likers: public
    ## Whether visitors with no login may like it.
    # guests: false
    ## Whether callers with no credentials may read its counts. The default is auth.publicReads.
    # publicReads:
    ## End users and guests may like only ids that start with one of these, such as [/blog/]. Up to 100.
    # idPrefixes: []
    ## What end users and guests may do: write, read, or none. With read, your backend writes for them, by its own rules.
    # endUsers: write
    ## New likes by one end user or guest in a UTC day. By default there is no limit.
    # perDay:
    ## How long after liking end users and guests may take a reaction back, such as 5m. By default there is no limit.
    # undoWithin:
    ## The orders that /v1/ranking has besides likes and score: any of hot, best, controversial and rating.
    # sorts: []
    ## With true, amounts are stars, and summaries have an average. It needs one reaction, and a maxAmount from 2 to 10.
    # rating: false
    ## Keeps each count in a column of your own table, in the same database server.
    # mirror:
      ## Such as article, or blog.article.
      # table:
      ## The column that holds the resource's id. The default is id.
      # idColumn:
      ## Such as total_like_count.
      # countColumn:
      ## A column for the score, if you want one.
      # scoreColumn:
      ## true also sets the rows of resources that Plaudit has never seen to zero.
      # zeroUnseen:
