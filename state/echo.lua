-- Lets a listener hear itself, if this Redis is still the primary. ARGV: key prefix, channel, message.

-- A replica refuses to delete even nothing, and a full primary does not.
redis.call('DEL', ARGV[1] .. 'record:')
redis.call('PUBLISH', ARGV[2], ARGV[3])
