redis.call('UNLINK', unpack(KEYS))
redis.call('PUBLISH', ARGV[1], '0-0')
