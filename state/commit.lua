-- Checks, writes and publishes a batch of commits. Values are opaque here.
--
-- ARGV: key prefix, channel, sender, how many of the channel's subscriptions are the sender's,
-- the number of commits, then for each commit:
--   n, n x (key, expected revision)
--   notice
--   n, n x (key, stored value, or '' to delete)
--   n, n x (log, entry)
--   n, n x (index, member, score, or '' to remove)
--
-- Returns a string with '1' or '0' for each commit, then a key and its stored value (or '') for
-- each record that was not as expected. A stored value begins with its 8-byte revision.
--
-- There is no '#!lua' line on purpose. Without it a full Redis refuses the script at its first
-- write or not at all, and a batch that only reads still works.

local prefix, channel, sender = ARGV[1], ARGV[2], ARGV[3]
local records = prefix .. 'record:'
local own_subscriptions = tonumber(ARGV[4])
local at = 4

local function take()
  at = at + 1
  return ARGV[at]
end

-- While someone reads everything, they are told what has changed. See reading.lua.
local being_read = redis.call('EXISTS', prefix .. 'changed') == 1

local function changed(kind, name)
  if being_read then
    redis.call('SADD', prefix .. 'changed', kind .. name)
  end
end

local verdicts, notices, stale = {}, { sender }, {}

for commit = 1, tonumber(take()) do
  local accepted = true
  for _ = 1, tonumber(take()) do
    local key, expected = take(), take()
    if redis.call('GETRANGE', records .. key, 0, 7) ~= expected then
      accepted = false
      stale[key] = true
    end
  end

  local notice = take()
  for _ = 1, tonumber(take()) do
    local key, value = take(), take()
    if accepted and value == '' then
      redis.call('DEL', records .. key)
      changed('record:', key)
    elseif accepted then
      redis.call('SET', records .. key, value)
      changed('record:', key)
    end
  end
  for _ = 1, tonumber(take()) do
    local log, entry = take(), take()
    if accepted then
      redis.call('RPUSH', prefix .. 'log:' .. log, entry)
      changed('log:', log)
    end
  end
  for _ = 1, tonumber(take()) do
    local index, member, score = take(), take(), take()
    if accepted and score == '' then
      redis.call('ZREM', prefix .. 'index:' .. index, member)
    elseif accepted then
      redis.call('ZADD', prefix .. 'index:' .. index, score, member)
    end
  end

  verdicts[commit] = accepted and '1' or '0'
  if accepted and notice ~= '' then
    notices[#notices + 1] = notice
  end
end

-- A worker that is alone would only be woken to hear itself.
if #notices > 1 and redis.call('PUBSUB', 'NUMSUB', channel)[2] > own_subscriptions then
  redis.call('PUBLISH', channel, table.concat(notices))
end

local reply = { table.concat(verdicts) }
for key in pairs(stale) do
  reply[#reply + 1] = key
  reply[#reply + 1] = redis.call('GET', records .. key) or ''
end
return reply
