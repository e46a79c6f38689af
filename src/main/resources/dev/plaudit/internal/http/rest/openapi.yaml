openapi: 3.1.0
info:
  title: Plaudit
  version: "1"
  license: { name: Apache-2.0, identifier: Apache-2.0 }
  description: |
    A **user** likes a **resource** (a `type` and an `id`) with one or more **reactions**. A resource may have an **owner**.

    - Ids are opaque and compared byte for byte. In a path, each is one percent-encoded segment. In a body, an integer
      may stand for its digits.
    - Every write is safe to repeat, also after a 503.
    - A body is JSON of at most 1 MiB, whatever its Content-Type. An unknown field or option is a 400.
    - Answers may gain fields. Ignore those you do not know.
    - Every answer has an `X-Request-Id`: yours, if you sent one.
    - While no key or JWT setting is configured, no request needs credentials.
servers:
  - url: http://127.0.0.1:8080
security:
  - bearer: []
tags:
  - { name: Likes, description: Liking and unliking }
  - { name: Resources, description: "Counts, likers and top lists" }
  - { name: Users, description: "Totals, history, profiles and guests" }
  - { name: Changes, description: Following and copying the data }
  - { name: Admin, description: Calls that need an API key or a key that may admin. They may work for some seconds. Only `plaudit dev --ephemeral` also has `POST /v1/admin/reset`. }
  - { name: Service, description: Probes and metrics }

paths:
  /v1/resources/{type}/{id}/likes/{user}:
    parameters:
      - $ref: "#/components/parameters/type"
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
    put:
      tags: [Likes]
      operationId: like
      summary: Like a resource
      description: >
        With no reaction, a new like takes the type's first and an existing one stays as it is. Another reaction replaces
        the old one and keeps `likedAt`. A token may like only as its own user, and with no `owner`.
      parameters:
        - $ref: "#/components/parameters/durable"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                reaction: { $ref: "#/components/schemas/Reaction" }
                owner: { $ref: "#/components/schemas/UserId", description: Recorded if the resource has none yet. }
                at: { $ref: "#/components/schemas/ActedAt" }
            example: { reaction: like }
      responses:
        "200":
          description: The resource as the like left it
          content: { application/json: { schema: { $ref: "#/components/schemas/Receipt" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      tags: [Likes]
      operationId: unlike
      summary: Take a like back
      parameters:
        - $ref: "#/components/parameters/at"
        - $ref: "#/components/parameters/durable"
      responses:
        "200":
          description: The resource as the unlike left it
          content: { application/json: { schema: { $ref: "#/components/schemas/Receipt" } } }
        default: { $ref: "#/components/responses/Problem" }
    get:
      tags: [Likes]
      operationId: liked
      summary: Ask whether a user likes a resource
      parameters:
        - $ref: "#/components/parameters/fresh"
      responses:
        "200":
          description: The resource, with `user` and `liked`
          content: { application/json: { schema: { $ref: "#/components/schemas/View" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/resources/{type}/{id}/likes/{user}/{reaction}:
    parameters:
      - $ref: "#/components/parameters/type"
      - $ref: "#/components/parameters/id"
      - $ref: "#/components/parameters/user"
      - { name: reaction, in: path, required: true, schema: { $ref: "#/components/schemas/Reaction" }, example: like }
    put:
      tags: [Likes]
      operationId: addReaction
      summary: Add a reaction, or set its amount
      description: >
        Amounts are absolute, so a repeat is safe. With `perUser: 1` it replaces the old reaction. One reaction too many,
        for the user or the resource, is a 409.
      parameters:
        - $ref: "#/components/parameters/durable"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                amount: { type: integer, minimum: 1, maximum: 1000, description: "Up to `maxAmount`. By default as it is, or 1." }
                owner: { $ref: "#/components/schemas/UserId", description: Recorded if the resource has none yet. }
                at: { $ref: "#/components/schemas/ActedAt" }
            example: { amount: 1 }
      responses:
        "200":
          description: The resource as the write left it
          content: { application/json: { schema: { $ref: "#/components/schemas/Receipt" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      tags: [Likes]
      operationId: removeReaction
      summary: Take one reaction away
      description: >
        The last one takes the like with it.
      parameters:
        - $ref: "#/components/parameters/at"
        - $ref: "#/components/parameters/durable"
      responses:
        "200":
          description: The resource as the write left it
          content: { application/json: { schema: { $ref: "#/components/schemas/Receipt" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/batch:
    post:
      tags: [Likes]
      operationId: batch
      summary: Make up to 1,000 changes
      description: >
        Ops on one resource apply in order. An op that fails does not fail the others. A token may only like and unlike
        as its own user, and each op counts against its rate limit.
      parameters:
        - $ref: "#/components/parameters/durable"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [ops]
              properties:
                ops: { type: array, maxItems: 1000, items: { $ref: "#/components/schemas/Op" } }
                source: { type: string, enum: [user, import], default: user, description: What the log says of them. }
            example:
              ops:
                - { op: like, type: article, id: "42", user: sample-user }
      responses:
        "200":
          description: One result for each op, in their order
          content: { application/json: { schema: { $ref: "#/components/schemas/Results" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/resources/{type}/{id}:
    patch:
      tags: [Resources]
      operationId: set
      summary: Set a resource's attributes
      description: >
        Changes those that the body names. A null clears one.
      parameters:
        - $ref: "#/components/parameters/type"
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/durable"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                owner: { type: [string, "null"], minLength: 1, maxLength: 128 }
                parent: { type: [string, "null"], minLength: 1, maxLength: 255, description: "Groups resources, as an article does its comments." }
                base: { type: [integer, "null"], minimum: 0, maximum: 999999999, description: "Likes from before, whose users are not known." }
                locked: { type: [boolean, "null"], description: Refuses new likes and reactions with a 409. Always durable. }
                scope: { type: [string, "null"], minLength: 1, maxLength: 128, description: Only end users whose token lists it reach the resource. Always durable. }
                trashed: { type: [boolean, "null"], description: "While true, the resource is deleted but can come back. Always durable." }
                createdAt: { type: [string, "null"], format: date-time, description: When it was posted. }
            example: { parent: "article:42" }
      responses:
        "200":
          description: The resource, with the attributes that are set
          content: { application/json: { schema: { $ref: "#/components/schemas/View" } } }
        default: { $ref: "#/components/responses/Problem" }
    get:
      tags: [Resources]
      operationId: summary
      summary: Read one resource
      description: A resource that nobody has liked has a count of 0.
      parameters:
        - $ref: "#/components/parameters/type"
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/viewer"
        - $ref: "#/components/parameters/fresh"
      responses:
        "200":
          description: The resource, with the attributes that are set and that the caller may see
          content: { application/json: { schema: { $ref: "#/components/schemas/View" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/resources/{type}:
    get:
      tags: [Resources]
      operationId: feed
      summary: Read up to 100 resources of one type
      parameters:
        - $ref: "#/components/parameters/type"
        - name: id
          in: query
          required: true
          description: Once for each resource.
          schema: { type: array, maxItems: 100, items: { $ref: "#/components/schemas/ResourceId" } }
          example: ["42", "43"]
        - $ref: "#/components/parameters/viewer"
        - $ref: "#/components/parameters/fresh"
      responses:
        "200":
          description: The resources, in the order asked
          content: { application/json: { schema: { $ref: "#/components/schemas/Feed" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/lookup:
    post:
      tags: [Resources]
      operationId: lookup
      summary: Read up to 100 resources of any types, with their first likers
      parameters:
        - $ref: "#/components/parameters/fresh"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [resources]
              properties:
                resources: { type: array, maxItems: 100, items: { $ref: "#/components/schemas/Resource" } }
                viewer: { $ref: "#/components/schemas/UserId" }
                likers:
                  type: object
                  additionalProperties: false
                  properties:
                    limit: { type: integer, minimum: 1, maximum: 100, default: 3 }
                    order: { $ref: "#/components/schemas/Order" }
                    among:
                      description: Only these users, such as the viewer's friends. Adds `likersCount`.
                      type: [array, "null"]
                      maxItems: 5000
                      items: { $ref: "#/components/schemas/UserId" }
            example:
              resources: [{ type: article, id: "42" }]
              viewer: sample-user
              likers: { limit: 3 }
      responses:
        "200":
          description: The resources, in the order asked
          content: { application/json: { schema: { $ref: "#/components/schemas/Feed" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/resources/{type}/{id}/likes:
    get:
      tags: [Resources]
      operationId: likers
      summary: List who likes a resource
      description: For an end user, the list is as if nobody had one of the type's `privateReactions`.
      parameters:
        - name: reaction
          in: query
          description: Only the likes that hold it. A page may then be short, or empty, while `next` is set. A private one is a 403 for end users.
          schema: { $ref: "#/components/schemas/Reaction" }
        - $ref: "#/components/parameters/type"
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/order"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/page"
        - $ref: "#/components/parameters/start"
        - $ref: "#/components/parameters/fresh"
      responses:
        "200":
          description: A page of likers
          content: { application/json: { schema: { $ref: "#/components/schemas/LikerPage" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/resources/{type}/{id}/owner:
    put:
      tags: [Resources]
      operationId: owner
      summary: Set or change a resource's owner
      description: Its likes move to the new owner's total.
      parameters:
        - $ref: "#/components/parameters/type"
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/durable"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [owner]
              properties:
                owner: { $ref: "#/components/schemas/UserId" }
            example: { owner: sample-author }
      responses:
        "200":
          description: The resource, with `owner`
          content: { application/json: { schema: { $ref: "#/components/schemas/View" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/resources/{type}/{id}/series:
    get:
      tags: [Resources]
      operationId: series
      summary: Count a resource's likes by the hour or the day
      description: Counts standing likes by `likedAt`, in at most 1,000 steps.
      parameters:
        - $ref: "#/components/parameters/type"
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/step"
        - $ref: "#/components/parameters/waitForFold"
      responses:
        "200":
          description: Every step, zeros included
          content: { application/json: { schema: { $ref: "#/components/schemas/Series" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/ranking/{type}:
    get:
      tags: [Resources]
      operationId: ranking
      summary: Rank the resources of a parent, an owner or a whole type
      description: >
        Ties go by id, and resources with no likes are included. A walk may miss or repeat one whose rank changes. Those
        that are trashed, or that the caller may not reach, are left out, so a page may be short or empty while `next` is set.
      parameters:
        - $ref: "#/components/parameters/type"
        - name: parent
          in: query
          description: Not with `owner`. With neither, the ranking covers the type.
          schema: { $ref: "#/components/schemas/ResourceId" }
        - name: owner
          in: query
          description: Not with `parent`.
          schema: { $ref: "#/components/schemas/UserId" }
        - name: by
          in: query
          description: >
            The default is `likes`, or `score` on a type with a negative weight. Each of the last four needs the type's
            `sorts` to list it.
          schema: { type: string, enum: [likes, score, hot, best, controversial, rating] }
        - name: createdAfter
          in: query
          description: Only resources with a later `createdAt`.
          schema: { $ref: "#/components/schemas/Time" }
        - $ref: "#/components/parameters/viewer"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/fresh"
      responses:
        "200":
          description: A page of summaries, highest first
          content: { application/json: { schema: { $ref: "#/components/schemas/RankingPage" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/top/{type}:
    get:
      tags: [Resources]
      operationId: top
      summary: List the most liked resources of a type
      description: Counts standing likes by `likedAt`. Ties go by id. Resources that are trashed, or that the caller may not reach, are left out.
      parameters:
        - $ref: "#/components/parameters/type"
        - $ref: "#/components/parameters/window"
        - $ref: "#/components/parameters/by"
        - $ref: "#/components/parameters/byReaction"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/waitForFold"
      responses:
        "200":
          description: The most liked first
          content: { application/json: { schema: { $ref: "#/components/schemas/Ranking" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/top/{type}/owners:
    get:
      tags: [Users]
      operationId: topOwners
      summary: List the users whose resources of a type are the most liked
      description: Sums over what each user owns, in any scope, and leaves out what is trashed. Ties go by id.
      parameters:
        - $ref: "#/components/parameters/type"
        - $ref: "#/components/parameters/window"
        - $ref: "#/components/parameters/by"
        - $ref: "#/components/parameters/byReaction"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/waitForFold"
      responses:
        "200":
          description: The most liked first
          content: { application/json: { schema: { $ref: "#/components/schemas/OwnerRanking" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/types/{type}:
    get:
      tags: [Resources]
      operationId: type
      summary: Read how a type is set up
      description: Anyone may read a declared type.
      security: [{}, { bearer: [] }]
      parameters:
        - $ref: "#/components/parameters/type"
      responses:
        "200":
          description: The type's settings
          content: { application/json: { schema: { $ref: "#/components/schemas/TypeSettings" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/users/{user}:
    get:
      tags: [Users]
      operationId: user
      summary: Read a user's totals
      parameters:
        - $ref: "#/components/parameters/user"
        - $ref: "#/components/parameters/onlyTypes"
        - $ref: "#/components/parameters/fresh"
      responses:
        "200":
          description: Likes given and received
          content: { application/json: { schema: { $ref: "#/components/schemas/Totals" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/users/{user}/likes:
    get:
      tags: [Users]
      operationId: history
      summary: List what a user likes
      parameters:
        - $ref: "#/components/parameters/user"
        - $ref: "#/components/parameters/onlyType"
        - name: reaction
          in: query
          description: Only likes that hold this reaction. A page may then be short while `next` is set. Not with `page`.
          schema: { type: string }
        - $ref: "#/components/parameters/order"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/page"
        - $ref: "#/components/parameters/start"
        - $ref: "#/components/parameters/fresh"
      responses:
        "200":
          description: A page of likes
          content: { application/json: { schema: { $ref: "#/components/schemas/HistoryPage" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/users/{user}/received:
    get:
      tags: [Users]
      operationId: received
      summary: List a user's resources by their latest like
      description: >
        The resources, their order, `likers` and `new` go by the standing likes whose score is above 0. Resources that are
        trashed, or that the caller may not reach, are left out, so a page may be short or empty while `next` is set.
      parameters:
        - $ref: "#/components/parameters/user"
        - $ref: "#/components/parameters/onlyTypes"
        - name: since
          in: query
          description: Adds `new` to each item.
          schema: { $ref: "#/components/schemas/Time" }
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/fresh"
      responses:
        "200":
          description: A page of summaries with their newest likers
          content: { application/json: { schema: { $ref: "#/components/schemas/ReceivedPage" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/users/{user}/series:
    get:
      tags: [Users]
      operationId: userSeries
      summary: Count the likes that a user has received, by the hour or the day
      description: Counts standing likes by `likedAt`, in at most 1,000 steps.
      parameters:
        - $ref: "#/components/parameters/user"
        - $ref: "#/components/parameters/onlyTypes"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/step"
        - $ref: "#/components/parameters/waitForFold"
      responses:
        "200":
          description: Every step, zeros included
          content: { application/json: { schema: { $ref: "#/components/schemas/Series" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/users/{user}/profile:
    put:
      tags: [Users]
      operationId: profile
      summary: Set the name and picture shown with a user's likes
      parameters:
        - $ref: "#/components/parameters/user"
        - $ref: "#/components/parameters/durable"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Profile" }
            example: { name: Sample User }
      responses:
        "200":
          description: The profile
          content: { application/json: { schema: { $ref: "#/components/schemas/Profile" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/guests:
    post:
      tags: [Users]
      operationId: guests
      summary: Make a guest, for a site with no logins
      description: >
        Open to anyone once a type has `guests`. Limited per client address. With a `secret` and `ops`, one request saves a
        new guest's like, and the caller can get that guest again if it never sees the answer.
      security: [{}, { bearer: [] }]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                secret:
                  description: Random text that the caller keeps. The same secret gives the same guest.
                  type: string
                  minLength: 32
                  maxLength: 128
                ops:
                  description: Likes and reactions of the guest, as in a batch but with no `user`.
                  type: [array, "null"]
                  maxItems: 32
                  items: { type: object, additionalProperties: true }
            example: {}
      responses:
        "200":
          description: A new random user and its token
          content: { application/json: { schema: { $ref: "#/components/schemas/Guest" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/key:
    get:
      tags: [Service]
      operationId: key
      summary: Read what the caller's key may do
      responses:
        "200":
          description: The key, without its secret
          content: { application/json: { schema: { $ref: "#/components/schemas/Key" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/events:
    get:
      tags: [Changes]
      operationId: events
      summary: Follow the log of changes
      description: >
        The log holds what MySQL holds, in order for each resource. A cursor never skips a change. One that the log no
        longer covers gets a 410.
      parameters:
        - name: after
          in: query
          description: >
            The `next` of an earlier answer, or `now`, which is past every acknowledged change, or a 503 while the flush is
            too slow for that. Without it, the log is read from its start.
          schema: { type: string }
        - name: limit
          in: query
          schema: { type: integer, minimum: 1, maximum: 1000, default: 100 }
        - name: wait
          in: query
          description: Seconds to wait for a change if there is none yet.
          schema: { type: integer, minimum: 0, maximum: 30, default: 0 }
        - $ref: "#/components/parameters/onlyType"
        - name: id
          in: query
          description: Only resources with this id.
          schema: { $ref: "#/components/schemas/ResourceId" }
        - $ref: "#/components/parameters/onlyUser"
        - name: owner
          in: query
          description: Only changes after which this was the resource's owner.
          schema: { type: string }
        - name: order
          in: query
          description: "`newest` starts at the end and walks back until `next` is null. It takes no `wait`."
          schema: { type: string, enum: [oldest, newest], default: oldest }
        - $ref: "#/components/parameters/fresh"
      responses:
        "200":
          description: Changes, and where to go on from
          content: { application/json: { schema: { $ref: "#/components/schemas/Log" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/export:
    get:
      tags: [Changes]
      operationId: export
      summary: List all likes, owners and profiles
      parameters:
        - $ref: "#/components/parameters/onlyType"
        - $ref: "#/components/parameters/onlyUser"
        - $ref: "#/components/parameters/cursor"
        - name: limit
          in: query
          schema: { type: integer, minimum: 1, maximum: 5000, default: 1000 }
        - $ref: "#/components/parameters/fresh"
      responses:
        "200":
          description: A page of lines
          content: { application/json: { schema: { $ref: "#/components/schemas/ExportPage" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/live:
    get:
      tags: [Changes]
      operationId: live
      summary: Open a WebSocket for live counts
      description: Its frames are described in `docs/live.md`. A browser sends its token in the first frame.
      security: [{}, { bearer: [] }]
      responses:
        "101": { description: The socket is open }
        default: { $ref: "#/components/responses/Problem" }

  /v1/admin/resources/{type}/{id}:
    delete:
      tags: [Admin]
      operationId: remove
      summary: Remove a resource's likes and attributes, or one reaction
      parameters:
        - $ref: "#/components/parameters/type"
        - $ref: "#/components/parameters/id"
        - name: reaction
          in: query
          description: Takes only this reaction from everyone. `removed` then counts the users who had it.
          schema: { type: string }
        - $ref: "#/components/parameters/durable"
      responses:
        "200":
          description: Repeat the call until it is `done`
          content: { application/json: { schema: { $ref: "#/components/schemas/Removed" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/admin/users/{user}:
    delete:
      tags: [Admin]
      operationId: erase
      summary: Erase a user
      description: Removes their likes, profile and ownership. Their id becomes null in the log.
      parameters:
        - $ref: "#/components/parameters/user"
        - $ref: "#/components/parameters/durable"
      responses:
        "200":
          description: Repeat the call until it is `done`
          content: { application/json: { schema: { $ref: "#/components/schemas/Removed" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/admin/users/{user}/merge:
    post:
      tags: [Admin]
      operationId: merge
      summary: Move a user's likes and ownership to another
      description: Where both like a resource, the target's like stays and is not counted as moved. A blocked target is a 403.
      parameters:
        - $ref: "#/components/parameters/user"
        - $ref: "#/components/parameters/durable"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [into]
              properties:
                into: { $ref: "#/components/schemas/UserId" }
            example: { into: sample-account }
      responses:
        "200":
          description: Repeat the call until it is `done`
          content: { application/json: { schema: { $ref: "#/components/schemas/Moved" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/admin/resources/{type}/{id}/merge:
    post:
      tags: [Admin]
      operationId: mergeResource
      summary: Move a resource's likes and attributes to another id
      description: >
        A user who likes both keeps the target's like. The bases add up, and the target takes each other attribute that it
        lacks, but for `locked` and `trashed`. Until the call is `done`, writes to the source get 503. If the target is itself
        being merged, the call may get 409 `conflict`.
      parameters:
        - $ref: "#/components/parameters/type"
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/durable"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [into]
              properties:
                into: { $ref: "#/components/schemas/ResourceId" }
            example: { into: "43" }
      responses:
        "200":
          description: Repeat the call until it is `done`
          content: { application/json: { schema: { $ref: "#/components/schemas/Moved" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/admin/users/{user}/block:
    put:
      tags: [Admin]
      operationId: block
      summary: Block a user
      description: >
        Their new likes and reactions get a 403 from every caller. A block outlives an erasure.
      parameters:
        - $ref: "#/components/parameters/user"
        - $ref: "#/components/parameters/durable"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                hide: { type: boolean, default: false, description: "Takes their likes out of every count, list and total." }
            example: { hide: true }
      responses:
        "200":
          description: Repeat the call until it is `done`
          content: { application/json: { schema: { $ref: "#/components/schemas/Hidden" } } }
        default: { $ref: "#/components/responses/Problem" }
    delete:
      tags: [Admin]
      operationId: unblock
      summary: Lift a block
      description: >
        Hidden likes come back with their reactions and times.
      parameters:
        - $ref: "#/components/parameters/user"
        - $ref: "#/components/parameters/durable"
      responses:
        "200":
          description: Repeat the call until it is `done`
          content: { application/json: { schema: { $ref: "#/components/schemas/Restored" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/admin/blocks:
    get:
      tags: [Admin]
      operationId: blocks
      summary: List the blocked users
      parameters:
        - name: user
          in: query
          description: Only the blocks of these users, who are then always named.
          schema: { type: array, maxItems: 100, items: { type: string } }
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: A page of blocks, the newest first
          content: { application/json: { schema: { $ref: "#/components/schemas/BlockPage" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/admin/users/{user}/affinity:
    get:
      tags: [Admin]
      operationId: affinity
      summary: Show whose work a user's newest 1,000 likes went to
      parameters:
        - $ref: "#/components/parameters/user"
        - $ref: "#/components/parameters/onlyTypes"
      responses:
        "200":
          description: Up to 20 owners, the most liked first
          content: { application/json: { schema: { $ref: "#/components/schemas/Affinity" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/admin/moderation:
    post:
      tags: [Admin]
      operationId: moderation
      summary: Take in an export's hidden likes and blocks
      description: >
        `plaudit import` calls this. It hides no like that is shown.
      parameters:
        - $ref: "#/components/parameters/durable"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                hidden: { type: [array, "null"], maxItems: 1000, items: { $ref: "#/components/schemas/HiddenLike" } }
                blocks: { type: [array, "null"], maxItems: 1000, items: { $ref: "#/components/schemas/Block" } }
            example: { blocks: [] }
      responses:
        "200":
          description: MySQL holds them
          content: { application/json: { schema: { $ref: "#/components/schemas/Imported" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/admin/webhooks/{name}/seek:
    post:
      tags: [Admin]
      operationId: seekWebhook
      summary: Make a webhook replay or skip changes
      description: >
        The next delivery starts after the cursor, with a new `webhook-id`, and waits for no retry's pause. A cursor that the log no
        longer covers gets a 410.
      parameters:
        - { name: name, in: path, required: true, description: As in the settings., schema: { $ref: "#/components/schemas/Name" }, example: notify }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [after]
              properties:
                after: { type: string, description: "`now`, or a cursor from `/v1/events` or `/v1/status`." }
            example: { after: now }
      responses:
        "200":
          description: It has been moved
          content: { application/json: { schema: { $ref: "#/components/schemas/Sought" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/admin/warm:
    post:
      tags: [Admin]
      operationId: warm
      summary: Load resources into Redis ahead of a rush
      requestBody:
        required: true
        content:
          application/json:
            schema:
              description: Either `resources` or `top`.
              type: object
              additionalProperties: false
              minProperties: 1
              maxProperties: 1
              properties:
                resources: { type: [array, "null"], maxItems: 1000, items: { $ref: "#/components/schemas/Resource" } }
                top: { type: integer, minimum: 0, maximum: 10000, description: So many of the most liked. }
            example: { top: 100 }
      responses:
        "200":
          description: How many were loaded
          content: { application/json: { schema: { $ref: "#/components/schemas/Warmed" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/admin/verify:
    post:
      tags: [Admin]
      operationId: verify
      summary: Compare rows, counts, totals and the cache
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                cursor: { type: [string, "null"], description: The `next` of the previous answer. }
                repair: { type: boolean, default: false }
            example: { repair: false }
      responses:
        "200":
          description: Repeat the call with `next` until that is null
          content: { application/json: { schema: { $ref: "#/components/schemas/Verified" } } }
        default: { $ref: "#/components/responses/Problem" }

  /v1/status:
    get:
      tags: [Service]
      operationId: status
      summary: Read the state of the stores and the backlog
      responses:
        "200":
          description: The state, as this node sees it
          content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
        default: { $ref: "#/components/responses/Problem" }

  /health/live:
    get:
      tags: [Service]
      operationId: isLive
      summary: Ask whether the process answers
      security: []
      responses:
        "200":
          description: It does
          content: { application/json: { schema: { $ref: "#/components/schemas/Health" } } }
        default: { $ref: "#/components/responses/Problem" }

  /health/ready:
    get:
      tags: [Service]
      operationId: isReady
      summary: Ask whether the node should get traffic
      description: A 503 while Redis is out of reach or the node is stopping. A MySQL outage shows only in the body.
      security: []
      responses:
        "200":
          description: It should
          content: { application/json: { schema: { $ref: "#/components/schemas/Health" } } }
        default: { $ref: "#/components/responses/Problem" }

  /metrics:
    get:
      tags: [Service]
      operationId: metrics
      summary: Read this node's metrics
      responses:
        "200":
          description: Prometheus's text format
          content: { text/plain: { schema: { type: string } } }
        default: { $ref: "#/components/responses/Problem" }

  /openapi.json:
    get:
      tags: [Service]
      operationId: openapi
      summary: Read this description
      security: []
      responses:
        "200":
          description: OpenAPI 3.1
          content: { application/json: { schema: { type: object, additionalProperties: true } } }
        default: { $ref: "#/components/responses/Problem" }

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: |
        An API key, a read key, a named key, an end user's JWT or a guest's token. `docs/rights.md` says what each may do.
        A named key with `types` gets 403 for any other type, and answers that span types hold only its own.

  parameters:
    type: { name: type, in: path, required: true, schema: { $ref: "#/components/schemas/Name" }, example: article }
    id: { name: id, in: path, required: true, schema: { $ref: "#/components/schemas/ResourceId" }, example: "42" }
    user: { name: user, in: path, required: true, schema: { $ref: "#/components/schemas/UserId" }, example: sample-user }
    viewer:
      name: viewer
      in: query
      description: Adds whether this user likes it.
      schema: { $ref: "#/components/schemas/UserId" }
    from:
      name: from
      in: query
      required: true
      description: Rounded down to a step. Hours reach back 31 days.
      schema: { type: string, format: date-time }
      example: "2026-01-01T00:00:00Z"
    to:
      name: to
      in: query
      description: The last step is the last that starts before this time, which is now by default.
      schema: { type: string, format: date-time }
      example: "2026-01-08T00:00:00Z"
    step:
      name: step
      in: query
      description: Days are those of UTC.
      schema: { type: string, enum: [hour, day], default: day }
    by:
      name: by
      in: query
      description: The default is `likes`, or `score` on a type with a negative weight.
      schema: { type: string, enum: [likes, score] }
    byReaction:
      name: reaction
      in: query
      description: Ranks by the likes that hold this listed reaction, which `likes` then counts. Not with `by`.
      schema: { type: string }
    window:
      name: window
      in: query
      description: Its start is rounded down to the hour, and for `30d` to a UTC midnight.
      schema: { type: string, enum: [1h, 24h, 7d, 30d, all], default: 24h }
    waitForFold:
      name: fresh
      in: query
      description: With true, wait up to 4 seconds for every change acknowledged before. Otherwise the answer may be 10 seconds old.
      schema: { type: boolean, default: false }
    onlyTypes:
      name: type
      in: query
      description: Only these types.
      schema: { type: array, maxItems: 100, items: { type: string } }
    onlyType:
      name: type
      in: query
      description: Only resources of this type.
      schema: { $ref: "#/components/schemas/Name" }
    onlyUser:
      name: user
      in: query
      description: Only this user.
      schema: { $ref: "#/components/schemas/UserId" }
    at: { name: at, in: query, schema: { $ref: "#/components/schemas/ActedAt" } }
    durable:
      name: durable
      in: query
      description: Answer only when MySQL holds the result. Admin calls always do.
      schema: { type: boolean, default: false }
    fresh:
      name: fresh
      in: query
      description: With false, do not wait for the latest changes, and let a Redis replica answer.
      schema: { type: boolean, default: true }
    order: { name: order, in: query, schema: { $ref: "#/components/schemas/Order" } }
    limit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 20 } }
    cursor:
      name: cursor
      in: query
      description: The `next` of the previous page.
      schema: { type: string }
    start:
      name: start
      in: query
      description: Begins with the newest like before this time, or with `order=oldest` the oldest from it on. Not with `page`.
      schema: { type: string, format: date-time }
    page:
      name: page
      in: query
      description: In place of a cursor, within the first 10,000 items.
      schema: { type: integer, minimum: 1 }

  responses:
    Problem:
      description: A refusal, as RFC 9457 describes it
      headers:
        Retry-After:
          description: With a 429 or a 503, the seconds to wait.
          schema: { type: integer }
        X-Request-Id:
          description: Finds the request in the service's log.
          schema: { type: string }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }

  schemas:
    Name:
      description: A type.
      type: string
      pattern: ^[a-z0-9][a-z0-9_-]{0,31}$
      examples: [article]
    Reaction:
      description: >
        1 to 64 bytes of UTF-8, under the rules for ids. Spellings that differ only by U+FE0F are one reaction.
      type: string
      minLength: 1
      maxLength: 64
      examples: [like, "+1", 🎉]
    Chosen:
      description: A user's reactions with their amounts, earliest first. On types with `perUser` or `maxAmount` above 1.
      type: object
      additionalProperties: { type: integer, minimum: 1, maximum: 1000 }
      examples: [{ tada: 1, eyes: 1 }]
    Base:
      description: Likes from before, whose users are not known. Part of `score`, and not of `count`.
      type: integer
      format: int64
      minimum: 0
    ResourceId:
      description: 1 to 255 bytes of UTF-8, with no control characters, and not `.` or `..`.
      type: string
      minLength: 1
      maxLength: 255
    UserId:
      description: 1 to 128 bytes of UTF-8, with no control characters, and not `.` or `..`.
      type: string
      minLength: 1
      maxLength: 128
    Scope:
      description: Who may reach a resource, such as a private group's id. Under the rules for a user's id. Shown only to keys.
      type: string
      minLength: 1
      maxLength: 128
    Time:
      description: UTC, with six decimals.
      type: string
      format: date-time
      examples: ["2026-01-02T03:04:05.000000Z"]
    ActedAt:
      description: >
        When the user acted, on a type with `lateWrites`. A write that is older than the user's newest on this resource
        changes nothing, and is answered with `superseded`.
      type: string
      format: date-time
    Version:
      description: Grows with each change of a resource, may grow without one, and never goes back. Below 2^53.
      type: integer
      format: int64
    Count: { type: integer, format: int64, minimum: 0 }
    Order: { type: string, enum: [newest, oldest], default: newest }
    Fresh:
      description: Whether the answer holds every change that was acknowledged before the request.
      type: boolean
    Next:
      description: The cursor of the next page, or null when nothing follows.
      type: [string, "null"]
    Done:
      description: Whether nothing is left, and MySQL holds the result.
      type: boolean
    RedisState: { type: string, enum: [up, busy, refusing, full, down] }
    MySqlState: { type: string, enum: [up, busy, refusing, unwritable, behind, down] }

    Resource:
      type: object
      additionalProperties: false
      required: [type, id]
      properties:
        type: { $ref: "#/components/schemas/Name" }
        id: { $ref: "#/components/schemas/ResourceId" }

    Op:
      description: |
        | `op` | Needs | May have |
        |---|---|---|
        | `like` | `type`, `id`, `user` | `reaction`, `owner`, `likedAt`, `at` |
        | `unlike` | `type`, `id`, `user` | `at` |
        | `addReaction` | `type`, `id`, `user`, `reaction` | `amount`, `owner`, `likedAt`, `at` |
        | `removeReaction` | `type`, `id`, `user`, `reaction` | `at` |
        | `set` | `type`, `id` | `owner`, `parent`, `base`, `locked`, `scope`, `trashed`, `createdAt` |
        | `owner` | `type`, `id`, `owner` | |
        | `disown` | `type`, `id` | |
        | `profile` | `user`, `name` | `avatarUrl` |
      type: object
      additionalProperties: false
      required: [op]
      properties:
        op: { type: string, enum: [like, unlike, addReaction, removeReaction, set, owner, disown, profile] }
        type: { $ref: "#/components/schemas/Name" }
        id: { $ref: "#/components/schemas/ResourceId" }
        user: { $ref: "#/components/schemas/UserId" }
        reaction: { $ref: "#/components/schemas/Reaction" }
        owner: { type: [string, "null"], minLength: 1, maxLength: 128 }
        parent: { type: [string, "null"], minLength: 1, maxLength: 255, description: "Groups resources, as an article does its comments." }
        base: { type: [integer, "null"], minimum: 0, maximum: 999999999, description: "Likes from before, whose users are not known." }
        locked: { type: [boolean, "null"], description: Refuses new likes and reactions with a 409. Always durable. }
        scope: { type: [string, "null"], minLength: 1, maxLength: 128, description: Only end users whose token lists it reach the resource. Always durable. }
        trashed: { type: [boolean, "null"], description: "While true, the resource is deleted but can come back. Always durable." }
        createdAt: { type: [string, "null"], format: date-time, description: When it was posted. }
        amount: { type: integer, minimum: 1, maximum: 1000 }
        at: { $ref: "#/components/schemas/ActedAt" }
        likedAt: { type: string, format: date-time, description: Backdates a new like. Not in the future. }
        name: { type: string }
        avatarUrl: { type: string }

    Summary:
      type: object
      required: [type, id, count, reactions, version, score]
      properties:
        type: { $ref: "#/components/schemas/Name" }
        id: { $ref: "#/components/schemas/ResourceId" }
        count: { $ref: "#/components/schemas/Count", description: How many users like it. }
        reactions:
          description: How many users chose each reaction, with no zeros. The listed ones come first, and then the others in the order of their first standing use.
          type: object
          additionalProperties: { type: integer, format: int64, minimum: 1 }
          examples: [{ like: 2, love: 1 }]
        version: { $ref: "#/components/schemas/Version" }
        score: { type: integer, format: int64, description: "`base` plus the sum of weight × amount." }
        amounts:
          description: The sum of each reaction's amounts. On types with `maxAmount` above 1.
          type: object
          additionalProperties: { type: integer, format: int64, minimum: 1 }
        average: { type: [number, "null"], description: "On a type with `rating`, the mean of the amounts. Null with no ratings." }
        base: { $ref: "#/components/schemas/Base" }
        locked: { type: boolean, description: Present while new likes and reactions are refused. }
        trashed: { type: boolean, description: "Present while it is deleted, when only keys read it." }
        createdAt: { $ref: "#/components/schemas/Time", description: "When it was posted, if that is set." }
        chosen: { $ref: "#/components/schemas/Chosen" }
        liked: { type: boolean, description: Present where a user or viewer was named. }
        reaction: { $ref: "#/components/schemas/Reaction", description: Present if `liked` is true. }
        likedAt: { $ref: "#/components/schemas/Time", description: Present if `liked` is true. }

    Receipt:
      allOf:
        - $ref: "#/components/schemas/Summary"
        - type: object
          required: [user, liked, changed]
          properties:
            user: { $ref: "#/components/schemas/UserId" }
            changed: { type: boolean, description: False for a repeat. }
            superseded: { type: boolean, description: Present if the user had acted after `at`. }
            remainingToday: { type: integer, minimum: 0, description: "For an end user on a type with `perDay`, the new likes that are left in this UTC day." }

    View:
      allOf:
        - $ref: "#/components/schemas/Summary"
        - type: object
          properties:
            user: { $ref: "#/components/schemas/UserId" }
            owner: { $ref: "#/components/schemas/UserId", description: Shown to callers who may list the type's likers. }
            parent: { $ref: "#/components/schemas/ResourceId", description: Shown to callers who may list the type's likers. }
            scope: { $ref: "#/components/schemas/Scope" }
            fresh: { $ref: "#/components/schemas/Fresh" }

    Item:
      description: >
        A resource's summary. One that the caller may not reach, because of its scope or because it is trashed, has only
        `type`, `id` and `error`.
      type: object
      required: [type, id]
      properties:
        type: { $ref: "#/components/schemas/Name" }
        id: { $ref: "#/components/schemas/ResourceId" }
        error: { $ref: "#/components/schemas/Problem" }
        count: { $ref: "#/components/schemas/Count" }
        reactions: { type: object, additionalProperties: { type: integer, format: int64, minimum: 1 } }
        version: { $ref: "#/components/schemas/Version" }
        score: { type: integer, format: int64 }
        amounts: { type: object, additionalProperties: { type: integer, format: int64, minimum: 1 } }
        average: { type: [number, "null"] }
        base: { $ref: "#/components/schemas/Base" }
        locked: { type: boolean }
        trashed: { type: boolean }
        createdAt: { $ref: "#/components/schemas/Time" }
        liked: { type: boolean }
        reaction: { $ref: "#/components/schemas/Reaction" }
        likedAt: { $ref: "#/components/schemas/Time" }
        chosen: { $ref: "#/components/schemas/Chosen" }
        likers: { type: array, items: { $ref: "#/components/schemas/Liker" } }
        likersCount: { $ref: "#/components/schemas/Count", description: How many of `among` like it. }

    Feed:
      type: object
      required: [items, fresh]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/Item" } }
        fresh: { $ref: "#/components/schemas/Fresh" }

    Results:
      type: object
      required: [results]
      properties:
        results: { type: array, items: { $ref: "#/components/schemas/OpResult" } }

    OpResult:
      description: >
        An op that failed has only `error`. Any other has what its own route answers: a `Receipt` for a like or a reaction,
        a `View` for `set`, `owner` and `disown`, and a `Profile`.
      type: object
      properties:
        error: { $ref: "#/components/schemas/Problem" }
        type: { $ref: "#/components/schemas/Name" }
        id: { $ref: "#/components/schemas/ResourceId" }
        count: { $ref: "#/components/schemas/Count" }
        reactions: { type: object, additionalProperties: { type: integer, format: int64 } }
        version: { $ref: "#/components/schemas/Version" }
        score: { type: integer, format: int64 }
        amounts: { type: object, additionalProperties: { type: integer, format: int64 } }
        average: { type: [number, "null"] }
        base: { $ref: "#/components/schemas/Base" }
        locked: { type: boolean }
        scope: { $ref: "#/components/schemas/Scope" }
        trashed: { type: boolean }
        createdAt: { $ref: "#/components/schemas/Time" }
        user: { $ref: "#/components/schemas/UserId" }
        liked: { type: boolean }
        reaction: { $ref: "#/components/schemas/Reaction" }
        likedAt: { $ref: "#/components/schemas/Time" }
        chosen: { $ref: "#/components/schemas/Chosen" }
        changed: { type: boolean }
        superseded: { type: boolean }
        remainingToday: { type: integer, minimum: 0 }
        owner: { $ref: "#/components/schemas/UserId" }
        parent: { $ref: "#/components/schemas/ResourceId" }
        name: { type: string }
        avatarUrl: { type: string }

    Profile:
      type: object
      required: [name]
      properties:
        name: { type: string, minLength: 1, maxLength: 255, description: At most 255 bytes of UTF-8. }
        avatarUrl: { type: string, maxLength: 2048, description: An http or https URL. }

    Liker:
      type: object
      required: [user, reaction, likedAt]
      properties:
        user: { $ref: "#/components/schemas/UserId" }
        reaction: { $ref: "#/components/schemas/Reaction" }
        likedAt: { $ref: "#/components/schemas/Time" }
        chosen: { $ref: "#/components/schemas/Chosen" }
        profile: { $ref: "#/components/schemas/Profile" }

    LikerPage:
      type: object
      required: [items, next, fresh]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/Liker" } }
        next: { $ref: "#/components/schemas/Next" }
        fresh: { $ref: "#/components/schemas/Fresh" }

    HistoryPage:
      type: object
      required: [items, next, fresh]
      properties:
        items:
          type: array
          items:
            type: object
            required: [type, id, reaction, likedAt]
            properties:
              type: { $ref: "#/components/schemas/Name" }
              id: { $ref: "#/components/schemas/ResourceId" }
              reaction: { $ref: "#/components/schemas/Reaction" }
              likedAt: { $ref: "#/components/schemas/Time" }
              chosen: { $ref: "#/components/schemas/Chosen" }
        next: { $ref: "#/components/schemas/Next" }
        fresh: { $ref: "#/components/schemas/Fresh" }

    Totals:
      type: object
      required: [user, given, received, score, fresh]
      properties:
        user: { $ref: "#/components/schemas/UserId" }
        given: { $ref: "#/components/schemas/Count" }
        received: { $ref: "#/components/schemas/Count", description: Likes of all that the user owns. }
        blocked: { type: boolean, description: Present for keys while the user is blocked. }
        score: { type: integer, format: int64, description: "Karma: the sum of the scores of all that the user owns." }
        profile: { $ref: "#/components/schemas/Profile" }
        fresh: { $ref: "#/components/schemas/Fresh" }

    RankingPage:
      type: object
      required: [items, next, fresh]
      properties:
        items:
          type: array
          items:
            allOf:
              - $ref: "#/components/schemas/Summary"
              - type: object
                properties:
                  sortValue: { type: number, description: "What it is ranked by, if `by` is one of the type's `sorts`." }
        next: { $ref: "#/components/schemas/Next" }
        fresh: { $ref: "#/components/schemas/Fresh" }

    ReceivedPage:
      type: object
      required: [items, next, fresh]
      properties:
        items:
          type: array
          items:
            allOf:
              - $ref: "#/components/schemas/Summary"
              - type: object
                required: [likers]
                properties:
                  likers: { type: array, items: { $ref: "#/components/schemas/Liker" }, description: The newest three. }
                  new: { type: integer, maximum: 100, description: "The standing likes with a score above 0 after `since`, up to 100." }
        next: { $ref: "#/components/schemas/Next" }
        fresh: { $ref: "#/components/schemas/Fresh" }

    Series:
      type: object
      required: [items, fresh]
      properties:
        items:
          type: array
          items:
            type: object
            required: [start, likes, score]
            properties:
              start: { $ref: "#/components/schemas/Time" }
              likes: { $ref: "#/components/schemas/Count" }
              score: { type: integer, format: int64, description: "Of those likes, so without `base`." }
        fresh: { type: boolean, description: "False while the counts are catching up, as after an upgrade." }

    OwnerRanking:
      type: object
      required: [items, since, fresh]
      properties:
        since: { type: [string, "null"], format: date-time, description: Where the window starts. Null for `all`. }
        fresh: { type: boolean, description: "False while the list is catching up, as when it is first asked for." }
        items:
          type: array
          items:
            type: object
            required: [user, likes, score]
            properties:
              user: { $ref: "#/components/schemas/UserId" }
              likes: { $ref: "#/components/schemas/Count" }
              score: { type: integer, format: int64 }
              profile: { $ref: "#/components/schemas/Profile" }

    Ranking:
      type: object
      required: [items, since, fresh]
      properties:
        since: { type: [string, "null"], format: date-time, description: Where the window starts. Null for `all`. }
        fresh: { type: boolean, description: "False while the list is catching up, as after a change of weights." }
        items:
          type: array
          items:
            type: object
            required: [type, id, likes, score]
            properties:
              type: { $ref: "#/components/schemas/Name" }
              id: { $ref: "#/components/schemas/ResourceId" }
              likes: { $ref: "#/components/schemas/Count" }
              score: { type: integer, format: int64, description: Of all its likes in the window. For `all` it includes `base`. }

    TypeSettings:
      type: object
      required: [type, reactions, likers, guests]
      properties:
        type: { $ref: "#/components/schemas/Name" }
        reactions: { type: array, items: { $ref: "#/components/schemas/Reaction" }, description: A plain like takes the first. }
        likers: { type: string, enum: [public, private] }
        guests: { type: boolean }
        weights: { type: object, additionalProperties: { type: integer }, description: Any other reaction weighs 1. }
        perUser: { type: integer }
        maxAmount: { type: integer }
        anyReaction: { type: boolean }
        lateWrites: { type: boolean, description: Whether writes may carry `at`. }
        rating: { type: boolean, description: Whether amounts are stars. }
        privateReactions: { type: array, items: { $ref: "#/components/schemas/Reaction" }, description: End users never see who chose these. }

    Guest:
      type: object
      required: [user, token]
      properties:
        user: { $ref: "#/components/schemas/UserId" }
        token: { type: string }
        results:
          description: For each of `ops`, what a batch answers.
          type: array
          items: { $ref: "#/components/schemas/OpResult" }

    Key:
      type: object
      required: [name, may, types]
      properties:
        name: { type: string }
        may: { type: array, items: { type: string, enum: [read, write, admin, metrics] } }
        types: { type: [array, "null"], items: { $ref: "#/components/schemas/Name" }, description: Null for all. }

    Change:
      type: object
      required: [eventId, op, source, type, id, user, reaction, owner, likedAt, at, count, version]
      properties:
        eventId: { type: string, description: Never used twice. }
        op: { type: string, enum: [like, unlike, react, owner] }
        source: { type: string, enum: [user, import, admin] }
        type: { $ref: "#/components/schemas/Name" }
        id: { $ref: "#/components/schemas/ResourceId" }
        user: { type: [string, "null"], description: "Null for a change of owner, and once the user is erased." }
        reaction: { type: [string, "null"], description: "For an unlike, the one that was removed." }
        owner: { type: [string, "null"] }
        likedAt: { type: [string, "null"], format: date-time }
        at: { $ref: "#/components/schemas/Time" }
        count: { $ref: "#/components/schemas/Count", description: After the change. }
        score: { type: integer, format: int64, description: "After the change, by the weights of that time. A change from before 0.2.0 has none." }
        chosen: { $ref: "#/components/schemas/Chosen" }
        previous: { $ref: "#/components/schemas/Chosen", description: What the user had before a `react` or an `unlike`. }
        parent: { $ref: "#/components/schemas/ResourceId", description: "With `owner`, as it then stands, if it is set." }
        base: { $ref: "#/components/schemas/Base" }
        locked: { type: boolean }
        scope: { $ref: "#/components/schemas/Scope" }
        trashed: { type: boolean }
        createdAt: { $ref: "#/components/schemas/Time" }
        version: { $ref: "#/components/schemas/Version" }

    Log:
      type: object
      required: [items, next, more]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/Change" } }
        next: { type: [string, "null"], description: What to pass as `after`. Null only at the end of `order=newest`. }
        more: { type: boolean, description: Whether the log already goes on past `next`. }

    ExportPage:
      type: object
      required: [items, next, fresh]
      properties:
        items:
          type: array
          items:
            description: >
              A like, which alone has `likedAt`; a resource's `owner`; its other attributes; a user's `profile`; a
              `hidden` like; a lock; or a `block`.
            type: object
            properties:
              type: { $ref: "#/components/schemas/Name" }
              resource: { $ref: "#/components/schemas/ResourceId" }
              user: { $ref: "#/components/schemas/UserId" }
              reaction: { $ref: "#/components/schemas/Reaction" }
              likedAt: { $ref: "#/components/schemas/Time" }
              owner: { $ref: "#/components/schemas/UserId" }
              profile: { $ref: "#/components/schemas/Profile" }
              chosen: { $ref: "#/components/schemas/Chosen" }
              parent: { $ref: "#/components/schemas/ResourceId" }
              base: { $ref: "#/components/schemas/Base" }
              locked: { type: boolean }
              scope: { $ref: "#/components/schemas/Scope" }
              trashed: { type: boolean }
              createdAt: { $ref: "#/components/schemas/Time" }
              hidden: { $ref: "#/components/schemas/HiddenLike" }
              block: { $ref: "#/components/schemas/Block" }
        next: { $ref: "#/components/schemas/Next" }
        fresh: { $ref: "#/components/schemas/Fresh" }

    Removed:
      type: object
      required: [removed, done]
      properties:
        removed: { $ref: "#/components/schemas/Count", description: Likes that this call removed. }
        done: { $ref: "#/components/schemas/Done" }

    Moved:
      type: object
      required: [moved, done]
      properties:
        moved: { $ref: "#/components/schemas/Count", description: Likes that this call moved. }
        done: { $ref: "#/components/schemas/Done" }

    Hidden:
      type: object
      required: [hidden, done]
      properties:
        hidden: { $ref: "#/components/schemas/Count" }
        done: { $ref: "#/components/schemas/Done" }

    Restored:
      type: object
      required: [restored, done]
      properties:
        restored: { $ref: "#/components/schemas/Count" }
        done: { $ref: "#/components/schemas/Done" }

    Imported:
      type: object
      required: [done]
      properties:
        done: { $ref: "#/components/schemas/Done" }

    HiddenLike:
      type: object
      required: [type, resource, user, reaction, likedAt]
      properties:
        type: { $ref: "#/components/schemas/Name" }
        resource: { $ref: "#/components/schemas/ResourceId" }
        user: { $ref: "#/components/schemas/UserId" }
        reaction: { $ref: "#/components/schemas/Reaction" }
        likedAt: { $ref: "#/components/schemas/Time" }
        chosen: { $ref: "#/components/schemas/Chosen" }

    Block:
      type: object
      required: [userHash]
      properties:
        userHash: { type: string, description: "The SHA-256 of the user's id, in lower-case hexadecimal." }
        hide: { type: boolean }

    Sought:
      type: object
      required: [done]
      properties:
        done: { $ref: "#/components/schemas/Done" }

    # Not under a top-level "webhooks", for which openapi-generator overwrites a part of its TypeScript client.
    Delivery:
      description: >
        What Plaudit posts to each of the settings' webhooks: at least once, in the log's order, and with the headers
        `webhook-id`, `webhook-timestamp` and `webhook-signature` of Standard Webhooks. Any 2xx within 15 s accepts it.
      type: object
      required: [type, timestamp, data]
      properties:
        type: { type: string, enum: [plaudit.changes] }
        timestamp: { $ref: "#/components/schemas/Time", description: The `at` of the last change. }
        data:
          type: object
          required: [changes]
          properties:
            changes: { type: array, minItems: 1, maxItems: 100, items: { $ref: "#/components/schemas/Change" } }

    BlockPage:
      type: object
      required: [items, next, fresh]
      properties:
        items:
          type: array
          items:
            type: object
            required: [user, userHash, hide, since]
            properties:
              user: { type: [string, "null"], description: "Null once erased, or if it is not known." }
              userHash: { type: string, description: "The SHA-256 of the user's id, in lower-case hexadecimal." }
              hide: { type: boolean }
              since: { $ref: "#/components/schemas/Time", description: "When they were blocked, or hidden." }
        next: { $ref: "#/components/schemas/Next" }
        fresh: { $ref: "#/components/schemas/Fresh" }

    Affinity:
      type: object
      required: [items, of, fresh]
      properties:
        items:
          type: array
          items:
            type: object
            required: [owner, likes, score]
            properties:
              owner: { $ref: "#/components/schemas/UserId" }
              likes: { $ref: "#/components/schemas/Count" }
              score: { type: integer, format: int64 }
        of: { $ref: "#/components/schemas/Count", description: "How many likes were looked at, with or without an owner." }
        fresh: { $ref: "#/components/schemas/Fresh" }

    Warmed:
      type: object
      required: [warmed]
      properties:
        warmed: { $ref: "#/components/schemas/Count" }

    Verified:
      type: object
      required: [checked, differences, next]
      properties:
        checked: { $ref: "#/components/schemas/Count" }
        differences:
          type: array
          items:
            type: object
            required: [kind, subject, expected, found, repaired]
            properties:
              kind: { type: string }
              subject: { type: string }
              expected: { type: string }
              found: { type: string }
              repaired: { type: boolean }
        next: { $ref: "#/components/schemas/Next" }

    Status:
      type: object
      required: [redis, mysql, backlog, lagMs, changes, types]
      properties:
        redis: { $ref: "#/components/schemas/RedisState" }
        mysql: { $ref: "#/components/schemas/MySqlState" }
        backlog: { $ref: "#/components/schemas/Count", description: Changes that MySQL does not have yet. }
        lagMs: { $ref: "#/components/schemas/Count", description: The age of the oldest of them. }
        changes: { $ref: "#/components/schemas/Count", description: Changes so far. It starts again when Redis does. }
        types: { type: array, items: { $ref: "#/components/schemas/Name" }, description: "The declared types, and up to 100 in use." }
        problems:
          type: array
          description: What is out, or has failed in the last ten seconds, on the answering node. A loss of data in Redis stays for ten minutes.
          items:
            type: object
            required: [component, kind, since, detail]
            properties:
              component: { type: string, description: "A store, such as `redis`, or a task, such as `flush`." }
              kind: { type: string, enum: [busy, away, refusing, bug] }
              since: { type: string, format: date-time }
              detail: { type: string, description: "The last failure, in the server's own words." }
        degraded:
          type: array
          description: The writes that the answering node refused in the last minute, and its reads that were not fresh.
          items:
            type: object
            required: [reason, count, since]
            properties:
              reason: { type: string, description: "A problem's `code`, or `not_fresh`." }
              count: { $ref: "#/components/schemas/Count" }
              since: { type: string, format: date-time, description: When the count began. A minute's pause ends it. }
        lastLoss: { type: [string, "null"], format: date-time, description: When any node last found that Redis had lost data. }
        lost:
          type: [object, "null"]
          description: What went then. Changes of this period that MySQL did not have yet are gone.
          required: [from, to, changes]
          properties:
            from: { $ref: "#/components/schemas/Time" }
            to: { $ref: "#/components/schemas/Time" }
            changes: { $ref: "#/components/schemas/Count", description: "How many of them a node had counted. There may be more." }
        webhooks:
          type: array
          description: The same on every node. Empty while MySQL is away, and for a key that reaches only some types.
          items:
            type: object
            required: [name, cursor, lagMs, failures]
            properties:
              name: { $ref: "#/components/schemas/Name" }
              cursor: { type: string, description: Every matching change up to this place in the log has been delivered. }
              lagMs: { $ref: "#/components/schemas/Count", description: How long the oldest waiting change has been in the log. }
              failures: { $ref: "#/components/schemas/Count", description: Failed attempts at the waiting delivery. }
              retryAt: { type: [string, "null"], format: date-time }
              lastError: { type: [string, "null"], description: It stays after the webhook has recovered. }
              lastErrorAt: { type: [string, "null"], format: date-time }
              skippedAt: { type: [string, "null"], format: date-time, description: When `log.retention` last overtook it. }

    Health:
      type: object
      required: [status]
      properties:
        status: { type: string, enum: [live, ready] }
        redis: { $ref: "#/components/schemas/RedisState" }
        mysql: { $ref: "#/components/schemas/MySqlState" }

    Problem:
      type: object
      required: [status, title, detail, code]
      properties:
        status: { type: integer, enum: [400, 401, 403, 404, 405, 409, 410, 413, 429, 500, 503] }
        title: { type: string }
        detail: { type: string, description: Names the field and the rule. }
        requestId: { type: string, description: "As in the answer's `X-Request-Id`. Not within a batch's results." }
        code:
          type: string
          enum:
            - invalid_request
            - unauthorized
            - forbidden
            - blocked
            - locked
            - limit_reached
            - trashed
            - too_late
            - conflict
            - not_found
            - method_not_allowed
            - cursor_expired
            - too_large
            - rate_limited
            - daily_limit
            - internal
            - unavailable
        reason:
          description: Tells apart refusals that share a `code`. `docs/api.md` explains each.
          type: string
          enum: [scope, trashed, own_resource, unregistered, id_prefix, read_only]
