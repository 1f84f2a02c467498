-- Stores a refusal, or returns why not. The hash also holds a ring of the latest fingerprints.
local after, command, fingerprint, answer, most = unpack(ARGV, 2)

local obstacle = obstacle_to(after, command, fingerprint)
if obstacle then
  return obstacle
end
local place = ' ' .. redis.call('HINCRBY', refusals, ' count', 1) % tonumber(most)
local oldest = redis.call('HGET', refusals, place)
if oldest then
  redis.call('HDEL', refusals, oldest)
end
redis.call('HSET', refusals, place, fingerprint, fingerprint, answer)
return STORED
