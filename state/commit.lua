-- Checks, writes and publishes a batch of commits. Values are opaque here.
--
-- ARGV: key prefix, channel, sender, how many of the channel's subscriptions are the sender's,
-- the number of commits, then for each commit:
--   its notice, and how many checks, writes, overwrites, appends, scores and dropped logs it has
--   the keys to check, then the revision that each must have
--   for each write: key, stored value (or '' to delete)
--   for each overwrite: key, the new beginning of its stored value
--   for each append: log, entry
--   for each score: index, member, score (or '' to remove)
--   each dropped log
--
-- Returns a string with '1' or '0' for each commit, then a key and its stored value (or '') for
-- each record that was not as expected. A stored value begins with its 8-byte revision.
--
-- There is no '#!lua' line on purpose. Without it a full Redis refuses the script at its first
-- write or not at all, and a batch that only reads still works.

local ARGV, call = ARGV, redis.call
local prefix, channel, sender, own_subscriptions = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local records, logs, indexes = prefix .. 'record:', prefix .. 'log:', prefix .. 'index:'

-- While someone reads everything, they are told what has changed. See dump.lua.
local changed = prefix .. 'changed'
local being_read = call('EXISTS', changed, prefix .. 'importing') > 0
if being_read then
  -- One call asks about both, since nearly always there is neither.
  refuse_while_importing(prefix)
end

local verdicts, notices, stale = {}, { sender }, {}
local at, prepared, heard = 6, false, false

local function prepare()
  need_to_commit(prefix)
  if being_read then
    need('SADD', changed, '')
  end
  -- A worker that is alone would only be woken to hear itself.
  heard = call('PUBSUB', 'NUMSUB', channel)[2] > own_subscriptions
  if heard then
    need('PUBLISH', channel, '')
  end
  prepared = true
end

for commit = 1, tonumber(ARGV[5]) do
  local notice, checks = ARGV[at], tonumber(ARGV[at + 1])
  local keys = at + 7
  local writes = keys + 2 * checks
  local overwrites = writes + 2 * ARGV[at + 2]
  local appends = overwrites + 2 * ARGV[at + 3]
  local scores = appends + 2 * ARGV[at + 4]
  local drops = scores + 3 * ARGV[at + 5]
  at = drops + ARGV[at + 6]

  local accepted = true
  for i = keys, keys + checks - 1 do
    local key, expected = ARGV[i], ARGV[i + checks]
    -- As strings, or Redis would print each number anew.
    if call('GETRANGE', records .. key, '0', '7') ~= expected then
      accepted = false
      stale[key] = true
    end
  end
  verdicts[commit] = accepted and '1' or '0'

  if accepted and (writes < at or notice ~= '') then
    if not prepared then
      prepare()
    end
    for i = writes, appends - 1, 2 do
      local key, value = ARGV[i], ARGV[i + 1]
      if i >= overwrites then
        call('SETRANGE', records .. key, '0', value)
      elseif value == '' then
        call('DEL', records .. key)
      else
        call('SET', records .. key, value)
      end
      if being_read then
        call('SADD', changed, 'record:' .. key)
      end
    end
    for i = appends, scores - 1, 2 do
      call('RPUSH', logs .. ARGV[i], ARGV[i + 1])
      if being_read then
        call('SADD', changed, 'log:' .. ARGV[i])
      end
    end
    for i = scores, drops - 1, 3 do
      local index, member, score = indexes .. ARGV[i], ARGV[i + 1], ARGV[i + 2]
      if score == '' then
        call('ZREM', index, member)
      else
        call('ZADD', index, score, member)
      end
    end
    for i = drops, at - 1 do
      call('DEL', logs .. ARGV[i])
      if being_read then
        call('SADD', changed, 'log:' .. ARGV[i])
      end
    end
    if notice ~= '' then
      notices[#notices + 1] = notice
    end
  end
end

if heard and #notices > 1 then
  call('PUBLISH', channel, table.concat(notices))
end

local reply = { table.concat(verdicts) }
for key in pairs(stale) do
  reply[#reply + 1] = key
  reply[#reply + 1] = call('GET', records .. key) or ''
end
return reply
