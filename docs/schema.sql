-- The tables of format 3, for reading. Plaudit creates them itself, and a test holds its migrations to this file.
-- Ids are VARBINARY because every text collation that both MySQL and MariaDB have takes some different ids for equal.
-- Times are UTC.

CREATE TABLE plaudit_likes (
  type        VARBINARY(32)   NOT NULL,
  resource_id VARBINARY(255)  NOT NULL,
  user_id     VARBINARY(128)  NOT NULL,
  reaction    VARBINARY(64)   NOT NULL,
  liked_at    DATETIME(6)     NOT NULL,
  chosen      VARBINARY(6500) NULL COMMENT 'A JSON object of amounts; null for a plain like',
  PRIMARY KEY (type, resource_id, user_id),
  KEY by_time (type, resource_id, liked_at, user_id),
  KEY by_user (user_id, liked_at, resource_id, type)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Who likes what now';

CREATE TABLE plaudit_resources (
  type         VARBINARY(32)  NOT NULL,
  resource_id  VARBINARY(255) NOT NULL,
  owner_id     VARBINARY(128) NULL,
  like_count   BIGINT         NOT NULL,
  reactions    VARCHAR(29100) CHARACTER SET ascii NOT NULL COMMENT 'A JSON object of counts',
  version      BIGINT         NOT NULL,
  partition_no SMALLINT       NOT NULL,
  amounts      TEXT           CHARACTER SET ascii NULL COMMENT 'A JSON object of sums; null if the same as reactions',
  parent_id    VARBINARY(255) NULL,
  base         BIGINT         NULL COMMENT 'Likes from before, whose users are not known',
  locked       BOOLEAN        NOT NULL DEFAULT 0,
  scope        VARBINARY(128) NULL COMMENT 'The group whose members alone may reach it',
  trashed      BOOLEAN        NOT NULL DEFAULT 0,
  created_at   DATETIME(6)    NULL COMMENT 'When it was posted',
  frozen_until BIGINT         NULL COMMENT 'While it is being merged: a time in microseconds',
  PRIMARY KEY (type, resource_id),
  KEY by_owner (owner_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Counts and owners';

CREATE TABLE plaudit_profiles (
  user_id VARBINARY(128) NOT NULL,
  profile TEXT           CHARACTER SET utf8mb4 NOT NULL COMMENT 'JSON',
  version BIGINT         NOT NULL,
  PRIMARY KEY (user_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Names and avatars';

CREATE TABLE plaudit_events (
  seq          BIGINT          NOT NULL COMMENT 'Rises in commit order, and is about the time in microseconds',
  op           VARBINARY(8)    NOT NULL,
  source       VARBINARY(8)    NOT NULL,
  type         VARBINARY(32)   NOT NULL,
  resource_id  VARBINARY(255)  NOT NULL,
  user_id      VARBINARY(128)  NULL,
  reaction     VARBINARY(64)   NULL,
  owner_id     VARBINARY(128)  NULL,
  liked_at     DATETIME(6)     NULL,
  like_count   BIGINT          NOT NULL,
  version      BIGINT          NOT NULL COMMENT 'The time of the change in microseconds',
  partition_no SMALLINT        NOT NULL,
  changed_at   BIGINT          NULL COMMENT 'The time of the change in microseconds, if not its version',
  chosen       VARBINARY(6500) NULL COMMENT 'A JSON object of amounts; null for a plain like',
  previous     VARBINARY(6500) NULL COMMENT 'What was chosen before; null if a plain like was removed',
  attributes   VARBINARY(2600) NULL COMMENT 'For op owner: the other attributes as JSON, if any is set',
  score        BIGINT          NULL COMMENT 'Of the resource afterwards, by the weights of that time',
  PRIMARY KEY (seq)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'The log of changes';

CREATE TABLE plaudit_partitions (
  partition_no SMALLINT NOT NULL,
  epoch        BIGINT   NOT NULL,
  version      BIGINT   NOT NULL,
  format       SMALLINT NOT NULL DEFAULT 1 COMMENT 'The format of its keys in Redis',
  PRIMARY KEY (partition_no)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'How much of each journal these tables hold';

CREATE TABLE plaudit_state (
  name    VARBINARY(64)   NOT NULL,
  content VARBINARY(2048) NOT NULL,
  PRIMARY KEY (name)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Small values that all nodes share';

CREATE TABLE plaudit_owner_sums (
  owner_id     VARBINARY(128) NOT NULL,
  type         VARBINARY(32)  NOT NULL,
  reaction     VARBINARY(64)  NOT NULL,
  partition_no SMALLINT       NOT NULL,
  likes        BIGINT         NOT NULL COMMENT 'Of any reaction, and kept in the row of like, as base is',
  base         BIGINT         NOT NULL,
  amount       BIGINT         NOT NULL COMMENT 'Of this reaction',
  users        BIGINT         NOT NULL DEFAULT 0 COMMENT 'Who hold this reaction',
  PRIMARY KEY (owner_id, type, reaction, partition_no)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'What owners have received: sum over an owner';

CREATE TABLE plaudit_write_stamps (
  type        VARBINARY(32)  NOT NULL,
  resource_id VARBINARY(255) NOT NULL,
  user_id     VARBINARY(128) NOT NULL,
  stamp       BIGINT         NOT NULL COMMENT 'Twice the time in microseconds, plus 1 for an unlike',
  written_at  DATETIME(6)    NOT NULL,
  PRIMARY KEY (type, resource_id, user_id),
  KEY by_user (user_id),
  KEY by_age (type, written_at)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'When users last acted, on types with lateWrites';

CREATE TABLE plaudit_blocks (
  user_hash  VARBINARY(64)  NOT NULL COMMENT 'The SHA-256 of the id, in hexadecimal',
  state      TINYINT        NOT NULL COMMENT '0 lifted, 1 being lifted, 2 has hidden likes, 3 blocked, 4 also hidden',
  changed_at BIGINT         NOT NULL,
  user_id    VARBINARY(128) NULL COMMENT 'For the list of blocks, if it is known',
  erased     BOOLEAN        NOT NULL DEFAULT 0 COMMENT 'Whether the id must not be filled in',
  PRIMARY KEY (user_hash),
  KEY by_version (changed_at)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Blocked users';

CREATE TABLE plaudit_hidden_likes (
  type        VARBINARY(32)   NOT NULL,
  resource_id VARBINARY(255)  NOT NULL,
  user_id     VARBINARY(128)  NOT NULL,
  reaction    VARBINARY(64)   NOT NULL,
  liked_at    DATETIME(6)     NOT NULL,
  chosen      VARBINARY(6500) NULL,
  PRIMARY KEY (type, resource_id, user_id),
  KEY by_user (user_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Likes that a block has hidden';

CREATE TABLE plaudit_transfers (
  type        VARBINARY(32)  NOT NULL,
  resource_id VARBINARY(255) NOT NULL COMMENT 'The target',
  user_id     VARBINARY(128) NOT NULL COMMENT 'A dot for the attributes',
  merge_id    BIGINT         NOT NULL,
  contents    BLOB           NOT NULL COMMENT 'JSON',
  PRIMARY KEY (type, resource_id, user_id, merge_id),
  KEY by_user (user_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Likes between the two resources of a merge';

CREATE TABLE plaudit_public_indexes (
  type              VARBINARY(32)  NOT NULL,
  resource_id       VARBINARY(255) NOT NULL,
  private_reactions BLOB           NOT NULL COMMENT 'Those that it leaves out, one on each line',
  filled_to         VARBINARY(128) NULL COMMENT 'The last user that it covers, or null once it is whole',
  PRIMARY KEY (type, resource_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'The resources that have rows in public_likes';

CREATE TABLE plaudit_public_likes (
  type        VARBINARY(32)  NOT NULL,
  resource_id VARBINARY(255) NOT NULL,
  user_id     VARBINARY(128) NOT NULL,
  liked_at    DATETIME(6)    NOT NULL,
  PRIMARY KEY (type, resource_id, user_id),
  KEY by_time (type, resource_id, liked_at, user_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Likes that end users may see, where many are private';

CREATE TABLE plaudit_counts_by_hour (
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

CREATE TABLE plaudit_counts_by_day LIKE plaudit_counts_by_hour;

CREATE TABLE plaudit_rankings (
  type          VARBINARY(32)  NOT NULL,
  resource_id   VARBINARY(255) NOT NULL,
  grouped_by    VARBINARY(8)   NOT NULL COMMENT 'owner or parent',
  group_id      VARBINARY(255) NOT NULL COMMENT 'The owner or the parent',
  like_count    BIGINT         NOT NULL,
  score         BIGINT         NOT NULL COMMENT '0 throughout a plain type',
  last_liked_at DATETIME(6)    NULL COMMENT 'Null for a parent, and with no likes',
  by_reaction   BOOLEAN        NOT NULL DEFAULT 0 COMMENT 'Whether the counts of its owner have it by reaction',
  PRIMARY KEY (type, resource_id, grouped_by),
  KEY by_likes (grouped_by, group_id, type, like_count DESC, resource_id),
  KEY by_score (grouped_by, group_id, type, score DESC, resource_id),
  KEY by_time (grouped_by, group_id, type, last_liked_at, resource_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'The resources of each owner and parent, in order';

CREATE TABLE plaudit_sort_values (
  type        VARBINARY(32)  NOT NULL,
  resource_id VARBINARY(255) NOT NULL,
  grouped_by  VARBINARY(8)   NOT NULL COMMENT 'owner, parent or type',
  sorted_by   VARBINARY(16)  NOT NULL,
  group_id    VARBINARY(255) NOT NULL COMMENT 'The owner or the parent, or empty',
  sort_value  DOUBLE         NOT NULL,
  PRIMARY KEY (type, resource_id, grouped_by, sorted_by),
  KEY by_value (type, sorted_by, grouped_by, group_id, sort_value DESC, resource_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Resources in the orders that only some types have';

CREATE TABLE plaudit_top_lists (
  type    VARBINARY(32) NOT NULL,
  since   DATETIME      NOT NULL COMMENT 'The start of the window, or of 1970',
  measure VARBINARY(80) NOT NULL,
  leaders MEDIUMBLOB    NOT NULL COMMENT 'JSON',
  PRIMARY KEY (type, since, measure)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'The leaders of each top list';

CREATE TABLE plaudit_folded_types (
  type         VARBINARY(32)  NOT NULL,
  settings     BLOB           NULL COMMENT 'JSON: the reactions and weights that stored scores follow',
  plain        TINYINT        NOT NULL DEFAULT 1,
  recounted_to VARBINARY(255) DEFAULT '' COMMENT 'Null unless a recount from likes is under way',
  due_at       DATETIME(6)    NOT NULL DEFAULT '1970-01-01 00:00:00.000000',
  disputed_at  DATETIME(6)    NULL,
  asked        VARBINARY(64)  NOT NULL DEFAULT '' COMMENT 'What is kept because a request has asked for it',
  stale        VARBINARY(64)  NOT NULL DEFAULT 'COUNTS' COMMENT 'What the recount under way puts right',
  PRIMARY KEY (type)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'What the fold knows of each type';

CREATE TABLE plaudit_event_index (
  last_seq  BIGINT          NOT NULL,
  after_seq BIGINT          NOT NULL,
  stale     TINYINT         NOT NULL COMMENT 'Whether an erasure has left it to be rebuilt',
  bits      VARBINARY(4096) NOT NULL,
  PRIMARY KEY (last_seq),
  KEY by_stale (stale)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'A Bloom filter of the ids in each block of the log';
