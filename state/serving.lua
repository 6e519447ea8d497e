-- Fails unless the user may do all that a worker does. ARGV: key prefix, channel.

need_to_commit_and_publish(ARGV[1], ARGV[2])
need('ZRANGEBYSCORE', ARGV[1] .. 'index:', '0', '0')
need('ZREVRANGE', ARGV[1] .. 'index:', '0', '0')
need('ZCARD', ARGV[1] .. 'index:')
need('LRANGE', ARGV[1] .. 'log:', '0', '0')
need('SADD', ARGV[1] .. 'changed', '')
need('PING', '')
need('SUBSCRIBE', ARGV[2], ARGV[2] .. ':topic')
need('UNSUBSCRIBE', ARGV[2] .. ':topic')
need('PUBLISH', ARGV[2] .. ':topic', '')
