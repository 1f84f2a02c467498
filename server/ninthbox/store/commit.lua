-- Appends one entry, or returns why not: 0 stored, 1 a repeated id, 2 out of sequence.
-- A script is not rolled back on an error, so every check comes before the first write.
local log, commands, snapshots, keys, chapters = unpack(KEYS)
local seq, command, at, entry, snapshot, new_keys, chapter, began, forget_before, channel = unpack(ARGV)

if redis.call('ZSCORE', commands, command) then
  return 1
end
if redis.call('XLEN', log) + 1 ~= tonumber(seq) then
  return 2
end

redis.call('XADD', log, seq .. '-0', 'entry', entry)
redis.call('ZADD', commands, at, command)
if snapshot ~= '' then
  redis.call('XADD', snapshots, at .. '-' .. seq, 'snapshot', snapshot)
  redis.call('ZREMRANGEBYSCORE', commands, '-inf', forget_before)
end
if chapter ~= '' then
  redis.call('XADD', chapters, began .. '-' .. seq, 'chapter', chapter)
end
if new_keys ~= '' then
  redis.call('SET', keys, new_keys)
end
redis.call('PUBLISH', channel, seq)
return 0
