-- Deletes what is left of a partition of format 1, once MySQL has its journal. With no marker it stays closed.
--
-- KEYS  its marker, its journal
return call('UNLINK', KEYS[1], KEYS[2])
