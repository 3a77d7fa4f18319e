/* One origin, and what follows from its answers: robots.txt, retries, and whether it is still up.
 */
#pragma once

#include "crawl/fetch/frontier.h"
#include "crawl/fetch/http.h"
#include "crawl/fetch/pace.h"
#include "crawl/fetch/visit.h"
#include "crawl/rules/robots.h"
#include "crawl/rules/scope.h"

typedef enum {
    SG_FOR_PAGE,
    SG_FOR_START, /* A page whose redirect to a twin moves the whole site there. */
    SG_FOR_EXTERNAL,
    SG_FOR_SITEMAP,
    SG_FOR_CHECK, /* A page to compare others with. It is neither cached nor retried. */
    SG_FOR_ROBOTS,
    SG_FOR_PROBE,    /* Asks for a page that worked before, to tell a bad URL from a lost site. */
    SG_FOR_SCRIPT,   /* A page in the browser asks for it. */
    SG_FOR_RESOURCE, /* The status and size of an image or the like. */
    SG_FOR_RESOURCE_BODY,
} SgPurpose;

/* What a request SG_FOR_SCRIPT has beyond others. Its sender keeps it until the response. */
typedef struct {
    const char *method;
    char **headers;
    char **cookies; /* Lines of a cookie file, or NULL. */
    bool is_cross_origin;
    /* It does not come out of sg_fetcher_take. The response is only lent. */
    void (*on_response)(void *data, SgResponse *response);
    void *data;
} SgScriptRequest;

typedef struct SgHost SgHost;

typedef struct {
    SgHost *host;
    SgPurpose purpose;
    SgWant want;
    char *url;
    char *address;                 /* What is asked for: `url`, or where it has redirected to. */
    char *form;                    /* Encoded fields to POST there, or NULL. */
    bool is_trusted;               /* As for sg_guard_applies. */
    const SgScriptRequest *script; /* Or NULL. */
    SgVisit visit;
    unsigned failures;
    unsigned hops;
    bool outlived_outage;
    int64_t due;
    int64_t started;
    int64_t first_failed;
    SgResponse *response; /* Once it has ended. */
} SgRequest;

void sg_request_free(SgRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgRequest, sg_request_free)

struct SgHost {
    const SgCrawlOptions *options;
    const SgScope *scope;
    GQueue *ended; /* Where its requests go when they have their last response. */

    char *origin;
    bool is_external;
    bool obeys_robots; /* All do but those of external links, which are only asked for a status. */
    bool is_local;
    bool is_listed; /* Among the fetcher's hosts with work. */
    SgFrontier frontier;
    GQueue pending; /* Requests to send before any of the frontier, by due time. */
    unsigned transfers;
    SgPace pace;
    SgCookieWalls walls;

    bool is_trusted;   /* One of its URLs is, and so its robots.txt and probes are. */
    bool is_forbidden; /* Its address is one that it must not have. */
    bool robots_asked;
    SgRobots *robots; /* NULL until known. */
    char *refusal;    /* Why nothing more can be fetched from it; or NULL. */
    bool refusal_has_remedy;

    int64_t booked_turn; /* With the other workers of a parallel crawl; or 0. */
    bool has_start_page;
    bool has_answered;
    unsigned denials;   /* In a row. */
    char *sign_in_page; /* Where the last request that was turned away was sent; or NULL. */
    int64_t last_good_start;
    char *working_url; /* For probes; NULL if there are to be none. */
    GQueue suspects;   /* Failed requests that wait for the result of a probe. */
};

SgHost *sg_host_new(const SgCrawlOptions *options, const SgScope *scope, const char *url,
                    bool is_external, GQueue *ended);
void sg_host_free(SgHost *host);

/* Only the first two must be given. */
typedef struct {
    const char *url;
    SgPurpose purpose;
    bool is_trusted;
    const char *address; /* What to ask for in place of `url`. */
    const char *form;
    const SgScriptRequest *script;
} SgFetchRequest;

/* Adds a pending request, or ends it at once if robots.txt or a lost host forbids it. */
void sg_host_request(SgHost *host, const SgFetchRequest *fetch_request);

/* Whether it can take URLs from its frontier. The first call asks for robots.txt. */
bool sg_host_is_open(SgHost *host);

/* The pending request that is next, if it may be sent at all; else NULL. */
SgRequest *sg_host_next_pending(SgHost *host);

/* Takes over the request that a transfer has ended, with its response. */
void sg_host_receive(SgTransferResult result, int64_t now);
