-- Appends one entry, or returns why not.
local listeners_here, after, fingerprint, id, command = unpack(ARGV, 2, 6)
local forget_before = ARGV[13]

local obstacle = obstacle_to(after, command, fingerprint)
if obstacle then
  return obstacle
end
add(unpack(ARGV, 5))
if forget_before then
  redis.call('ZREMRANGEBYSCORE', commands, '-inf', forget_before)
end
if redis.call('PUBSUB', 'NUMSUB', channel)[2] > tonumber(listeners_here) then
  redis.call('PUBLISH', channel, id)
end
return STORED
