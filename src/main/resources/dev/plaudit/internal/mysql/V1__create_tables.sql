-- Ids are VARBINARY because every text collation that both MySQL and MariaDB have takes some different ids for equal.
-- Times are UTC.

CREATE TABLE IF NOT EXISTS ${prefix}likes (
  type        VARBINARY(32)  NOT NULL,
  resource_id VARBINARY(255) NOT NULL,
  user_id     VARBINARY(128) NOT NULL,
  reaction    VARBINARY(32)  NOT NULL,
  liked_at    DATETIME(6)    NOT NULL,
  PRIMARY KEY (type, resource_id, user_id),
  KEY by_time (type, resource_id, liked_at, user_id),
  KEY by_user (user_id, liked_at, resource_id, type)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Who likes what now';

-- A row stays when its count falls to 0, since its version must never go back.
CREATE TABLE IF NOT EXISTS ${prefix}resources (
  type         VARBINARY(32)  NOT NULL,
  resource_id  VARBINARY(255) NOT NULL,
  owner_id     VARBINARY(128) NULL,
  like_count   BIGINT         NOT NULL,
  reactions    VARCHAR(8000) CHARACTER SET ascii NOT NULL COMMENT 'A JSON object of counts',
  version      BIGINT         NOT NULL,
  partition_no SMALLINT       NOT NULL,
  PRIMARY KEY (type, resource_id),
  KEY by_owner (owner_id),
  KEY by_count (type, like_count DESC, resource_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Counts and owners';

-- A row for each partition, so that two flushes never want the same one.
CREATE TABLE IF NOT EXISTS ${prefix}owner_totals (
  owner_id     VARBINARY(128) NOT NULL,
  partition_no SMALLINT       NOT NULL,
  received     BIGINT         NOT NULL,
  PRIMARY KEY (owner_id, partition_no)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Likes received: sum over an owner';

CREATE TABLE IF NOT EXISTS ${prefix}hourly_counts (
  type        VARBINARY(32)  NOT NULL,
  hour_start  DATETIME       NOT NULL,
  resource_id VARBINARY(255) NOT NULL,
  like_count  BIGINT         NOT NULL,
  PRIMARY KEY (type, hour_start, resource_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Standing likes of the last week, by the hour of liked_at';

CREATE TABLE IF NOT EXISTS ${prefix}profiles (
  user_id VARBINARY(128) NOT NULL,
  profile TEXT CHARACTER SET utf8mb4 NOT NULL COMMENT 'JSON',
  version BIGINT         NOT NULL,
  PRIMARY KEY (user_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Names and avatars';

CREATE TABLE IF NOT EXISTS ${prefix}events (
  seq          BIGINT         NOT NULL COMMENT 'Rises in commit order, and is about the time in microseconds',
  op           VARBINARY(8)   NOT NULL,
  source       VARBINARY(8)   NOT NULL,
  type         VARBINARY(32)  NOT NULL,
  resource_id  VARBINARY(255) NOT NULL,
  user_id      VARBINARY(128) NULL,
  reaction     VARBINARY(32)  NULL,
  owner_id     VARBINARY(128) NULL,
  liked_at     DATETIME(6)    NULL,
  like_count   BIGINT         NOT NULL,
  version      BIGINT         NOT NULL COMMENT 'The time of the change in microseconds',
  partition_no SMALLINT       NOT NULL,
  PRIMARY KEY (seq)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'The log of changes';

CREATE TABLE IF NOT EXISTS ${prefix}checkpoints (
  partition_no SMALLINT NOT NULL,
  epoch        BIGINT   NOT NULL,
  version      BIGINT   NOT NULL,
  PRIMARY KEY (partition_no)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'How much of each journal these tables hold';

CREATE TABLE IF NOT EXISTS ${prefix}state (
  name    VARBINARY(64)   NOT NULL,
  content VARBINARY(2048) NOT NULL,
  PRIMARY KEY (name)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Small values that all nodes share';
