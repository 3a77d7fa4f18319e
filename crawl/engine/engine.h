/* The state of a running crawl, shared by the files of this folder and crawl/crawl.c. */
#pragma once

#include "crawl/classify/classifier.h"
#include "crawl/crawl.h"
#include "crawl/discover/engines.h"
#include "crawl/discover/marks.h"
#include "crawl/discover/territory.h"
#include "crawl/fetch/fetcher.h"
#include "crawl/focus/leads.h"
#include "crawl/parallel/exchange.h"
#include "crawl/record/intake.h"
#include "crawl/record/recorder.h"
#include "crawl/rules/placeholder.h"
#include "crawl/rules/traps.h"
#include "crawl/starts.h"

typedef enum {
    SG_STAGE_MET,
    SG_STAGE_TOO_DEEP,  /* Until a shorter path turns up. */
    SG_STAGE_UNSAMPLED, /* Until the samples of its shape show that it may be a page. */
    SG_STAGE_HELD,      /* By the trap guard. */
    SG_STAGE_REFUSED,
    SG_STAGE_OVER_BUDGET, /* Of its host, in a discovery. */
    SG_STAGE_FOREIGN,     /* Another worker owns it, or a discovery has not entered its host. */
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
} SgUrlState;

typedef struct {
    SgExchange *exchange; /* NULL unless this is a worker of a parallel crawl. */
    SgPartition partition;
    SgJobState job;
    int64_t last_sync;
    int64_t waiting_since;
    const char **last_sources; /* By worker. */
    GQueue foreign;            /* To cross over to: a number and its source, in turn. */
} SgSharing;

typedef struct {
    SgEngines *engines;
    SgMarks *marks;
    SgTerritory territory;
    uint32_t named_hosts;
    uint32_t most_hosts;      /* For now. */
    bool has_news;            /* Since crossing was last considered. */
    GHashTable *site_queries; /* The SgSiteQuery of each URL that stands for one, by number. */
    GPtrArray *searches;      /* Holds on to those. */
} SgDiscovery;

typedef struct {
    const SgCrawlOptions *options;
    const SgCrawlObserver *observer;
    SgStarts starts;
    SgScope *scope;
    SgTraps *traps;
    SgFetcher *fetcher;
    SgIntake *intake;
    SgJournal *journal;
    SgRecorder *recorder;
    SgClassifier *classifier; /* NULL if every answer with HTML is a page. */
    GHashTable *withheld; /* By URL: responses that the observer hears of once they are judged. */
    GHashTable *health;   /* By host: see outage.c. */
    bool suspects_outage; /* No further transfer starts until that is checked. */
    SgFocusQuery *query;  /* NULL without one, and then `leads` is too. */
    SgLeads *leads;
    SgDiscovery *discovery; /* Or NULL. */

    GArray *states; /* Of SgUrlState, by the builder's numbers. */
    uint32_t at_stage[SG_STAGE_DONE + 1];
    GArray *roots;
    unsigned judged_roots;
    GPtrArray *start_pages; /* Their URLs, one for each host. */
    unsigned seeded_start_pages;
    GPtrArray *vital_hosts; /* The site is lost when all of these are. */
    SgSharing sharing;
    GQueue put_off;
    bool checks_external;
    bool has_left_folder;
    uint32_t max_pages; /* For now. */

    uint32_t html_answers;
    uint32_t left_out; /* Those of them that are no pages. */
    uint32_t replayed_pages;
    uint32_t errors;
    const char *current_url;
    int64_t began;
    int64_t last_progress;
} SgEngine;

static inline SgUrlRecord *sg_engine_record(const SgEngine *engine, uint32_t url) {
    return sg_site_builder_record(engine->recorder->builder, url);
}

/* engine.c: the loop. */

/* Valid until the state of a newer URL is asked for. */
SgUrlState *sg_engine_state(SgEngine *engine, uint32_t url);
void sg_engine_set_stage(SgEngine *engine, uint32_t url, SgStage stage);
void sg_engine_notice(const SgEngine *engine, const char *format, ...) G_GNUC_PRINTF(2, 3);
void sg_engine_report_progress(SgEngine *engine);
void sg_engine_report_wait(const SgEngine *engine, const char *what);
void sg_engine_log(const SgEngine *engine, uint32_t url, int64_t milliseconds);

/* Tells the observer of a URL whose kind is known. */
void sg_engine_announce(const SgEngine *engine, uint32_t url, const SgResponse *response);

/* So far, with those that are yet to be judged. */
uint32_t sg_engine_pages(const SgEngine *engine);

/* Why the site, or the job of a parallel crawl, is lost; or NULL. */
const char *sg_engine_loss(const SgEngine *engine);

/* SG_CRAWL_FINISHED for as long as nothing forces it to end. */
SgCrawlEnd sg_engine_end(const SgEngine *engine);

static inline bool sg_engine_is_running(const SgEngine *engine) {
    return sg_engine_end(engine) == SG_CRAWL_FINISHED;
}

bool sg_engine_replay_journal(SgEngine *engine, GError **error);

/* Fetches until nothing is queued, a limit is reached or the crawl has to end. */
bool sg_engine_drain(SgEngine *engine, GError **error);

/* single_requests.c: for when nothing else is being fetched. */

/* Whether the host can be sent requests, which this waits for. False if the crawl has to end. */
bool sg_engine_wait_until_open(SgEngine *engine, SgHost *host);

/* The caller frees it. NULL if the crawl has to end. */
SgRequest *sg_engine_fetch_now(SgEngine *engine, const char *url, SgPurpose purpose);

/* The same for the HTML page where the redirects from `url` end, with its body decompressed; NULL
 * if there is none. Unless it is NULL, `*has_moved` tells whether a redirect was permanent. */
SgResponse *sg_engine_fetch_page(SgEngine *engine, const char *url, bool *has_moved);

/* The lasting words of an answer that has not been through the intake, as a new set; NULL if it
 * has no body. This decompresses the body. */
SgHashSet *sg_engine_words_of(const SgEngine *engine, SgHtmlParser *parser, SgResponse *response);

/* outage.c and placeholder_start.c: a site that answers, but is not itself. */

/* For a response that has just been recorded. */
void sg_outage_note(SgEngine *engine, uint32_t url, const SgResponse *response);

/* Has the host of `url` checked at the next chance. */
void sg_outage_suspect(SgEngine *engine, const char *url);

/* For when nothing is being fetched. A host that is not itself gets its `refusal`. */
void sg_outage_check(SgEngine *engine, bool is_last_chance);

/* For a crawl that has followed every link. Fails if it has found only a placeholder. */
bool sg_placeholder_check_start(SgEngine *engine, GError **error);

/* admission.c: which URLs get queued. */

/* Offers the links or the redirect of a URL that is done. */
void sg_admit_successors(SgEngine *engine, uint32_t url);

/* Offers a URL that the page `source` leads to. `source` is NULL if a sitemap or the user names it:
 * then its looks do not count against it. */
void sg_admit(SgEngine *engine, uint32_t url, const char *source, uint32_t depth);

/* Offers the target of that one among the builder's links. */
void sg_admit_link(SgEngine *engine, uint32_t link);

/* Offers a URL that a sitemap or the user names, with the flag that says so. */
void sg_admit_named(SgEngine *engine, uint32_t url, uint8_t flag, uint32_t depth);

void sg_admit_to_queue(SgEngine *engine, uint32_t url);

/* Raises the urgency of a URL, whether or not it is queued yet. */
void sg_admit_urgently(SgEngine *engine, uint32_t url, SgUrgency urgency);

/* Whether a URL that has come out of a queue is to be fetched now. */
bool sg_admit_to_transfer(SgEngine *engine, uint32_t url);

/* Queues some of what the trap guard made wait. False if there is nothing. */
bool sg_admit_put_off(SgEngine *engine);

/* classifying.c: copies, tools and soft 404s.  */

void sg_classify_begin(SgEngine *engine);

/* Takes over the response if its URL is yet to be judged. */
bool sg_classify_withhold(SgEngine *engine, uint32_t url, SgResponse **response);

/* Does what the classifier has asked for. */
void sg_classify_take_steps(SgEngine *engine);

/* For when nothing more can be fetched. Returns whether that may have changed. */
bool sg_classify_advance(SgEngine *engine);

void sg_classify_finish(SgEngine *engine);

/* orphans.c: URLs that no link need lead to. */

void sg_seed_from_sitemaps(SgEngine *engine);
void sg_seed_from_list(SgEngine *engine);
void sg_seed_from_folder(SgEngine *engine);

/* sharing.c: the parallel crawl. But for the first two, these do nothing outside one. */

/* The sources and scope options as a new string, with those of the job for the worker `place`. */
char *sg_share_describe(const SgEngine *engine, const char *place);

bool sg_share_join(SgEngine *engine, GError **error);
void sg_share_clear(SgSharing *sharing);

/* Whether `url` is another worker's, and has been dealt with as the mode says. */
bool sg_share_hand_over(SgEngine *engine, uint32_t url, const char *source);

/* Tells the others that a start URL has moved the site to a twin. */
void sg_share_move(SgEngine *engine, const char *from, const char *to);

/* Offers some foreign URLs, in crossover mode. False if there are none. */
bool sg_share_cross_over(SgEngine *engine);

/* Sends and receives, if that is due. Returns the microseconds until it is due again. */
int64_t sg_share_sync(SgEngine *engine);

/* With nothing left to do, waits until URLs come (true) or the job ends (false). */
bool sg_share_wait(SgEngine *engine);

/* focusing.c: a crawl with a query. The first two serve any crawl. */

bool sg_focus_begin(SgEngine *engine, GError **error);
float sg_focus_priority(SgEngine *engine, uint32_t url);

/* Judges and learns from a response that has just been recorded. Fails if a regex ran away. */
bool sg_focus_note(SgEngine *engine, uint32_t url, SgResponse *response, GError **error);

/* Reorders the frontiers by what has been learnt, if that is due. */
void sg_focus_review(SgEngine *engine);

/* Completes the reason of each page. */
void sg_focus_finish(SgEngine *engine);

/* discovering.c: a discovery. */

bool sg_discover_begin(SgEngine *engine, GError **error);
void sg_discovery_free(SgDiscovery *discovery);
SgRegion *sg_discover_region(SgEngine *engine, uint32_t url);

/* Asks the search engines, once the user's seeds are queued. */
void sg_discover_seed(SgEngine *engine);

/* Whether `url` lies on a host that is not entered, and now waits for that. */
bool sg_discover_detain(SgEngine *engine, uint32_t url);

/* If `url` is waiting so, makes it a reason to enter its host. */
void sg_discover_propose(SgEngine *engine, uint32_t url);

/* Enters the hosts that promise more than anything in the queues. */
void sg_discover_cross(SgEngine *engine);

/* Whether the budget of its host allows for `url`, which is then counted. */
bool sg_discover_may_fetch(SgEngine *engine, uint32_t url);

/* For a response that has just been recorded: before its successors are offered, and after. */
void sg_discover_note(SgEngine *engine, uint32_t url, const SgResponse *response);
void sg_discover_look_abroad(SgEngine *engine, uint32_t url, const SgReading *reading);

/* Shows the terms that mark the relevant pages, asks the engines with them, and crawls on. */
bool sg_discover_refine(SgEngine *engine, GError **error);

/* Makes the hosts that were not entered external. Returns how many the budget kept it from. */
uint32_t sg_discover_finish(SgEngine *engine);

/* site_search.c: the search forms of a discovery. */

/* Sends the form of a page, if it is the site's first, and follows a page of results. */
void sg_forms_note(SgEngine *engine, uint32_t url, const SgResponse *response);

/* Says how to ask for `url`, if it stands for a form. */
void sg_forms_direct(const SgEngine *engine, uint32_t url, SgErrand *errand);

/* Names the sites whose form was not sent for want of --post-forms. */
void sg_forms_finish(const SgEngine *engine);

/* Corrects the judgement of a page of results. */
void sg_forms_judge_results(SgEngine *engine, uint32_t url, SgReading *reading);

/* verdict.c: what the crawl came to. */

/* Warns of start URLs that have led to no page, and fails if none has. */
bool sg_verdict_on_starts(SgEngine *engine, GError **error);

/* Gives each unfetched URL its reason. Returns what cut the crawl short as a new string, or NULL.
 */
char *sg_verdict_on_urls(SgEngine *engine, SgCrawlEnd end);

/* Marks a site that is an empty JavaScript shell as incomplete. */
void sg_verdict_on_scripts(SgSite *site);
