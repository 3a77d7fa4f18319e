#include "app/web/jobs.h"

#include "api/collect/crawl_cost.h"
#include "app/web/messages.h"
#include "app/web/priority.h"
#include "app/web/served_folder.h"
#include "app/web/table_reply.h"
#include "base/error.h"

enum { MAX_RUNNING = 4, MAX_FINISHED = 12, MAX_NOTICES = 50 };

typedef struct {
    SgJobs *jobs;
    const SgJobKind *kind;
    void *spec;
    char *store;
    char *path;
    GThread *thread;
    atomic_bool stop;

    /* The mutex of `jobs` guards the rest. */
    bool has_ended;
    GError *error;
    SgCrawlProgress progress;
    GString *url;
    json_t *notices;
    SgTable *log; /* Or NULL. */
} Job;

struct SgJobs {
    const char *root;
    GMutex mutex;
    GPtrArray *items; /* Of Job, the oldest first. */
};

static void free_job(void *data) {
    Job *job = data;
    g_thread_join(job->thread);
    job->kind->free_spec(job->spec);
    g_clear_error(&job->error);
    g_string_free(job->url, TRUE);
    json_decref(job->notices);
    sg_table_free(job->log);
    g_free(job->store);
    g_free(job->path);
    g_free(job);
}

SgJobs *sg_jobs_new(const char *root) {
    SgJobs *jobs = g_new0(SgJobs, 1);
    jobs->root = root;
    jobs->items = g_ptr_array_new_with_free_func(free_job);
    return jobs;
}

void sg_jobs_free(SgJobs *jobs) {
    for (guint i = 0; i < jobs->items->len; i++)
        ((Job *)jobs->items->pdata[i])->stop = true;
    g_ptr_array_unref(jobs->items);
    g_free(jobs);
}

static void on_progress(void *data, const SgCrawlProgress *progress) {
    Job *job = data;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&job->jobs->mutex);
    job->progress = *progress;
    g_string_assign(job->url, progress->url ? progress->url : "");
}

static void on_notice(void *data, const char *message) {
    Job *job = data;
    g_autofree char *notice = sg_web_message(job->jobs->root, message);
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&job->jobs->mutex);
    if (json_array_size(job->notices) < MAX_NOTICES)
        json_array_append_new(job->notices, sg_json_text(notice));
}

static SgTable *new_log(void) {
    SgTable *log = sg_table_new(0);
    sg_table_add(log, "number", SG_INTEGER);
    sg_table_add(log, "url", SG_TEXT);
    sg_table_add(log, "kind", SG_TEXT);
    sg_table_add(log, "status", SG_INTEGER);
    sg_table_add(log, "milliseconds", SG_INTEGER);
    sg_table_add(log, "reason", SG_TEXT);
    return log;
}

static void on_url(void *data, const SgUrlRecord *record, int64_t milliseconds) {
    Job *job = data;
    g_autofree char *reason = sg_web_stored_message(record->reason);
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&job->jobs->mutex);
    sg_table_append(job->log,
                    (SgCell[]){{.integer = (int64_t)job->log->row_count + 1},
                               {.text = record->url},
                               {.text = sg_url_kind_names[record->kind]},
                               {.integer = record->status ? record->status : SG_NULL_INTEGER},
                               {.integer = milliseconds < 0 ? SG_NULL_INTEGER : milliseconds},
                               {.text = reason}});
}

static void *run_job(void *data) {
    Job *job = data;
    sg_lower_thread_priority();
    SgCrawlObserver observer = {.progress = on_progress,
                                .notice = on_notice,
                                .url = job->log ? on_url : NULL,
                                .data = job,
                                .stop = &job->stop};
    GError *error = NULL;
    job->kind->run(job->spec, job->path, &observer, &error);
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&job->jobs->mutex);
    job->error = error;
    job->has_ended = true;
    return NULL;
}

static Job *find_job(const SgJobs *jobs, const char *store) {
    for (guint i = 0; i < jobs->items->len; i++)
        if (g_strcmp0(((Job *)jobs->items->pdata[i])->store, store) == 0)
            return jobs->items->pdata[i];
    return NULL;
}

static bool forget(SgJobs *jobs, const char *store, GError **error) {
    Job *job = find_job(jobs, store);
    if (job && !job->has_ended)
        return sg_fail(error, "this site is being crawled; wait for that, or stop it");
    g_ptr_array_remove(jobs->items, job);
    return true;
}

bool sg_jobs_forget(SgJobs *jobs, const char *store, GError **error) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&jobs->mutex);
    return forget(jobs, store, error);
}

static bool make_room(SgJobs *jobs, GError **error) {
    unsigned running = 0;
    for (guint i = jobs->items->len, kept = 0; i-- > 0;) {
        if (!((Job *)jobs->items->pdata[i])->has_ended)
            running++;
        else if (++kept > MAX_FINISHED)
            g_ptr_array_remove_index(jobs->items, i);
    }
    return running < MAX_RUNNING ||
           sg_fail(error, "%d crawls or imports are running; wait for one to end", MAX_RUNNING);
}

bool sg_jobs_start(SgJobs *jobs, const SgJobKind *kind, void *spec, const char *store,
                   bool keeps_log, SgReply *reply, GError **error) {
    g_autofree char *path = sg_web_path(jobs->root, store, error);
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&jobs->mutex);
    if (!path || !make_room(jobs, error) || !forget(jobs, store, error)) {
        kind->free_spec(spec);
        return false;
    }
    Job *job = g_new(Job, 1);
    *job = (Job){.jobs = jobs,
                 .kind = kind,
                 .spec = spec,
                 .store = g_strdup(store),
                 .path = g_steal_pointer(&path),
                 .url = g_string_new(NULL),
                 .notices = json_array(),
                 .log = keeps_log ? new_log() : NULL};
    job->thread = g_thread_new(kind->name, run_job, job);
    g_ptr_array_add(jobs->items, job);
    return sg_reply_json(reply, json_pack("{ss}", "store", store));
}

static const char *state_of(const Job *job) {
    if (!job->has_ended)
        return job->stop ? "stopping" : "running";
    if (!job->error)
        return "done";
    return g_error_matches(job->error, SG_ERROR, SG_ERROR_INTERRUPTED) ? "stopped" : "failed";
}

static json_t *describe(const Job *job) {
    const SgCrawlProgress *progress = &job->progress;
    g_autofree char *message =
        job->error ? sg_web_message(job->jobs->root, job->error->message) : NULL;
    g_autofree char *time_left = sg_describe_time_left(progress->time_left);
    return json_pack("{ss ss ss sI sI sI sf ss? so so sb so}", "store", job->store, "kind",
                     job->kind->name, "state", state_of(job), "pages", (json_int_t)progress->pages,
                     "queued", (json_int_t)progress->queued, "errors", (json_int_t)progress->errors,
                     "rate", isfinite(progress->rate) ? progress->rate : 0, "time_left", time_left,
                     "url", sg_json_text(job->url->str), "notices", json_deep_copy(job->notices),
                     "has_log", job->log != NULL, "error", sg_json_text(message));
}

json_t *sg_jobs_describe(SgJobs *jobs) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&jobs->mutex);
    json_t *list = json_array();
    for (guint i = 0; i < jobs->items->len; i++)
        json_array_append_new(list, describe(jobs->items->pdata[i]));
    return list;
}

bool sg_jobs_stop(SgJobs *jobs, const SgWebRequest *request, SgReply *reply, GError **error) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&jobs->mutex);
    Job *job = find_job(jobs, sg_web_request_text(request, "store"));
    if (!job)
        return sg_fail(error, "no such crawl is running");
    job->stop = true;
    return sg_reply_done(reply);
}

bool sg_jobs_reply_log(SgJobs *jobs, const SgWebRequest *request, SgReply *reply, GError **error) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&jobs->mutex);
    const Job *job = find_job(jobs, sg_web_request_text(request, "store"));
    return job && job->log ? sg_reply_table(reply, request, job->log, NULL, error)
                           : sg_fail(error, "there is no log of that crawl");
}
