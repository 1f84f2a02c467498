-- Returns the keys, and the entries from the one with this id on.
local log, _, _, keys = unpack(KEYS)
return {redis.call('GET', keys) or '', redis.call('XRANGE', log, ARGV[2], '+')}
