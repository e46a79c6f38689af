-- What format 3 adds to the fold. Format3Migration runs each statement, with the table prefix in place of #.

CREATE TABLE IF NOT EXISTS #sort_values (
  type        VARBINARY(32)  NOT NULL,
  resource_id VARBINARY(255) NOT NULL,
  grouped_by  VARBINARY(8)   NOT NULL COMMENT 'owner, parent or type',
  sorted_by   VARBINARY(16)  NOT NULL,
  group_id    VARBINARY(255) NOT NULL COMMENT 'The owner or the parent, or empty',
  sort_value  DOUBLE         NOT NULL,
  PRIMARY KEY (type, resource_id, grouped_by, sorted_by),
  KEY by_value (type, sorted_by, grouped_by, group_id, sort_value DESC, resource_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Resources in the orders that only some types have';

INSERT IGNORE INTO #state VALUES ('fold.turn', '0');

-- The service does the rest while it runs. It fills in owner_sums.users, gives owners their counts by reaction, and finds
-- each resource's newest like with a score above 0.
REPLACE INTO #state SELECT 'totals.filled', '' FROM #resources WHERE owner_id IS NOT NULL LIMIT 1;

UPDATE #folded_types SET stale = 'SCORES' WHERE recounted_to IS NULL;

UPDATE #folded_types SET recounted_to = '', due_at = '1970-01-01', disputed_at = NULL;
