/* What the workers of a job share in Redis: a stream of URLs for each, leases that show who is
 * alive, and each host's rate limit. There is no coordinator, and Redis may lose its data: a batch
 * may arrive twice, and a worker that finds its job gone sends everything again. */
#pragma once

#include "crawl/parallel/worker.h"

#include <stdbool.h>

typedef struct SgExchange SgExchange;

typedef struct {
    const SgWorkerOptions *worker; /* Borrowed. */
    const char *settings;          /* That all workers must agree on. */
    const char *token;             /* The same when this worker resumes, and no other's. */
    bool is_fresh;                 /* It has crawled nothing yet. */
    const char *ca_file;           /* Certificates to trust, borrowed; or NULL. */
} SgJoinOptions;

SgExchange *sg_exchange_join(const SgJoinOptions *options, GError **error);
void sg_exchange_free(SgExchange *exchange);

/* The next batch for a worker, to append lines to. */
GString *sg_exchange_outbox(SgExchange *exchange, uint32_t worker);

typedef enum {
    SG_JOB_RUNNING,
    SG_JOB_WAITING, /* For Redis to come back, or for a worker that has work but no lease. */
    SG_JOB_DONE,
    SG_JOB_FAILED,
} SgJobState;

/* Sends the batches and adds those that have come to `received`. `is_idle` says that all earlier
 * ones have been crawled. A lost connection is made again here. */
SgJobState sg_exchange_sync(SgExchange *exchange, bool is_idle, GPtrArray *received);

/* What the job waits for, or why it failed. */
const char *sg_exchange_problem(const SgExchange *exchange);

/* Ends the job for all workers, with this message. */
void sg_exchange_abort(SgExchange *exchange, const char *message);

/* Books a request to `origin`, `interval` after any worker's last and at least `pause` from now.
 * Returns the wait for it; all in microseconds. `data` is the SgExchange. */
int64_t sg_exchange_reserve(void *data, const char *origin, int64_t interval, int64_t pause);
