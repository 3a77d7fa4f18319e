/* Keeps a queue for each host, and gives each its turns on a transport. */
#pragma once

#include "base/clock.h"
#include "crawl/fetch/cache.h"
#include "crawl/fetch/host.h"

typedef struct SgFetcher SgFetcher;

typedef struct {
    SgTransport network; /* The one that the fetcher sleeps in. */
    SgTransport site;    /* For internal URLs, unless it is zeros. */
} SgTransports;

/* Takes over the transports, and borrows the rest. */
SgFetcher *sg_fetcher_new(const SgCrawlOptions *options, const SgScope *scope,
                          SgTransports transports, SgClock clock);
void sg_fetcher_free(SgFetcher *fetcher);

/* Takes over `cache`. */
void sg_fetcher_use_cache(SgFetcher *fetcher, SgCache *cache);

/* The turns on each host, as the workers of a parallel crawl share them. */
typedef struct {
    int64_t (*reserve)(void *data, const char *origin, int64_t interval,
                       int64_t pause); /* As sg_exchange_reserve. */
    void *data;
    unsigned sharers; /* The workers that may crawl one host. */
} SgSharedPace;

void sg_fetcher_share_pace(SgFetcher *fetcher, SgSharedPace shared);

/* Lends `observe` each answer to a GET of the browser, before its body is decompressed. */
typedef void SgScriptObserver(void *data, const SgResponse *response);
void sg_fetcher_observe_scripts(SgFetcher *fetcher, SgScriptObserver *observe, void *data);

/* The fetcher owns its hosts. */
SgHost *sg_fetcher_host(SgFetcher *fetcher, const char *url, bool is_external);

/* An external host that scripts load from. Its robots.txt counts. */
SgHost *sg_fetcher_third_party(SgFetcher *fetcher, const char *url);

void sg_fetcher_push(SgFetcher *fetcher, SgHost *host, uint32_t number, float priority);

/* As sg_frontier_rank, for all hosts. */
void sg_fetcher_rank(SgFetcher *fetcher, SgRanking priority_of, void *data);

/* The highest priority in any frontier, or -INFINITY. */
float sg_fetcher_best_priority(const SgFetcher *fetcher);

/* An urgent URL of the host is no longer under way. */
void sg_fetcher_end_urgent(SgFetcher *fetcher, SgHost *host);

/* A URL from the frontier of a host that may be asked right now. NULL if there is none. Hosts
 * take turns, but for SG_ORDER_BEST. */
SgHost *sg_fetcher_pop(SgFetcher *fetcher, uint32_t *number);

/* Empties all frontiers. */
void sg_fetcher_clear(SgFetcher *fetcher);

/* Whether the host can be sent requests yet. If not, sg_fetcher_work will get it there. */
bool sg_fetcher_open(SgFetcher *fetcher, SgHost *host);

/* The host must be open. */
void sg_fetcher_request(SgFetcher *fetcher, SgHost *host, const SgFetchRequest *fetch_request);

/* Sends what is due, and receives. Sleeps, for at most that many microseconds, until something may
 * have changed; a URL in a frontier becoming due counts as that only if `has_room`. */
void sg_fetcher_work(SgFetcher *fetcher, int64_t longest_sleep, bool has_room);

/* The next request that has ended, for the caller to free; or NULL. */
SgRequest *sg_fetcher_take(SgFetcher *fetcher);

/* The requests that it has sent over the network, with retries and redirects. */
uint64_t sg_fetcher_request_count(const SgFetcher *fetcher);

/* Ends the wait of sg_fetcher_work. Safe on any thread. */
void sg_fetcher_wake(void *fetcher);
