/* Background jobs: the crawls and imports that are running or recently finished. Each has a thread,
 * and is identified by its store. */
#pragma once

#include "app/web/request.h"
#include "crawl/crawl.h"
#include "graph/table.h"

typedef struct SgJobs SgJobs;

typedef struct {
    const char *name;
    /* Writes the store at `path`, on the job's thread, and reports its progress to `observer`. */
    bool (*run)(void *spec, const char *path, const SgCrawlObserver *observer, GError **error);
    GDestroyNotify free_spec;
} SgJobKind;

/* It borrows `root`. */
SgJobs *sg_jobs_new(const char *root);

/* Stops every job, and waits for it. */
void sg_jobs_free(SgJobs *jobs);

/* Takes ownership of `spec`, and replies {"store": STORE}. It fails if a job is writing that store.
 */
bool sg_jobs_start(SgJobs *jobs, const SgJobKind *kind, void *spec, const char *store,
                   bool keeps_log, SgReply *reply, GError **error);

/* Forgets the job of `store`, if there is one. It fails if that is still running. */
bool sg_jobs_forget(SgJobs *jobs, const char *store, GError **error);

/* A new array with an object for each job: store, kind, state (running, stopping, done, stopped or
 * failed), pages, queued, errors, rate, url, notices, has_log and error. */
json_t *sg_jobs_describe(SgJobs *jobs);

/* Both take the field `store`. The log is a table with a row for each URL met. */
bool sg_jobs_stop(SgJobs *jobs, const SgWebRequest *request, SgReply *reply, GError **error);
bool sg_jobs_reply_log(SgJobs *jobs, const SgWebRequest *request, SgReply *reply, GError **error);
