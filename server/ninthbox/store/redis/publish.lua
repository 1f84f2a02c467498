-- Puts a draft in a table's place. The draft's keys come after the table's, in the same order.
local head, new_keys, replaces = unpack(ARGV, 2)
local parts = #KEYS / 2

-- A log that is no stream is damaged, and can still be replaced.
local is_readable, present = pcall(head_of, log)
if head_of(KEYS[parts + 1]) ~= head then
  if present ~= head then
    return redis.error_reply('The draft was left for too long.')
  end
  touch()
  return REPEAT
end
if is_readable and present ~= replaces then
  touch()
  return CONFLICT
end
for place = 1, parts do
  redis.call('UNLINK', KEYS[place])
  if redis.call('PERSIST', KEYS[parts + place]) == 1 then
    redis.call('RENAME', KEYS[parts + place], KEYS[place])
  end
end
redis.call('SET', keys, new_keys)
redis.call('PUBLISH', channel, '0-0')
return STORED
