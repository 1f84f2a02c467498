-- Returns the last entry's id, and 1 if the command's id is stored.
local log, commands = unpack(KEYS)
local channel, command = unpack(ARGV)

local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
local head = last and last[1] or '0-0'
if not redis.call('ZSCORE', commands, command) then
  return {head, 0}
end
-- This is replicated, so a WAIT after it also covers the command's own write.
redis.call('PUBLISH', channel, head)
return {head, 1}
