-- Returns the keys, the size, and the entries from the one with this id on.
local first, will_wait = unpack(ARGV, 2)

local entries = redis.call('XRANGE', log, first, '+')
if will_wait then
  touch()
end
return {redis.call('GET', keys) or '', redis.call('GET', size) or measured(), entries}
