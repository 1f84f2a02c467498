-- Appends one entry, or returns why not: 0 stored, 1 a repeated id, 2 out of sequence.
-- A script is not rolled back on an error, so every check comes before the first write.
local log, commands, snapshots, keys, chapters = unpack(KEYS)
local channel, listeners_here, after, id, command, entry = unpack(ARGV, 1, 6)
-- Most entries come without these.
local snapshot, new_keys, chapter, began, forget_before = unpack(ARGV, 7)
local seq, at = id:match('(%d+)-(%d+)')

local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
local head = last and last[1] or '0-0'
if redis.call('ZSCORE', commands, command) then
  -- A write that changes nothing, so that a WAIT after it also covers the first try.
  redis.call('APPEND', keys, '')
  return 1
end
if head ~= after then
  return 2
end

redis.call('XADD', log, id, 'entry', entry)
redis.call('ZADD', commands, at, command)
if snapshot and snapshot ~= '' then
  redis.call('XADD', snapshots, at .. '-' .. seq, 'snapshot', snapshot)
  redis.call('ZREMRANGEBYSCORE', commands, '-inf', forget_before)
end
if chapter and chapter ~= '' then
  redis.call('XADD', chapters, began .. '-' .. seq, 'chapter', chapter)
end
if new_keys and new_keys ~= '' then
  redis.call('SET', keys, new_keys)
end
if redis.call('PUBSUB', 'NUMSUB', channel)[2] > tonumber(listeners_here) then
  redis.call('PUBLISH', channel, id)
end
return 0
