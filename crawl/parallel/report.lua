-- Renews a worker's lease, posts its batches, and says how the job stands. An idle worker also
-- reports how many batches it has handled: the job is done when that is all of them, for all.
local epoch, handled, failure = unpack(ARGV, 6, 8)
if redis.call("HGET", job, "epoch") ~= epoch then
    return { "unknown" }
end
redis.call("SET", prefix .. "lease:" .. me, token, "PX", lease)
for i = 9, #ARGV, 2 do
    redis.call("XADD", prefix .. "inbox:" .. ARGV[i], "*", "urls", ARGV[i + 1])
end
keep_keys()

local function has_handled_all(worker)
    local idle_at = redis.call("HGET", job, "idle:" .. worker)
    return tonumber(idle_at) == redis.call("XLEN", prefix .. "inbox:" .. worker)
end

if failure ~= "" then
    redis.call("HSET", job, "ended", failure)
end
local ended = redis.call("HGET", job, "ended")
if ended and ended ~= "done" then
    return { "failed", ended }
elseif handled == "" then
    return { "running" }
end

redis.call("HSET", job, "idle:" .. me, handled)
if ended then
    return { has_handled_all(me) and "done" or "running" }
end
local is_done = true
for worker = 1, tonumber(count) do
    if not has_handled_all(worker) then
        if redis.call("EXISTS", prefix .. "lease:" .. worker) == 0 then
            return { "missing", worker }
        end
        is_done = false
    end
end
if is_done then
    redis.call("HSET", job, "ended", "done")
end
return { is_done and "done" or "running" }
