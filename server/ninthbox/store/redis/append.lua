-- Appends one entry to a draft, whose keys these are. They expire unless the draft is published.
local seconds, after, id = unpack(ARGV, 2, 4)

if head_of(log) ~= after then
  -- The client tries once more after losing a connection.
  return redis.call('XRANGE', log, id, id)[1] and REPEAT or CONFLICT
end
add(unpack(ARGV, 4))
for _, key in ipairs(KEYS) do
  redis.call('EXPIRE', key, seconds)
end
return STORED
