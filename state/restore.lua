-- The steps of an import, each of them short. See redis_restore.py.
--
-- ARGV: the step, key prefix, channel, then for every step but 'advance':
--   the list of staged pages, the length that it should have, and the seconds that it is kept
--   for 'stage', a page; for 'check' and 'switch', '1' if data may be replaced
--
-- A page is its length, then for each write: a key, a number of arguments, and those.

local call = redis.call
local step, prefix, channel, staged = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local changed, pages = prefix .. 'changed', prefix .. 'import:pages'
-- Exists from the switch until the end. It holds a cursor while old data is deleted, then FILLING.
local importing, FILLING = prefix .. 'importing', 'filling'
local WRITES = { record = 'SET', log = 'RPUSH', index = 'ZADD' }
local KEYS_AT_ONCE = 500

local function scan(cursor)
  local page, data = call('SCAN', cursor, 'MATCH', prefix .. '*', 'COUNT', KEYS_AT_ONCE), {}
  for _, key in ipairs(page[2]) do
    if WRITES[key:match('^%a*', #prefix + 1)] then
      data[#data + 1] = key
    end
  end
  return page[1], data
end

local function holds_data()
  local cursor, data = '0', nil
  repeat
    cursor, data = scan(cursor)
  until #data > 0 or cursor == '0'
  return #data > 0
end

local function delete_some(cursor)
  local next_cursor, data = scan(cursor)
  if #data > 0 then
    call('UNLINK', unpack(data))
  end
  -- A cursor from before a restart or a failover can skip keys, so look once more.
  local emptied = next_cursor == '0' and not holds_data()
  call('SET', importing, emptied and FILLING or next_cursor)
end

local function fill_some(page)
  local at = 1
  while at <= #page do
    local key, last = page[at], at + 1 + page[at + 1]
    call(WRITES[key:match('^%a*')], prefix .. key, unpack(page, at + 2, last))
    at = last + 1
  end
end

need_to_commit_and_publish(prefix, channel)
need('SCAN', '0')
need('GET', importing)
need('SET', importing, '')
need('LPOP', pages)
need('PERSIST', pages)
for _, key in ipairs({ 'record:', 'log:', 'index:', 'changed', 'importing' }) do
  need('UNLINK', prefix .. key)
end

if step == 'advance' then
  local progress = call('GET', importing)
  if not progress then
    return 0
  end
  -- After a delete, even a full Redis lets a script write. This one also fails a running export.
  call('UNLINK', changed)
  local length = progress == FILLING and call('LPOP', pages)
  if progress ~= FILLING then
    delete_some(progress)
  elseif length then
    fill_some(call('LPOP', pages, length))
  else
    call('UNLINK', importing)
    -- A message too short for a header means that anything may have changed.
    call('PUBLISH', channel, 'importer')
  end
  return 1
end

need('RPUSH', staged, '')
need('EXPIRE', staged, ARGV[6])
need('RENAME', staged, pages)
if call('LLEN', staged) ~= tonumber(ARGV[5]) then
  return redis.error_reply('LOST the import was held up, and changed nothing. Try again.')
end

if step == 'stage' then
  -- The first, like a delete, lets a full Redis go on. The second is for a list that is new.
  call('EXPIRE', staged, ARGV[6])
  call('RPUSH', staged, unpack(ARGV, 7))
  return call('EXPIRE', staged, ARGV[6])
end

refuse_while_importing(prefix)
if ARGV[7] ~= '1' and holds_data() then
  return 0
end
if step == 'switch' then
  call('UNLINK', changed)
  if ARGV[5] ~= '0' then
    call('RENAME', staged, pages)
    call('PERSIST', pages)
  end
  call('SET', importing, '0')
end
return 1
