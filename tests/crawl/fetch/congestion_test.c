/* The fetcher against simulated servers, on a clock that only sleeping moves. */
#include "crawl/fetch/fetcher.h"

enum { MILLISECOND = 1000, SECOND = G_USEC_PER_SEC, PAGES = 400 };

typedef struct {
    SgTransferResult result;
    int64_t due;
} Answer;

typedef struct Server {
    /* How long the request of that number takes, as one of `transfers`. */
    int64_t (*time_of)(struct Server *server, unsigned number, unsigned transfers);
    int64_t patience; /* It answers 503 to a request that would take longer, unless this is 0. */

    int64_t now;
    int64_t free_at;
    double load;
    GQueue answers; /* By due time. */
    unsigned requests;
    unsigned errors;
    unsigned late_transfers; /* The most at once, in the second half of the crawl. */
} Server;

static int64_t read_clock(void *data) {
    return ((Server *)data)->now;
}

static int earlier_first(const void *a, const void *b, void *data) {
    (void)data;
    return ((const Answer *)a)->due <= ((const Answer *)b)->due ? -1 : 1;
}

static void start(void *self, const SgTransferRequest *request) {
    Server *server = self;
    unsigned transfers = server->answers.length + 1;
    int64_t time = server->time_of(server, server->requests++, transfers);
    SgResponse *response = sg_response_new(request->url);
    response->status = 200;
    response->body = g_string_new("");
    if (server->patience && time > server->patience) {
        sg_response_fail(response, SG_FAILED, "HTTP %u", response->status = 503);
        server->errors++;
    }
    if (server->requests > PAGES / 2)
        server->late_transfers = MAX(server->late_transfers, transfers);
    Answer answer = {{response, request->owner}, server->now + time};
    g_queue_insert_sorted(&server->answers, g_memdup2(&answer, sizeof answer), earlier_first, NULL);
}

static void work(void *self, int64_t microseconds) {
    Server *server = self;
    const Answer *next = g_queue_peek_head(&server->answers);
    server->now = MIN(server->now + MAX(microseconds, 0), next ? next->due : INT64_MAX);
}

static bool take(void *self, SgTransferResult *result) {
    Server *server = self;
    Answer *next = g_queue_peek_head(&server->answers);
    if (!next || next->due > server->now)
        return false;
    *result = next->result;
    g_free(g_queue_pop_head(&server->answers));
    return true;
}

static void do_nothing(void *self) {
    (void)self;
}

/* Fetches the start page and then all others, with the default options. Returns the seconds. */
static double crawl(Server *server) {
    static const SgTransportType type = {start, work, do_nothing, take, do_nothing};
    static const char origin[] = "https://site.example/";
    g_autoptr(SgScope) scope = sg_scope_new(&sg_crawl_defaults, NULL, false, NULL);
    sg_scope_add_site(scope, origin);
    SgFetcher *fetcher =
        sg_fetcher_new(&sg_crawl_defaults, scope, (SgTransports){.network = {&type, server}},
                       (SgClock){read_clock, server});
    SgHost *host = sg_fetcher_host(fetcher, origin, false);
    while (!sg_fetcher_open(fetcher, host))
        sg_fetcher_work(fetcher, SECOND, true);
    for (unsigned asked = 0, ended = 0; ended < PAGES;) {
        for (; asked < (ended ? PAGES : 1); asked++)
            sg_fetcher_request(fetcher, host, &(SgFetchRequest){origin, SG_FOR_PAGE});
        sg_fetcher_work(fetcher, SECOND, true);
        for (SgRequest *request; (request = sg_fetcher_take(fetcher)); ended++)
            sg_request_free(request);
    }
    sg_fetcher_free(fetcher);
    return (double)server->now / SECOND;
}

/* It makes one page at a time, in 300 ms. */
static int64_t queueing(Server *server, unsigned number, unsigned transfers) {
    (void)number, (void)transfers;
    server->free_at = MAX(server->free_at, server->now) + 300 * (int64_t)MILLISECOND;
    return server->free_at - server->now;
}

/* It gets slower for as long as it has more than three requests at once. */
static int64_t thrashing(Server *server, unsigned number, unsigned transfers) {
    (void)number;
    server->load = MAX(server->load + (transfers > 3 ? 0.03 * transfers : -0.2), 0);
    return (int64_t)(400 * MILLISECOND * (1 + server->load));
}

/* Its start page is cached, and the others take their time, however many are asked for. */
static int64_t slow_pages(Server *server, unsigned number, unsigned transfers) {
    (void)server, (void)transfers;
    return (int64_t)(number < 2 ? 10 : 700) * MILLISECOND;
}

/* Half of its pages are slow, in no order. */
static int64_t mixed_pages(Server *server, unsigned number, unsigned transfers) {
    (void)server, (void)transfers;
    return (int64_t)(number < 2 || (number * 2654435761U) >> 31 ? 20 : 900) * MILLISECOND;
}

static void test_queue(void) {
    Server server = {queueing};
    g_assert_cmpfloat(crawl(&server), <, 1.02 * PAGES * 0.3);
    g_assert_cmpuint(server.late_transfers, <=, 4);
}

static void test_thrashing(void) {
    Server server = {thrashing, .patience = 5 * (int64_t)SECOND};
    crawl(&server);
    g_assert_cmpuint(server.errors, ==, 0);
}

static void test_slow_pages(void) {
    Server slow = {slow_pages}, mixed = {mixed_pages};
    g_assert_cmpfloat(crawl(&slow), <, 1.25 * PAGES / 10);
    g_assert_cmpfloat(crawl(&mixed), <, 1.25 * PAGES / 10);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/congestion/keeps-a-queue-short-at-no-cost", test_queue);
    g_test_add_func("/congestion/backs-off-before-errors-begin", test_thrashing);
    g_test_add_func("/congestion/keeps-the-rate-for-pages-that-are-always-slow", test_slow_pages);
    return g_test_run();
}
