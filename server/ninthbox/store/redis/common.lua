-- What every script starts with. A script is not rolled back on an error, so each one makes all of
-- its checks before its first write.
local log, commands, snapshots, keys, chapters, size, refusals = unpack(KEYS, 1, 7)
local channel = ARGV[1]
local STORED, REPEAT, CONFLICT, REFUSED = 0, 1, 2, 3

local function head_of(stream)
  local last = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
  return last and last[1] or '0-0'
end

-- A write that changes nothing, and that a full Redis allows. A WAIT after it covers all earlier
-- writes, on whichever connection they were made.
local function touch()
  redis.call('PEXPIRE', log, '9000000000000')
  redis.call('PERSIST', log)
end

local function obstacle_to(after, command, fingerprint)
  local head = head_of(log)
  if redis.call('ZSCORE', commands, command) then
    touch()
    return REPEAT
  end
  if redis.call('HEXISTS', refusals, fingerprint) == 1 then
    touch()
    return REFUSED
  end
  return head ~= after and CONFLICT
end

-- For a table from before sizes were counted.
local function measured()
  local total = 0
  for _, key in ipairs({log, snapshots, chapters}) do
    total = total + (redis.call('MEMORY', 'USAGE', key, 'SAMPLES', 0) or 0)
  end
  return total
end

-- Most entries come without the last four.
local function add(id, command, bytes, entry, snapshot, new_keys, chapter, began)
  local seq, at = id:match('(%d+)-(%d+)')
  redis.call('XADD', log, id, 'entry', entry)
  if command ~= '' then
    redis.call('ZADD', commands, at, command)
  end
  if snapshot and snapshot ~= '' then
    redis.call('XADD', snapshots, at .. '-' .. seq, 'snapshot', snapshot)
  end
  if chapter and chapter ~= '' then
    redis.call('XADD', chapters, began .. '-' .. seq, 'chapter', chapter)
  end
  if new_keys and new_keys ~= '' then
    redis.call('SET', keys, new_keys)
  end
  if redis.call('INCRBY', size, bytes) == tonumber(bytes) and seq ~= '1' then
    redis.call('SET', size, measured())
  end
end
