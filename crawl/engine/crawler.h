/* The state of a running crawl, shared by the files of this folder and crawl/crawl.c. */
#pragma once

#include "crawl/classify/classifier.h"
#include "crawl/discover/host_budget.h"
#include "crawl/discover/marks.h"
#include "crawl/discover/search_engines.h"
#include "crawl/fetch/fetcher.h"
#include "crawl/focus/link_scorer.h"
#include "crawl/observer.h"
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
    SgSearchEngines *engines;
    SgMarks *marks;
    SgHostBudget host_budget;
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
    SgFocusQuery *query;  /* NULL without one, and then `link_scorer` is too. */
    SgLinkScorer *link_scorer;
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
} SgCrawler;

static inline SgUrlRecord *sg_crawler_record(const SgCrawler *crawler, uint32_t url) {
    return sg_site_builder_record(crawler->recorder->builder, url);
}

/* crawler.c: the loop. */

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

/* Why the site, or the job of a parallel crawl, is lost; or NULL. */
const char *sg_crawler_loss(const SgCrawler *crawler);

/* SG_CRAWL_FINISHED for as long as nothing forces it to end. */
SgCrawlEnd sg_crawler_end(const SgCrawler *crawler);

static inline bool sg_crawler_is_running(const SgCrawler *crawler) {
    return sg_crawler_end(crawler) == SG_CRAWL_FINISHED;
}

bool sg_crawler_replay_journal(SgCrawler *crawler, GError **error);

/* Fetches until nothing is queued, a limit is reached or the crawl has to end. */
bool sg_crawler_drain(SgCrawler *crawler, GError **error);

/* single_requests.c: for when nothing else is being fetched. */

/* Whether the host can be sent requests, which this waits for. False if the crawl has to end. */
bool sg_crawler_wait_until_open(SgCrawler *crawler, SgHost *host);

/* The caller frees it. NULL if the crawl has to end. */
SgRequest *sg_crawler_fetch_now(SgCrawler *crawler, const char *url, SgPurpose purpose);

/* The same for the HTML page where the redirects from `url` end, with its body decompressed; NULL
 * if there is none. Unless it is NULL, `*has_moved` tells whether a redirect was permanent. */
SgResponse *sg_crawler_fetch_page(SgCrawler *crawler, const char *url, bool *has_moved);

/* The lasting words of an answer that has not been through the intake, as a new set; NULL if it
 * has no body. This decompresses the body. */
SgHashSet *sg_crawler_words_of(const SgCrawler *crawler, SgHtmlParser *parser,
                               SgResponse *response);

/* outage.c and placeholder_start.c: a site that answers, but is not itself. */

/* For a response that has just been recorded. */
void sg_outage_note(SgCrawler *crawler, uint32_t url, const SgResponse *response);

/* Has the host of `url` checked at the next chance. */
void sg_outage_suspect(SgCrawler *crawler, const char *url);

/* For when nothing is being fetched. A host that is not itself gets its `refusal`. */
void sg_outage_check(SgCrawler *crawler, bool is_last_chance);

/* For a crawl that has followed every link. Fails if it has found only a placeholder. */
bool sg_placeholder_check_start(SgCrawler *crawler, GError **error);

/* admission.c: which URLs get queued. */

/* Offers the links or the redirect of a URL that is done. */
void sg_admit_successors(SgCrawler *crawler, uint32_t url);

/* Offers a URL that the page `source` leads to. `source` is NULL if a sitemap or the user names it:
 * then its looks do not count against it. */
void sg_admit(SgCrawler *crawler, uint32_t url, const char *source, uint32_t depth);

/* Offers the target of that one among the builder's links. */
void sg_admit_link(SgCrawler *crawler, uint32_t link);

/* Offers a URL that a sitemap or the user names, with the flag that says so. */
void sg_admit_named(SgCrawler *crawler, uint32_t url, uint8_t flag, uint32_t depth);

void sg_admit_to_queue(SgCrawler *crawler, uint32_t url);

/* Raises the urgency of a URL, whether or not it is queued yet. */
void sg_admit_urgently(SgCrawler *crawler, uint32_t url, SgUrgency urgency);

/* Whether a URL that has come out of a queue is to be fetched now. */
bool sg_admit_to_transfer(SgCrawler *crawler, uint32_t url);

/* Queues some of what the trap guard made wait. False if there is nothing. */
bool sg_admit_put_off(SgCrawler *crawler);

/* classifying.c: copies, tools and soft 404s.  */

void sg_classify_begin(SgCrawler *crawler);

/* Takes over the response if its URL is yet to be judged. */
bool sg_classify_withhold(SgCrawler *crawler, uint32_t url, SgResponse **response);

/* Does what the classifier has asked for. */
void sg_classify_take_steps(SgCrawler *crawler);

/* For when nothing more can be fetched. Returns whether that may have changed. */
bool sg_classify_advance(SgCrawler *crawler);

void sg_classify_finish(SgCrawler *crawler);

/* orphans.c: URLs that no link need lead to. */

void sg_seed_from_sitemaps(SgCrawler *crawler);
void sg_seed_from_list(SgCrawler *crawler);
void sg_seed_from_folder(SgCrawler *crawler);

/* sharing.c: the parallel crawl. But for the first two, these do nothing outside one. */

/* The sources and scope options as a new string, with those of the job for the worker `place`. */
char *sg_share_describe(const SgCrawler *crawler, const char *place);

bool sg_share_join(SgCrawler *crawler, GError **error);
void sg_share_clear(SgSharing *sharing);

/* Whether `url` is another worker's, and has been dealt with as the mode says. */
bool sg_share_hand_over(SgCrawler *crawler, uint32_t url, const char *source);

/* Tells the others that a start URL has moved the site to a twin. */
void sg_share_move(SgCrawler *crawler, const char *from, const char *to);

/* Offers some foreign URLs, in crossover mode. False if there are none. */
bool sg_share_cross_over(SgCrawler *crawler);

/* Sends and receives, if that is due. Returns the microseconds until it is due again. */
int64_t sg_share_sync(SgCrawler *crawler);

/* With nothing left to do, waits until URLs come (true) or the job ends (false). */
bool sg_share_wait(SgCrawler *crawler);

/* focusing.c: a crawl with a query. The first two serve any crawl. */

bool sg_focus_begin(SgCrawler *crawler, GError **error);
float sg_focus_priority(SgCrawler *crawler, uint32_t url);

/* Judges and learns from a response that has just been recorded. Fails if a regex ran away. */
bool sg_focus_note(SgCrawler *crawler, uint32_t url, SgResponse *response, GError **error);

/* Reorders the frontiers by what has been learnt, if that is due. */
void sg_focus_review(SgCrawler *crawler);

/* Completes the reason of each page. */
void sg_focus_finish(SgCrawler *crawler);

/* discovering.c: a discovery. */

bool sg_discover_begin(SgCrawler *crawler, GError **error);
void sg_discovery_free(SgDiscovery *discovery);
SgKnownHost *sg_discover_known_host(SgCrawler *crawler, uint32_t url);

/* Asks the search engines, once the user's seeds are queued. */
void sg_discover_seed(SgCrawler *crawler);

/* Whether `url` lies on a host that is not entered, and now waits for that. */
bool sg_discover_detain(SgCrawler *crawler, uint32_t url);

/* If `url` is waiting so, makes it a reason to enter its host. */
void sg_discover_propose(SgCrawler *crawler, uint32_t url);

/* Enters the hosts that promise more than anything in the queues. */
void sg_discover_cross(SgCrawler *crawler);

/* Whether the budget of its host allows for `url`, which is then counted. */
bool sg_discover_may_fetch(SgCrawler *crawler, uint32_t url);

/* For a response that has just been recorded: before its successors are offered, and after. */
void sg_discover_note(SgCrawler *crawler, uint32_t url, const SgResponse *response);
void sg_discover_look_abroad(SgCrawler *crawler, uint32_t url, const SgPageAssessment *assessment);

/* Shows the terms that mark the relevant pages, asks the engines with them, and crawls on. */
bool sg_discover_refine(SgCrawler *crawler, GError **error);

/* Makes the hosts that were not entered external. Returns how many the budget kept it from. */
uint32_t sg_discover_finish(SgCrawler *crawler);

/* site_search.c: the search forms of a discovery. */

/* Sends the form of a page, if it is the site's first, and follows a page of results. */
void sg_forms_note(SgCrawler *crawler, uint32_t url, const SgResponse *response);

/* Says how to ask for `url`, if it stands for a form. */
void sg_forms_direct(const SgCrawler *crawler, uint32_t url, SgFetchRequest *fetch_request);

/* Names the sites whose form was not sent for want of --post-forms. */
void sg_forms_finish(const SgCrawler *crawler);

/* Corrects the judgement of a page of results. */
void sg_forms_judge_results(SgCrawler *crawler, uint32_t url, SgPageAssessment *assessment);

/* verdict.c: what the crawl came to. */

/* Warns of start URLs that have led to no page, and fails if none has. */
bool sg_verdict_on_starts(SgCrawler *crawler, GError **error);

/* Gives each unfetched URL its reason. Returns what cut the crawl short as a new string, or NULL.
 */
char *sg_verdict_on_urls(SgCrawler *crawler, SgCrawlEnd end);

/* Marks a site that is an empty JavaScript shell as incomplete. */
void sg_verdict_on_scripts(SgSite *site);
