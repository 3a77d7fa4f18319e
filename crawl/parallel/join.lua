-- Enters a worker into a job. Returns "joined" and the job's epoch, or why not.
local settings, is_fresh, new_epoch = unpack(ARGV, 6)
local epoch, agreed, known_count = unpack(redis.call("HMGET", job, "epoch", "settings", "count"))

local holder = redis.call("GET", prefix .. "lease:" .. me)
local has_others = false
for worker = 1, tonumber(known_count) or 0 do
    local alive = redis.call("GET", prefix .. "lease:" .. worker)
    has_others = has_others or (alive and alive ~= token)
end
if has_others and agreed ~= settings then
    return { "disagrees", agreed }
elseif holder and holder ~= token then
    return { "taken" }
elseif has_others and is_fresh == "1" and redis.call("HEXISTS", job, "ended") == 1 then
    return { "ending" }
end

-- What nobody works on may start over: a worker that resumes sends all its URLs again.
if not epoch or (not has_others and (is_fresh == "1" or agreed ~= settings)) then
    for worker = 1, math.max(tonumber(known_count) or 0, tonumber(count)) do
        redis.call("DEL", prefix .. "inbox:" .. worker)
    end
    epoch = new_epoch
    redis.call("DEL", job)
    redis.call("HSET", job, "epoch", epoch, "settings", settings, "count", count)
    for worker = 1, tonumber(count) do
        redis.call("XGROUP", "CREATE", prefix .. "inbox:" .. worker, "owner", "0", "MKSTREAM")
    end
end

redis.call("XGROUP", "SETID", prefix .. "inbox:" .. me, "owner", "0")
redis.call("HDEL", job, "idle:" .. me)
redis.call("SET", prefix .. "lease:" .. me, token, "PX", lease)
keep_keys()
return { "joined", epoch }
