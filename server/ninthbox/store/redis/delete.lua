redis.call('UNLINK', unpack(KEYS))
redis.call('PUBLISH', channel, '0-0')
