-- What join.lua and report.lua begin with.
local job = KEYS[1]
local prefix, me, count, token, lease = unpack(ARGV, 1, 5)

-- A job's keys outlast its last sign of life by a day, however it ends: a worker that was killed
-- before it had written its shard can still resume. They are renewed once a minute.
local function keep_keys()
    local day = 86400
    if redis.call("TTL", job) > day - 60 then
        return
    end
    redis.call("EXPIRE", job, day)
    for worker = 1, tonumber(count) do
        redis.call("EXPIRE", prefix .. "inbox:" .. worker, day)
    end
end
