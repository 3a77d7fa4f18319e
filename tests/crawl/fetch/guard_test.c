#include "crawl/fetch/http.h"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <netdb.h>
#include <stdatomic.h>
#include <unistd.h>

#define PUBLIC_ADDRESS "203.0.113.1" /* Only ever named, never contacted. */

/* Stands in for the system's resolver, so that no name is ever looked up. Like an attacker's name
 * server, it has a public address for turncoat.test only the first time. */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *req,
                struct addrinfo **pai) {
    static atomic_uint turncoat_count;
    if (g_str_equal(name, "turncoat.test"))
        name = turncoat_count++ == 0 ? PUBLIC_ADDRESS : "127.0.0.1";
    else if (g_str_equal(name, "six.test"))
        name = "2001:db8::1";
    else if (g_str_equal(name, "inner.test"))
        name = "127.0.0.1";
    struct addrinfo hints = {.ai_flags = AI_NUMERICHOST, .ai_socktype = req->ai_socktype};
    __typeof__(getaddrinfo) *parse = dlsym(RTLD_NEXT, "getaddrinfo");
    return parse(name, service, &hints, pai);
}

static void test_crawl_is_guarded_once_a_home_is_public(void) {
    g_autoptr(SgGuard) guard = sg_guard_new(&sg_crawl_defaults);
    sg_guard_name(guard, "http://localhost:81/");
    sg_guard_name(guard, "http://second.localhost/");
    sg_guard_note(guard, "http://localhost:81/", "127.0.0.1");
    g_assert_false(sg_guard_applies(guard, "http://other.test/", false));
    sg_guard_note(guard, "http://second.localhost/", PUBLIC_ADDRESS);
    g_assert_true(sg_guard_applies(guard, "http://other.test/", false));
    g_assert_true(sg_guard_applies(guard, "http://localhost:82/", false));
    g_assert_false(sg_guard_applies(guard, "http://localhost:81/a", false));
    g_assert_false(sg_guard_applies(guard, "http://other.test/", true));
    /* Its name may not turn to a private address later. */
    g_assert_true(sg_guard_applies(guard, "http://second.localhost/a", true));
}

/* On loopback. It serves one connection at a time, and refuses every tunnel. */
typedef struct {
    int listener;
    int connection;
    char *url;
    GString *log; /* "+" for a connection, and the method and target of each request. */
} Server;

static Server server_new(void) {
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;
    g_assert_no_errno(bind(listener, (struct sockaddr *)&address, length));
    g_assert_no_errno(listen(listener, 1));
    g_assert_no_errno(getsockname(listener, (struct sockaddr *)&address, &length));
    return (Server){listener, -1, g_strdup_printf("http://127.0.0.1:%u/", ntohs(address.sin_port)),
                    g_string_new(NULL)};
}

static void server_clear(Server *server) {
    close(server->listener);
    close(server->connection);
    g_free(server->url);
    g_string_free(server->log, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Server, server_clear)

static void serve(Server *server) {
    int connection = accept4(server->listener, NULL, NULL, SOCK_NONBLOCK);
    if (connection >= 0) {
        close(server->connection);
        server->connection = connection;
        g_string_append(server->log, "+");
    }
    char request[1024] = "";
    if (read(server->connection, request, sizeof request - 1) <= 0)
        return;
    g_string_append_len(server->log, request, strstr(request, "HTTP/") - request);
    const char *reply = g_str_has_prefix(request, "CONNECT")
                            ? "HTTP/1.1 403 No\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
                            : "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n";
    g_assert_cmpint(write(server->connection, reply, strlen(reply)), >, 0);
}

/* `seen` is what the server's log gains. */
static void assert_fetch(SgHttp *http, const char *url, bool is_trusted, SgOutcome outcome,
                         Server *server, const char *seen) {
    g_string_truncate(server->log, 0);
    sg_http_start(http, &(SgTransferRequest){url, SG_WANT_FILE, 100, .is_trusted = is_trusted});
    SgTransferResult result;
    while (!sg_http_take(http, &result)) {
        sg_http_work(http, 1000);
        serve(server);
    }
    g_autoptr(SgResponse) response = result.response;
    g_assert_cmpstr(server->log->str, ==, seen);
    g_assert_cmpint(response->outcome, ==, outcome);
}

static void test_no_connection_is_made_or_reused(void) {
    g_auto(Server) site = server_new();
    SgCrawlOptions options = sg_crawl_defaults;
    options.discovery.is_on = true;
    g_autoptr(SgHttp) http = sg_http_new(&options, &options.secrets, NULL, NULL);
    assert_fetch(http, site.url, false, SG_REFUSED, &site, "");
    assert_fetch(http, site.url, true, SG_ANSWERED, &site, "+GET / ");
    assert_fetch(http, site.url, true, SG_ANSWERED, &site, "GET / ");
    assert_fetch(http, site.url, false, SG_REFUSED, &site, "");
}

static void test_a_tunnel_leads_to_the_checked_address(void) {
    g_auto(Server) proxy = server_new();
    SgCrawlOptions options = sg_crawl_defaults;
    options.discovery.is_on = true;
    options.proxy = proxy.url;
    g_autoptr(SgHttp) http = sg_http_new(&options, &options.secrets, NULL, NULL);
    static const char *const cases[][2] = {
        {"https://turncoat.test/", "+CONNECT " PUBLIC_ADDRESS ":443 "},
        {"https://turncoat.test/again", "+CONNECT " PUBLIC_ADDRESS ":443 "},
        {"https://six.test:8443/", "+CONNECT [2001:db8::1]:8443 "},
        {"https://[2001:db8::2]/", "+CONNECT [2001:db8::2]:443 "},
        {"https://turncoat.test:8443/", ""},
        {"https://inner.test/", ""},
        {"https://unknown.test/", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_fetch(http, cases[i][0], false, *cases[i][1] ? SG_FAILED : SG_REFUSED, &proxy,
                     cases[i][1]);
    /* Nor does an open connection to the proxy carry what is refused. */
    assert_fetch(http, "http://six.test/", false, SG_ANSWERED, &proxy, "+GET http://six.test/ ");
    assert_fetch(http, "http://inner.test/", false, SG_REFUSED, &proxy, "");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/guard/once-a-home-is-public", test_crawl_is_guarded_once_a_home_is_public);
    g_test_add_func("/guard/no-connection", test_no_connection_is_made_or_reused);
    g_test_add_func("/guard/tunnel", test_a_tunnel_leads_to_the_checked_address);
    return g_test_run();
}
