-- The tables that format 2 adds. Format2Migration runs each statement, with the table prefix in place of #.

CREATE TABLE IF NOT EXISTS #owner_sums (
  owner_id     VARBINARY(128) NOT NULL,
  type         VARBINARY(32)  NOT NULL,
  reaction     VARBINARY(64)  NOT NULL,
  partition_no SMALLINT       NOT NULL,
  likes        BIGINT         NOT NULL COMMENT 'Of any reaction, and kept in the row of like, as base is',
  base         BIGINT         NOT NULL,
  amount       BIGINT         NOT NULL COMMENT 'Of this reaction',
  PRIMARY KEY (owner_id, type, reaction, partition_no)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'What owners have received: sum over an owner';

CREATE TABLE IF NOT EXISTS #counts_by_hour (
  of_owner     TINYINT        NOT NULL COMMENT 'Whether id is an owner rather than a resource',
  type         VARBINARY(32)  NOT NULL,
  id           VARBINARY(255) NOT NULL,
  period_start DATETIME       NOT NULL,
  reaction     VARBINARY(64)  NOT NULL COMMENT 'Empty for an owner',
  likes        BIGINT         NOT NULL COMMENT 'Whose earliest reaction this is',
  users        BIGINT         NOT NULL COMMENT 'Who hold this reaction',
  amount       BIGINT         NOT NULL,
  PRIMARY KEY (of_owner, type, id, period_start, reaction)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Standing likes by liked_at: sum over the hours and the days';

CREATE TABLE IF NOT EXISTS #counts_by_day LIKE #counts_by_hour;

CREATE TABLE IF NOT EXISTS #rankings (
  type          VARBINARY(32)  NOT NULL,
  resource_id   VARBINARY(255) NOT NULL,
  kind          VARBINARY(8)   NOT NULL COMMENT 'owner or parent',
  group_id      VARBINARY(255) NOT NULL COMMENT 'The owner or the parent',
  like_count    BIGINT         NOT NULL,
  score         BIGINT         NOT NULL COMMENT '0 throughout a plain type',
  last_liked_at DATETIME(6)    NULL COMMENT 'Null for a parent, and with no likes',
  PRIMARY KEY (type, resource_id, kind),
  KEY by_likes (kind, group_id, type, like_count DESC, resource_id),
  KEY by_score (kind, group_id, type, score DESC, resource_id),
  KEY by_time (kind, group_id, type, last_liked_at, resource_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'The resources of each owner and parent, in order';

CREATE TABLE IF NOT EXISTS #top_lists (
  type    VARBINARY(32) NOT NULL,
  since   DATETIME      NOT NULL COMMENT 'The start of the window, or of 1970',
  measure VARBINARY(80) NOT NULL,
  leaders MEDIUMBLOB    NOT NULL COMMENT 'JSON',
  PRIMARY KEY (type, since, measure)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'The leaders of each top list';

CREATE TABLE IF NOT EXISTS #folded_types (
  type         VARBINARY(32)  NOT NULL,
  scoring      BLOB           NULL COMMENT 'JSON: the reactions and weights that stored scores follow',
  plain        TINYINT        NOT NULL DEFAULT 1,
  recounted_to VARBINARY(255) NULL DEFAULT '' COMMENT 'Null unless a recount from likes is under way',
  due_at       DATETIME(6)    NOT NULL DEFAULT '1970-01-01',
  disputed_at  DATETIME(6)    NULL,
  PRIMARY KEY (type)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'What the fold knows of each type';

CREATE TABLE IF NOT EXISTS #event_index (
  last_seq  BIGINT          NOT NULL,
  after_seq BIGINT          NOT NULL,
  stale     TINYINT         NOT NULL COMMENT 'Whether an erasure has left it to be rebuilt',
  bits      VARBINARY(4096) NOT NULL,
  PRIMARY KEY (last_seq),
  KEY by_stale (stale)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'A Bloom filter of the ids in each block of the log';
