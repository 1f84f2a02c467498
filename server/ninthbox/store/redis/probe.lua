-- Returns the last entry's id, and 1 if the command's id is stored.
local log, commands, _, keys = unpack(KEYS)
local command = ARGV[2]

local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
local head = last and last[1] or '0-0'
if not redis.call('ZSCORE', commands, command) then
  return {head, 0}
end
-- A write that changes nothing, so that a WAIT after it also covers the command's own.
redis.call('APPEND', keys, '')
return {head, 1}
