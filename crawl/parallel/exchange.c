/* Under sitegraph:JOB: each worker has a stream with a consumer group, and a lease that lapses
 * after 15 s. A hash holds the job's settings, and how much each idle worker has handled. The job
 * is done when every worker has handled its whole stream. */
#include "crawl/parallel/exchange.h"

#include "base/error.h"
#include "crawl/parallel/redis.h"
#include "page/strings.h"

#include <string.h>

#define LEASE_MILLISECONDS "15000"
#define BATCHES_AT_ONCE "1000"

enum {
    RECONNECT_INTERVAL = G_USEC_PER_SEC / 2,
    LONGEST_OUTAGE_SECONDS = 30,
    LONGEST_BATCH = 1 << 20,
};

static const char job_prelude[] = {
#include "crawl/parallel/job.lua.inc"
    0};
static const char join_script[] = {
#include "crawl/parallel/join.lua.inc"
    0};
static const char report_script[] = {
#include "crawl/parallel/report.lua.inc"
    0};
static const char reserve_script[] = {
#include "crawl/parallel/reserve.lua.inc"
    0};

/* All that was ever addressed to one worker, as batches. */
typedef struct {
    GPtrArray *batches; /* Of GString. */
    unsigned delivered;
} Outbox;

struct SgExchange {
    const SgWorkerOptions *worker;
    const char *ca_file;
    char *settings;
    char *token;
    char *prefix; /* Of the job's keys. */
    char number[12];
    char count[12];

    SgRedis *redis; /* NULL while the connection is lost. */
    char *epoch;
    unsigned handled;
    Outbox *outboxes;

    SgJobState state;
    char *problem;
    int64_t problem_since;
    int64_t last_attempt;
};

static void free_batch(void *batch) {
    g_string_free(batch, TRUE);
}

/* The start of a script's command, with the arguments that all of ours begin with. */
static GPtrArray *script_command(const SgExchange *exchange, const char *script) {
    g_autofree char *job = g_strconcat(exchange->prefix, "job", NULL);
    g_autofree char *whole = g_strconcat(job_prelude, script, NULL);
    const char *const start[] = {"EVAL",
                                 whole,
                                 "1",
                                 job,
                                 exchange->prefix,
                                 exchange->number,
                                 exchange->count,
                                 exchange->token,
                                 LEASE_MILLISECONDS};
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(start); i++)
        g_ptr_array_add(words, g_strdup(start[i]));
    return words;
}

/* NULL, and no connection any more, on any failure. */
static GPtrArray *call(SgExchange *exchange, const char *const *words, GError **error) {
    GPtrArray *reply = sg_redis_call(exchange->redis, words, error);
    if (!reply)
        g_clear_pointer(&exchange->redis, sg_redis_free);
    return reply;
}

static GPtrArray *call_script(SgExchange *exchange, GPtrArray *words, GError **error) {
    g_ptr_array_add(words, NULL);
    return call(exchange, (const char *const *)words->pdata, error);
}

static const char *item(const GPtrArray *reply, unsigned index) {
    return index < reply->len ? reply->pdata[index] : "";
}

static bool reply_is(const GPtrArray *reply, const char *word) {
    return strcmp(item(reply, 0), word) == 0;
}

static bool explain_refusal(const SgExchange *exchange, const GPtrArray *reply, GError **error) {
    const char *job = exchange->worker->job;
    if (reply_is(reply, "taken"))
        return sg_fail(error, "worker %s of job %s is already running; give each its own `worker`",
                       exchange->number, job);
    if (reply_is(reply, "ending"))
        return sg_fail(error, "job %s is just ending; wait for its workers or choose another `job`",
                       job);
    g_autofree char *theirs = sg_on_one_line(item(reply, 1));
    g_autofree char *ours = sg_on_one_line(exchange->settings);
    return sg_fail(error,
                   "the workers of job %s disagree about its settings: the others have '%s', "
                   "and this one has '%s'",
                   job, theirs, ours);
}

static bool join(SgExchange *exchange, bool is_fresh, GError **error) {
    exchange->redis = sg_redis_connect(exchange->worker->redis, exchange->ca_file, error);
    if (!exchange->redis)
        return false;
    g_free(exchange->prefix);
    exchange->prefix =
        g_strconcat(sg_redis_prefix(exchange->redis), exchange->worker->job, ":", NULL);
    g_autoptr(GPtrArray) words = script_command(exchange, join_script);
    g_ptr_array_add(words, g_strdup(exchange->settings));
    g_ptr_array_add(words, g_strdup(is_fresh ? "1" : "0"));
    g_ptr_array_add(words, g_uuid_string_random());
    g_autoptr(GPtrArray) reply = call_script(exchange, words, error);
    if (!reply)
        return false;
    if (!reply_is(reply, "joined")) {
        g_clear_pointer(&exchange->redis, sg_redis_free);
        return explain_refusal(exchange, reply, error);
    }
    if (g_strcmp0(exchange->epoch, item(reply, 1)) != 0)
        for (uint32_t i = 0; i < exchange->worker->place.count; i++)
            exchange->outboxes[i].delivered = 0;
    g_free(exchange->epoch);
    exchange->epoch = g_strdup(item(reply, 1));
    exchange->handled = 0;
    return true;
}

SgExchange *sg_exchange_join(const SgJoinOptions *options, GError **error) {
    const SgWorkerOptions *worker = options->worker;
    SgExchange *exchange = g_new(SgExchange, 1);
    *exchange = (SgExchange){
        .worker = worker,
        .settings = g_strdup(options->settings),
        .token = g_strdup(options->token),
        .ca_file = options->ca_file,
        .outboxes = g_new0(Outbox, worker->place.count),
    };
    g_snprintf(exchange->number, sizeof exchange->number, "%u", worker->place.number);
    g_snprintf(exchange->count, sizeof exchange->count, "%u", worker->place.count);
    for (uint32_t i = 0; i < worker->place.count; i++)
        exchange->outboxes[i].batches = g_ptr_array_new_with_free_func(free_batch);
    if (!join(exchange, options->is_fresh, error))
        g_clear_pointer(&exchange, sg_exchange_free);
    return exchange;
}

void sg_exchange_free(SgExchange *exchange) {
    if (!exchange)
        return;
    g_autofree char *lease = g_strconcat(exchange->prefix, "lease:", exchange->number, NULL);
    GPtrArray *reply =
        exchange->redis ? call(exchange, (const char *[]){"DEL", lease, NULL}, NULL) : NULL;
    g_clear_pointer(&reply, g_ptr_array_unref);
    sg_redis_free(exchange->redis);
    for (uint32_t i = 0; i < exchange->worker->place.count; i++)
        g_ptr_array_unref(exchange->outboxes[i].batches);
    g_free(exchange->outboxes);
    g_free(exchange->settings);
    g_free(exchange->token);
    g_free(exchange->prefix);
    g_free(exchange->epoch);
    g_free(exchange->problem);
    g_free(exchange);
}

GString *sg_exchange_outbox(SgExchange *exchange, uint32_t worker) {
    const Outbox *outbox = &exchange->outboxes[worker - 1];
    GPtrArray *batches = outbox->batches;
    if (batches->len == outbox->delivered ||
        ((GString *)batches->pdata[batches->len - 1])->len > LONGEST_BATCH)
        g_ptr_array_add(batches, g_string_new(NULL));
    return batches->pdata[batches->len - 1];
}

static GPtrArray *report(SgExchange *exchange, bool is_idle, const char *failure, GError **error) {
    g_autoptr(GPtrArray) words = script_command(exchange, report_script);
    g_ptr_array_add(words, g_strdup(exchange->epoch));
    g_ptr_array_add(words, is_idle ? g_strdup_printf("%u", exchange->handled) : g_strdup(""));
    g_ptr_array_add(words, g_strdup(failure));
    for (uint32_t i = 0; i < exchange->worker->place.count; i++) {
        const Outbox *outbox = &exchange->outboxes[i];
        for (unsigned batch = outbox->delivered; batch < outbox->batches->len; batch++) {
            g_ptr_array_add(words, g_strdup_printf("%u", i + 1));
            g_ptr_array_add(words, g_strdup(((GString *)outbox->batches->pdata[batch])->str));
        }
    }
    g_autoptr(GPtrArray) reply = call_script(exchange, words, error);
    if (reply && reply_is(reply, "unknown")) {
        g_clear_pointer(&exchange->redis, sg_redis_free);
        sg_fail(error, "Redis has lost job %s", exchange->worker->job);
        return NULL;
    }
    for (uint32_t i = 0; reply && i < exchange->worker->place.count; i++)
        exchange->outboxes[i].delivered = exchange->outboxes[i].batches->len;
    return g_steal_pointer(&reply);
}

/* Needs no acknowledgements: a worker that joins again reads its stream from the start. */
static bool receive(SgExchange *exchange, GPtrArray *received, GError **error) {
    g_autofree char *inbox = g_strconcat(exchange->prefix, "inbox:", exchange->number, NULL);
    const char *const words[] = {"XREADGROUP", "GROUP",
                                 "owner",      exchange->number,
                                 "COUNT",      BATCHES_AT_ONCE,
                                 "NOACK",      "STREAMS",
                                 inbox,        ">",
                                 NULL};
    g_autoptr(GPtrArray) reply = call(exchange, words, error);
    /* The stream's name, and then an identifier, a field and its value for each entry. */
    for (unsigned i = 3; reply && i < reply->len; i += 3, exchange->handled++)
        g_ptr_array_add(received, g_steal_pointer(&reply->pdata[i]));
    return reply;
}

/* Takes over `problem`, which becomes a failure once it has lasted `patience` seconds. */
static SgJobState wait_or_fail(SgExchange *exchange, char *problem, double patience) {
    int64_t now = g_get_monotonic_time();
    if (exchange->state != SG_JOB_WAITING)
        exchange->problem_since = now;
    g_free(exchange->problem);
    exchange->problem = problem;
    bool is_too_long = (double)(now - exchange->problem_since) >= patience * G_USEC_PER_SEC;
    return exchange->state = is_too_long ? SG_JOB_FAILED : SG_JOB_WAITING;
}

SgJobState sg_exchange_sync(SgExchange *exchange, bool is_idle, GPtrArray *received) {
    int64_t now = g_get_monotonic_time();
    if (exchange->state == SG_JOB_FAILED ||
        (!exchange->redis && now < exchange->last_attempt + RECONNECT_INTERVAL))
        return exchange->state;
    g_autoptr(GError) error = NULL;
    bool was_connected = exchange->redis;
    if (!was_connected) {
        exchange->last_attempt = now;
        join(exchange, false, &error);
    }
    g_autoptr(GPtrArray) reply = error ? NULL : report(exchange, is_idle, "", &error);
    double patience = exchange->worker->patience;
    if (!reply || !receive(exchange, received, &error)) {
        if (was_connected) /* Time the outage from now. */
            exchange->state = SG_JOB_RUNNING;
        return wait_or_fail(exchange, g_strdup(error->message),
                            MIN(patience, LONGEST_OUTAGE_SECONDS));
    }
    if (reply_is(reply, "failed"))
        return wait_or_fail(exchange, g_strdup(item(reply, 1)), 0);
    if (reply_is(reply, "missing"))
        return wait_or_fail(exchange,
                            g_strdup_printf("worker %s/%s of job %s is not running", item(reply, 1),
                                            exchange->count, exchange->worker->job),
                            patience);
    return exchange->state = reply_is(reply, "done") ? SG_JOB_DONE : SG_JOB_RUNNING;
}

const char *sg_exchange_problem(const SgExchange *exchange) {
    return exchange->problem;
}

void sg_exchange_abort(SgExchange *exchange, const char *message) {
    GPtrArray *reply = exchange->redis ? report(exchange, false, message, NULL) : NULL;
    g_clear_pointer(&reply, g_ptr_array_unref);
}

static GPtrArray *reserve(SgExchange *exchange, const char *origin, int64_t interval,
                          int64_t pause) {
    /* The key is not the job's, so that all jobs on one Redis share a host's rate limit. */
    g_autofree char *key = g_strconcat(sg_redis_prefix(exchange->redis), "pace:", origin, NULL);
    g_autofree char *interval_text = g_strdup_printf("%" G_GINT64_FORMAT, interval);
    g_autofree char *pause_text = g_strdup_printf("%" G_GINT64_FORMAT, pause);
    const char *const words[] = {"EVAL", reserve_script, "1", key, interval_text, pause_text, NULL};
    return call(exchange, words, NULL);
}

int64_t sg_exchange_reserve(void *data, const char *origin, int64_t interval, int64_t pause) {
    SgExchange *exchange = data;
    g_autoptr(GPtrArray) reply =
        exchange->redis ? reserve(exchange, origin, interval, pause) : NULL;
    /* Without Redis, each worker keeps to its share. */
    return reply ? g_ascii_strtoll(item(reply, 0), NULL, 10)
                 : pause + interval * exchange->worker->place.count;
}
