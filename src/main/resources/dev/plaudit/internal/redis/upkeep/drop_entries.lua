-- Deletes those of the entries that hold no user and are not pinned, ahead of their expiry.
--
-- KEYS  the entries
for _, entry_key in ipairs(KEYS) do
  if call('PTTL', entry_key) >= 0 and redis.pcall('HLEN', entry_key) == 1 then call('UNLINK', entry_key) end
end
return 0
