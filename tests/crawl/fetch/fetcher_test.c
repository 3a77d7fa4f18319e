/* Pacing and retries, against a scripted transport on a clock that only sleeping moves. */
#include "crawl/fetch/fetcher.h"

#define SITE "https://site.example"

enum { SECOND = G_USEC_PER_SEC, MOST_REQUESTS = 32 };

typedef struct {
    const char *robots;
    const uint16_t *statuses; /* Of the answers after robots.txt, 0-ended. Later ones are 200. */
    int64_t retry_after;      /* Comes with each 429. */

    int64_t now;
    GQueue results;
    int64_t starts[MOST_REQUESTS];
    size_t start_count;
    uint16_t last_status; /* Of the last request to end. */
} Server;

static int64_t read_clock(void *data) {
    return ((Server *)data)->now;
}

static void start(void *self, const SgTransferRequest *request) {
    Server *server = self;
    SgResponse *response = sg_response_new(request->url);
    response->status = 200;
    if (g_str_has_suffix(request->url, "/robots.txt")) {
        response->body = g_string_new(server->robots);
    } else {
        g_assert_cmpuint(server->start_count, <, MOST_REQUESTS);
        server->starts[server->start_count++] = server->now;
        if (server->statuses && *server->statuses)
            response->status = *server->statuses++;
    }
    if (response->status == 429 || response->status >= 500)
        sg_response_fail(response, SG_FAILED, "HTTP %u", response->status);
    SgTransferResult result = {response, request->owner,
                               .retry_after = response->status == 429 ? server->retry_after : 0};
    g_queue_push_tail(&server->results, g_memdup2(&result, sizeof result));
}

static void work(void *self, int64_t microseconds) {
    Server *server = self;
    if (server->results.length == 0)
        server->now += MAX(microseconds, 0);
}

static bool take(void *self, SgTransferResult *result) {
    g_autofree SgTransferResult *next = g_queue_pop_head(&((Server *)self)->results);
    if (next)
        *result = *next;
    return next;
}

static void do_nothing(void *self) {
    (void)self;
}

/* Asks for `count` pages at once, and returns when all have ended. */
static void fetch(Server *server, const char *origin, double rate, unsigned count) {
    static const SgTransportType type = {start, work, do_nothing, take, do_nothing};
    SgCrawlOptions options = sg_crawl_defaults;
    options.rate = rate;
    g_autoptr(SgScope) scope = sg_scope_new(&options, NULL, false, NULL);
    sg_scope_add_site(scope, origin);
    server->now = 1000 * (int64_t)SECOND;
    SgFetcher *fetcher = sg_fetcher_new(&options, scope, (SgTransports){.network = {&type, server}},
                                        (SgClock){read_clock, server});
    SgHost *host = sg_fetcher_host(fetcher, origin, false);
    while (!sg_fetcher_open(fetcher, host))
        sg_fetcher_work(fetcher, SECOND, true);
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *url = g_strdup_printf("%s%u", origin, i);
        sg_fetcher_request(fetcher, host, &(SgFetchRequest){.url = url, .purpose = SG_FOR_PAGE});
    }
    while (count > 0) {
        sg_fetcher_work(fetcher, SECOND, true);
        for (SgRequest *ended; (ended = sg_fetcher_take(fetcher)); count--) {
            server->last_status = ended->response->status;
            sg_request_free(ended);
        }
    }
    sg_fetcher_free(fetcher);
}

/* `waits` are the milliseconds between one request and the next. */
static void assert_waits(const Server *server, const char *waits) {
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 1; i < server->start_count; i++)
        g_string_append_printf(found, "%s%d", i > 1 ? " " : "",
                               (int)((server->starts[i] - server->starts[i - 1]) / 1000));
    g_assert_cmpstr(found->str, ==, waits);
}

static void test_pace(void) {
    static const struct {
        const char *origin;
        double rate;
        const char *robots;
        const char *waits;
    } cases[] = {
        {SITE "/", -1, "", "100 100 100"},
        {"http://localhost/", -1, "", "0 0 0"},
        {SITE "/", 0, "", "0 0 0"},
        {SITE "/", 4, "", "250 250 250"},
        {SITE "/", 4, "User-agent: *\nCrawl-delay: 2\n", "2000 2000 2000"},
        {SITE "/", 4, "User-agent: *\nCrawl-delay: 86400\n", "60000 60000 60000"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Server server = {.robots = cases[i].robots};
        fetch(&server, cases[i].origin, cases[i].rate, 4);
        assert_waits(&server, cases[i].waits);
    }
}

static void test_retries(void) {
    static const struct {
        uint16_t statuses[6];
        int64_t retry_after;
        const char *waits;
        uint16_t last_status;
    } cases[] = {
        {{404}, 0, "", 404},
        {{503}, 0, "500", 200},
        {{503, 502, 500, 503, 200}, 0, "500 1000 2000", 503},
        {{429}, 7, "7000", 200},
        {{429, 429}, 3600, "60000", 429},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Server server = {.statuses = cases[i].statuses, .retry_after = cases[i].retry_after};
        fetch(&server, SITE "/", -1, 1);
        assert_waits(&server, cases[i].waits);
        g_assert_cmpuint(server.last_status, ==, cases[i].last_status);
    }
}

static void test_slowing_down(void) {
    Server server = {.statuses = (const uint16_t[]){429, 0}};
    fetch(&server, SITE "/", -1, 3);
    g_assert_cmpint(server.starts[1] - server.starts[0], ==, SECOND / 5);
    g_assert_cmpint(server.starts[2] - server.starts[1], <, SECOND / 5);
    g_assert_cmpint(server.starts[2] - server.starts[1], >, SECOND / 10);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fetcher/keeps-the-pace", test_pace);
    g_test_add_func("/fetcher/retries-with-longer-waits", test_retries);
    g_test_add_func("/fetcher/halves-its-pace-after-429-and-recovers", test_slowing_down);
    return g_test_run();
}
