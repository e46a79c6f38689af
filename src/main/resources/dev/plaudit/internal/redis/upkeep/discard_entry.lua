-- Deletes an entry that is damaged. If it had changes that MySQL lacks it is still pinned, so its next load waits for them.
--
-- KEYS  entry, order, filter
return call('UNLINK', KEYS[1], KEYS[2], KEYS[3])
