#include "crawl/fetch/fetcher.h"

#include "crawl/rules/sitemap.h"
#include "page/url/url.h"

#include <math.h>

enum { LONGEST_SLEEP = G_USEC_PER_SEC / 10, LATEST_TURN = G_USEC_PER_SEC / 50 };

typedef enum { INTERNAL, EXTERNAL, THIRD_PARTY, HOST_KINDS } HostKind;

struct SgFetcher {
    const SgCrawlOptions *options;
    const SgScope *scope;
    SgTransport network;
    SgTransport site;
    SgClock clock;
    SgCache *cache;
    SgSharedPace shared;
    SgScriptObserver *observe_script; /* Or NULL. */
    void *observer;
    GHashTable *hosts[HOST_KINDS]; /* By origin. */
    SgHost *last_host;
    GQueue busy_hosts;
    GHashTable *in_transfer;
    GQueue ended;
    uint64_t request_count;
};

SgFetcher *sg_fetcher_new(const SgCrawlOptions *options, const SgScope *scope,
                          SgTransports transports, SgClock clock) {
    SgFetcher *fetcher = g_new(SgFetcher, 1);
    *fetcher = (SgFetcher){options, scope, transports.network, transports.site, .clock = clock};
    for (size_t i = 0; i < G_N_ELEMENTS(fetcher->hosts); i++)
        fetcher->hosts[i] =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)sg_host_free);
    fetcher->in_transfer = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)sg_request_free, NULL);
    return fetcher;
}

void sg_fetcher_free(SgFetcher *fetcher) {
    if (!fetcher)
        return;
    fetcher->network.type->free(fetcher->network.self);
    if (fetcher->site.type)
        fetcher->site.type->free(fetcher->site.self);
    sg_cache_free(fetcher->cache);
    g_hash_table_unref(fetcher->in_transfer);
    g_queue_clear_full(&fetcher->ended, (GDestroyNotify)sg_request_free);
    g_queue_clear(&fetcher->busy_hosts);
    for (size_t i = 0; i < G_N_ELEMENTS(fetcher->hosts); i++)
        g_hash_table_unref(fetcher->hosts[i]);
    g_free(fetcher);
}

void sg_fetcher_use_cache(SgFetcher *fetcher, SgCache *cache) {
    fetcher->cache = cache;
}

void sg_fetcher_share_pace(SgFetcher *fetcher, SgSharedPace shared) {
    fetcher->shared = shared;
}

void sg_fetcher_observe_scripts(SgFetcher *fetcher, SgScriptObserver *observe, void *data) {
    fetcher->observe_script = observe;
    fetcher->observer = data;
}

static SgTransport transport_of(const SgFetcher *fetcher, const SgHost *host) {
    return fetcher->site.type && !host->is_external ? fetcher->site : fetcher->network;
}

static bool is_paced(const SgFetcher *fetcher, const SgHost *host) {
    return transport_of(fetcher, host).type->work;
}

static SgHost *find_host(SgFetcher *fetcher, const char *url, HostKind kind) {
    g_autofree char *origin = sg_url_origin(url);
    SgHost *host = g_hash_table_lookup(fetcher->hosts[kind], origin);
    if (host)
        return host;
    host = sg_host_new(fetcher->options, fetcher->scope, url, kind != INTERNAL, &fetcher->ended);
    host->obeys_robots = kind != EXTERNAL;
    g_hash_table_insert(fetcher->hosts[kind], host->origin, host);
    if (host->pace.interval > 0 && !host->is_local && fetcher->shared.sharers > 1)
        host->pace.most_transfers = MAX(host->pace.most_transfers / fetcher->shared.sharers, 1);
    return host;
}

SgHost *sg_fetcher_host(SgFetcher *fetcher, const char *url, bool is_external) {
    const SgHost *last = fetcher->last_host;
    if (!last || last->is_external != is_external || !sg_url_has_origin(url, last->origin))
        fetcher->last_host = find_host(fetcher, url, is_external ? EXTERNAL : INTERNAL);
    return fetcher->last_host;
}

SgHost *sg_fetcher_third_party(SgFetcher *fetcher, const char *url) {
    return find_host(fetcher, url, THIRD_PARTY);
}

static void list_as_busy(SgFetcher *fetcher, SgHost *host) {
    if (!host->is_listed)
        g_queue_push_tail(&fetcher->busy_hosts, host);
    host->is_listed = true;
}

void sg_fetcher_push(SgFetcher *fetcher, SgHost *host, uint32_t number, float priority) {
    sg_frontier_push(&host->frontier, number, priority);
    list_as_busy(fetcher, host);
}

void sg_fetcher_rank(SgFetcher *fetcher, SgRanking priority_of, void *data) {
    GHashTableIter hosts;
    g_hash_table_iter_init(&hosts, fetcher->hosts[INTERNAL]);
    for (void *host; g_hash_table_iter_next(&hosts, NULL, &host);)
        sg_frontier_rank(&((SgHost *)host)->frontier, priority_of, data);
}

float sg_fetcher_best_priority(const SgFetcher *fetcher) {
    float best = -INFINITY;
    for (const GList *item = fetcher->busy_hosts.head; item; item = item->next) {
        const SgFrontier *frontier = &((SgHost *)item->data)->frontier;
        if (sg_frontier_has_next(frontier))
            best = fmaxf(best, sg_frontier_next_priority(frontier));
    }
    return best;
}

void sg_fetcher_end_urgent(SgFetcher *fetcher, SgHost *host) {
    host->frontier.urgent--;
    list_as_busy(fetcher, host);
}

void sg_fetcher_clear(SgFetcher *fetcher) {
    for (GList *item = fetcher->busy_hosts.head; item; item = item->next)
        sg_frontier_clear(&((SgHost *)item->data)->frontier);
}

/* A turn that has gone by unused would come too close to another worker's, so it is booked anew. */
static int64_t shared_turn(const SgFetcher *fetcher, SgHost *host, int64_t own_turn) {
    int64_t now = sg_clock_now(fetcher->clock);
    if (own_turn > now)
        return own_turn;
    if (host->booked_turn + LATEST_TURN < now) {
        int64_t wait =
            fetcher->shared.reserve(fetcher->shared.data, host->origin, host->pace.interval, 0);
        host->booked_turn = (now = sg_clock_now(fetcher->clock)) + wait;
    }
    return host->booked_turn > now ? host->booked_turn : 0;
}

/* When the host may be sent a request; INT64_MAX if not before some transfer ends. */
static int64_t next_turn(const SgFetcher *fetcher, SgHost *host) {
    if (!is_paced(fetcher, host) || host->refusal)
        return 0;
    if (host->transfers >= MIN(host->pace.most_transfers, host->pace.congestion.limit) ||
        g_hash_table_size(fetcher->in_transfer) >= fetcher->options->concurrency)
        return INT64_MAX;
    int64_t turn = sg_pace_next_start(&host->pace);
    return fetcher->shared.reserve && host->pace.interval > 0 ? shared_turn(fetcher, host, turn)
                                                              : turn;
}

static size_t limit_for(const SgFetcher *fetcher, SgPurpose purpose) {
    if (purpose == SG_FOR_ROBOTS)
        return SG_LARGEST_ROBOTS_FILE;
    return purpose == SG_FOR_SITEMAP ? SG_LARGEST_SITEMAP : fetcher->options->max_body_size;
}

static void receive(SgFetcher *fetcher, SgTransport transport) {
    for (SgTransferResult result; transport.type->take(transport.self, &result);) {
        const SgRequest *request = result.owner;
        SgHost *host = request->host;
        /* Files and errors often come from a quicker server than the pages do. */
        if (request->want == SG_WANT_PAGE && result.response->body)
            sg_congestion_note(&host->pace.congestion, request->started,
                               sg_clock_now(fetcher->clock), host->transfers);
        if (fetcher->cache && !request->script && result.response->status == 304)
            sg_cache_revive(fetcher->cache, request->url, result.response);
        if (fetcher->observe_script && request->script && !host->is_external &&
            strcmp(request->script->method, "GET") == 0)
            fetcher->observe_script(fetcher->observer, result.response);
        g_hash_table_steal(fetcher->in_transfer, result.owner);
        host->transfers--;
        if (fetcher->shared.reserve && result.retry_after > 0)
            fetcher->shared.reserve(fetcher->shared.data, host->origin, 0,
                                    MIN(result.retry_after, SG_LONGEST_WAIT_SECONDS) *
                                        G_USEC_PER_SEC);
        list_as_busy(fetcher, host);
        sg_host_receive(result, sg_clock_now(fetcher->clock));
    }
}

static SgWantedFiles files_for(const SgFetcher *fetcher, SgPurpose purpose) {
    if (purpose != SG_FOR_PAGE && purpose != SG_FOR_START)
        return SG_NO_FILES;
    if (sg_crawl_reads_documents(fetcher->options))
        return SG_DOCUMENTS_AND_FEEDS;
    return purpose == SG_FOR_START ? SG_FEEDS : SG_NO_FILES;
}

static void send_request(SgFetcher *fetcher, SgRequest *request, int64_t now) {
    SgHost *host = request->host;
    host->transfers++;
    fetcher->request_count += is_paced(fetcher, host);
    host->booked_turn = 0;
    host->pace.last_start = request->started = now;
    g_hash_table_add(fetcher->in_transfer, request);
    SgWant want = sg_visit_is_aside(&request->visit) ? SG_WANT_STATUS : request->want;
    bool may_be_cached = fetcher->cache && request->purpose != SG_FOR_CHECK &&
                         want == SG_WANT_PAGE && !request->form;
    SgWantedFiles files = want == SG_WANT_PAGE ? files_for(fetcher, request->purpose) : SG_NO_FILES;
    g_autofree char *condition =
        may_be_cached ? sg_cache_condition(fetcher->cache, request->url, files) : NULL;
    SgTransferRequest transfer = {
        .url = request->address,
        .want = want,
        .files = files,
        .limit = limit_for(fetcher, request->purpose),
        .headers = (char *[]){condition, NULL},
        .owner = request,
        .form = request->form,
        .is_trusted = request->is_trusted,
        .cookies = sg_visit_cookies(&request->visit, &host->walls),
        .is_internal = !host->is_external,
    };
    if (request->script) {
        transfer.method = request->script->method;
        transfer.headers = request->script->headers;
        transfer.cookies = request->script->cookies;
        transfer.is_cross_origin = request->script->is_cross_origin;
    }
    SgTransport transport = transport_of(fetcher, host);
    transport.type->start(transport.self, &transfer);
    if (!transport.type->work)
        receive(fetcher, transport);
}

/* Returns when the next of its pending requests may go. */
static int64_t send_pending(SgFetcher *fetcher, SgHost *host, int64_t now) {
    for (const SgRequest *request; (request = sg_host_next_pending(host));) {
        int64_t turn = request->due > now ? request->due : next_turn(fetcher, host);
        if (turn > now)
            return turn;
        send_request(fetcher, g_queue_pop_head(&host->pending), now);
    }
    return INT64_MAX;
}

SgHost *sg_fetcher_pop(SgFetcher *fetcher, uint32_t *number) {
    int64_t now = sg_clock_now(fetcher->clock);
    SgHost *best = NULL;
    for (unsigned left = fetcher->busy_hosts.length; left > 0; left--) {
        GList *item = g_queue_pop_head_link(&fetcher->busy_hosts);
        g_queue_push_tail_link(&fetcher->busy_hosts, item);
        SgHost *host = item->data;
        if (!sg_frontier_has_next(&host->frontier) || !sg_host_is_open(host))
            continue;
        send_pending(fetcher, host, now);
        bool is_better = !best || sg_frontier_next_priority(&host->frontier) >
                                      sg_frontier_next_priority(&best->frontier);
        if (is_better && next_turn(fetcher, host) <= now)
            best = host;
        if (best && fetcher->options->order != SG_ORDER_BEST)
            break;
    }
    if (best)
        *number = sg_frontier_pop(&best->frontier);
    return best;
}

bool sg_fetcher_open(SgFetcher *fetcher, SgHost *host) {
    list_as_busy(fetcher, host);
    return sg_host_is_open(host);
}

void sg_fetcher_request(SgFetcher *fetcher, SgHost *host, const SgFetchRequest *fetch_request) {
    sg_host_request(host, fetch_request);
    list_as_busy(fetcher, host);
    send_pending(fetcher, host, sg_clock_now(fetcher->clock));
}

/* Returns when a host will next have something to send. */
static int64_t serve_hosts(SgFetcher *fetcher, bool has_room, int64_t now) {
    int64_t next = INT64_MAX;
    for (GList *item = fetcher->busy_hosts.head, *after; item; item = after) {
        after = item->next;
        SgHost *host = item->data;
        int64_t turn = send_pending(fetcher, host, now);
        next = MIN(next, turn);
        bool has_urls = sg_frontier_has_next(&host->frontier);
        if (has_room && has_urls && sg_host_is_open(host))
            next = MIN(next, next_turn(fetcher, host));
        if (!has_urls && host->pending.length == 0) {
            host->is_listed = false;
            g_queue_delete_link(&fetcher->busy_hosts, item);
        }
    }
    return next;
}

void sg_fetcher_work(SgFetcher *fetcher, int64_t longest_sleep, bool has_room) {
    int64_t now = sg_clock_now(fetcher->clock);
    int64_t next = serve_hosts(fetcher, has_room, now);
    longest_sleep = fetcher->ended.length > 0 ? 0 : MIN(longest_sleep, LONGEST_SLEEP);
    fetcher->network.type->work(fetcher->network.self, MIN(next - now, longest_sleep));
    receive(fetcher, fetcher->network);
}

SgRequest *sg_fetcher_take(SgFetcher *fetcher) {
    return g_queue_pop_head(&fetcher->ended);
}

uint64_t sg_fetcher_request_count(const SgFetcher *fetcher) {
    return fetcher->request_count;
}

void sg_fetcher_wake(void *fetcher) {
    SgTransport network = ((SgFetcher *)fetcher)->network;
    network.type->wake(network.self);
}
