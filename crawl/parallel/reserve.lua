-- Books the next turn on a host, by Redis's clock. Returns the microseconds until then.
local key, interval, pause = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2])
local time = redis.call("TIME")
local now = time[1] * 1000000 + time[2]
local turn = math.max(now + pause, tonumber(redis.call("GET", key)) or 0)
local free = turn + interval
redis.call("SET", key, string.format("%.0f", free), "PX", math.ceil((free - now) / 1000) + 1)
return turn - now
