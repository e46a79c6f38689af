-- Refuses every commit that was decided before now. A closed partition gets a new revision when it opens.
--
-- KEYS  marker
local marker_key = KEYS[1]

local marker = read_marker(marker_key)
if not marker.open then return 0 end
marker.revision = marker.revision + 1
write_marker(marker_key, marker)
return 1
