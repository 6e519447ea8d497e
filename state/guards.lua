-- Stands before every other script. Redis does not undo a script that fails half-way, so each asks
-- for all that it will need, and whether it may run at all, before its first write.

local function need(command, name, ...)
  -- Some servers that speak Redis's protocol have no way to ask.
  if redis.acl_check_cmd and not redis.acl_check_cmd(command, name, ...) then
    error({ err = 'NOPERM its user may not run ' .. command .. ' ' .. name })
  end
end

-- See restore.lua. The caller finishes the import, and tries again.
local function refuse_while_importing(prefix)
  if redis.call('EXISTS', prefix .. 'importing') == 1 then
    error({ err = 'IMPORTING an import is under way' })
  end
end

local function need_to_commit(prefix)
  local record, index = prefix .. 'record:', prefix .. 'index:'
  need('GETRANGE', record, '0', '7')
  need('GET', record)
  need('SET', record, '')
  need('SETRANGE', record, '0', '')
  need('DEL', record)
  need('RPUSH', prefix .. 'log:', '')
  need('DEL', prefix .. 'log:')
  need('ZADD', index, '0', '')
  need('ZREM', index, '')
end

local function need_to_commit_and_publish(prefix, channel)
  need_to_commit(prefix)
  need('EXISTS', prefix .. 'changed', prefix .. 'importing')
  need('PUBSUB', 'NUMSUB', channel)
  need('PUBLISH', channel, '')
end

