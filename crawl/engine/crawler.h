/* The state of a running crawl, which the files of this folder and the extensions work on. */
#pragma once

#include "crawl/classify/classifier.h"
#include "crawl/engine/extension.h"
#include "crawl/engine/time_left.h"
#include "crawl/fetch/fetcher.h"
#include "crawl/observer.h"
#include "crawl/record/intake.h"
#include "crawl/record/recorder.h"
#include "crawl/rules/traps.h"
#include "crawl/starts.h"

typedef enum {
    SG_STAGE_MET,
    SG_STAGE_TOO_DEEP,  /* Until a shorter path turns up. */
    SG_STAGE_UNSAMPLED, /* Until the samples of its shape show that it may be a page. */
    SG_STAGE_HELD,      /* By the trap guard. */
    SG_STAGE_REFUSED,
    SG_STAGE_OVER_BUDGET, /* Of its host, in a discovery. */
    SG_STAGE_FOREIGN,     /* An extension has taken it: another worker owns it. */
    SG_STAGE_DELAYED,     /* By an extension: a discovery has not entered its host. */
    SG_STAGE_PUT_OFF,
    SG_STAGE_QUEUED,
    SG_STAGE_FETCHING,
    SG_STAGE_DONE,
} SgStage;

/* What goes before all other URLs of its host under SG_ORDER_BEST; the last goes first. */
typedef enum {
    SG_URGENCY_NONE,
    SG_URGENCY_NEXT_RESULTS,
    SG_URGENCY_RESULT,
    SG_URGENCY_SEED,
    SG_URGENCY_SEARCH
} SgUrgency;

typedef struct {
    uint32_t depth; /* The shortest known; kept up only under --max-depth. */
    uint32_t first_link;
    uint8_t stage;        /* SgStage */
    uint8_t hops;         /* Redirects that led to it. */
    uint8_t urgency;      /* SgUrgency */
    uint8_t results_page; /* Its number among the results of a site's search, or 0. */
    bool is_start : 1;    /* A start URL, or one that a start URL redirects to. */
    bool was_queued : 1;
    bool was_put_off : 1;
    bool was_crossed_to : 1;
    bool holds_host : 1; /* It counts among the urgent URLs of its frontier. */
    bool is_trusted : 1; /* In a discovery: a page from a private address leads to it. */
    bool has_link : 1;
    bool reason_has_remedy : 1; /* It failed, and its reason says what to do about that. */
} SgUrlState;

typedef struct SgResourceCheck SgResourceCheck;

typedef struct {
    const SgCrawlOptions *options;
    const SgCrawlObserver *observer;
    GHashTable *notices; /* Those that it has heard, which no later pass repeats. Borrowed. */
    SgStarts starts;
    SgSettings settings;
    SgScope *scope;
    SgTraps *traps;
    SgFetcher *fetcher;
    SgIntake *intake;
    SgJournal *journal;
    SgRecorder *recorder;
    SgClassifier *classifier;   /* NULL if every answer with HTML is a page. */
    SgResourceCheck *resources; /* NULL if they are left out. */
    GArray *alternates;         /* See alternates.c. May be NULL. */
    GHashTable *withheld; /* By URL: responses that the observer hears of once they are judged. */
    GHashTable *health;   /* By host: see outage.c. */
    bool suspects_outage; /* No further transfer starts until that is checked. */
    char *doubt;          /* Why what was crawled may not be the site; or NULL. */
    SgExtension extensions[SG_MOST_EXTENSIONS + 1]; /* Ends with one without a type. */

    GArray *states; /* Of SgUrlState, by the builder's numbers. */
    uint32_t at_stage[SG_STAGE_DONE + 1];
    GArray *roots;
    unsigned judged_roots;
    GPtrArray *start_pages; /* Their URLs, one for each host. */
    unsigned seeded_start_pages;
    GPtrArray *vital_hosts; /* The site is lost when all of these are. */
    GQueue put_off;
    bool has_replayed;
    bool checks_external;
    bool has_left_folder;
    uint32_t max_pages; /* For now. */

    uint32_t html_answers;
    uint32_t left_out; /* Those of them that are no pages. */
    uint32_t replayed_pages;
    uint32_t resumed_pages;
    uint32_t errors;
    uint32_t resources_left;
    const char *current_url;
    int64_t began;
    int64_t last_progress;
    SgTimeLeft time_left;
    SgTimeEstimate time_estimate;
} SgCrawler;

static inline SgUrlRecord *sg_crawler_record(const SgCrawler *crawler, uint32_t url) {
    return sg_site_builder_record(crawler->recorder->builder, url);
}

static inline bool sg_crawler_is_worker(const SgCrawler *crawler) {
    return crawler->options->worker.redis;
}

static inline bool sg_crawler_is_discovery(const SgCrawler *crawler) {
    return crawler->options->discovery.is_on;
}

/* The engine calls extensions in the order in which they were added. It does not own them. */
void sg_crawler_extend(SgCrawler *crawler, const SgExtensionType *type, void *self);

/* Lets the extensions do what is due. Returns the microseconds until something is due again. */
int64_t sg_crawler_poll(SgCrawler *crawler);

/* Valid until the state of a newer URL is asked for. */
SgUrlState *sg_crawler_state(SgCrawler *crawler, uint32_t url);
void sg_crawler_set_stage(SgCrawler *crawler, uint32_t url, SgStage stage);
void sg_crawler_notice(const SgCrawler *crawler, const char *format, ...) G_GNUC_PRINTF(2, 3);
void sg_crawler_report_progress(SgCrawler *crawler);
void sg_crawler_report_wait(const SgCrawler *crawler, const char *what);
void sg_crawler_log(const SgCrawler *crawler, uint32_t url, int64_t milliseconds);

/* Tells the observer of a URL whose kind is known. */
void sg_crawler_announce(const SgCrawler *crawler, uint32_t url, const SgResponse *response);

/* So far, with those that are yet to be judged. */
uint32_t sg_crawler_pages(const SgCrawler *crawler);

/* Whether --max-pages allows for another request. */
bool sg_crawler_is_within_page_limit(const SgCrawler *crawler);

/* Why an extension cannot go on, or NULL. */
const char *sg_crawler_failure(const SgCrawler *crawler);

/* That, or why the site is lost; or NULL. */
const char *sg_crawler_loss(const SgCrawler *crawler);

/* SG_CRAWL_FINISHED for as long as nothing forces it to end. */
SgCrawlEnd sg_crawler_end(const SgCrawler *crawler);

static inline bool sg_crawler_is_running(const SgCrawler *crawler) {
    return sg_crawler_end(crawler) == SG_CRAWL_FINISHED;
}
