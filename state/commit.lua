-- Checks, writes and publishes a batch of commits. Values are opaque here.
--
-- Its one argument is a list in msgpack: key prefix, channel, sender, the batch's number, whether
-- notices are only promised for now (see redis_listener.py), the number of commits, then for each:
--   its topic and its notice
--   how many checks, writes, overwrites, appends, scores and dropped logs it has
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

local batch, call = cmsgpack.unpack(ARGV[1]), redis.call
local prefix, channel, sender, number, promising = unpack(batch, 1, 5)
local records, logs, indexes = prefix .. 'record:', prefix .. 'log:', prefix .. 'index:'

-- While someone reads everything, they are told what has changed. See dump.lua.
local changed = prefix .. 'changed'
local being_read = call('EXISTS', changed, prefix .. 'importing') > 0
if being_read then
  -- One call asks about both, since nearly always there is neither.
  refuse_while_importing(prefix)
end

local verdicts, stale = {}, {}
local at, prepared, company = 7, false, false

-- Whether anyone but the sender listens, who would only be woken to hear itself.
local function heard(name)
  local counts = call('PUBSUB', 'NUMSUB', name, name .. ':' .. sender)
  return counts[2] > counts[4]
end

local function publish(topic, notice)
  local name = topic == '' and channel or channel .. ':' .. topic
  if topic == '' or heard(name) then
    call('PUBLISH', name, sender .. number .. (promising and '' or notice))
  end
end

local function prepare()
  need_to_commit(prefix)
  if being_read then
    need('SADD', changed, '')
  end
  company = heard(channel)
  if company then
    need('PUBLISH', channel, '')
    need('PUBLISH', channel .. ':topic', '')
  end
  prepared = true
end

for commit = 1, batch[6] do
  local topic, notice, checks = batch[at], batch[at + 1], batch[at + 2]
  local keys = at + 8
  local writes = keys + 2 * checks
  local overwrites = writes + 2 * batch[at + 3]
  local appends = overwrites + 2 * batch[at + 4]
  local scores = appends + 2 * batch[at + 5]
  local drops = scores + 3 * batch[at + 6]
  at = drops + batch[at + 7]

  local accepted = true
  for i = keys, keys + checks - 1 do
    local key, expected = batch[i], batch[i + checks]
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
      local key, value = batch[i], batch[i + 1]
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
      call('RPUSH', logs .. batch[i], batch[i + 1])
      if being_read then
        call('SADD', changed, 'log:' .. batch[i])
      end
    end
    for i = scores, drops - 1, 3 do
      local index, member, score = indexes .. batch[i], batch[i + 1], batch[i + 2]
      if score == '' then
        call('ZREM', index, member)
      else
        call('ZADD', index, score, member)
      end
    end
    for i = drops, at - 1 do
      call('DEL', logs .. batch[i])
      if being_read then
        call('SADD', changed, 'log:' .. batch[i])
      end
    end
    if company and notice ~= '' then
      publish(topic, notice)
    end
  end
end

local reply = { table.concat(verdicts) }
for key in pairs(stale) do
  reply[#reply + 1] = key
  reply[#reply + 1] = call('GET', records .. key) or ''
end
return reply
