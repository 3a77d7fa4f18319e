#include "crawl/fetch/host.h"

#include "crawl/decompress.h"
#include "crawl/fetch/address.h"
#include "page/url/url.h"
#include "page/url/url_route.h"

enum {
    RETRIES = 3,
    REMOTE_PROBE_RETRIES = 6, /* About half a minute: long enough for a server to restart. */
    FIRST_BACK_OFF = G_USEC_PER_SEC / 2,
    MOST_HOPS = 5,
    DENIALS_BEFORE_A_PROBE = 5,
};

void sg_request_free(SgRequest *request) {
    if (!request)
        return;
    g_free(request->url);
    g_free(request->address);
    g_free(request->form);
    sg_visit_clear(&request->visit);
    sg_response_free(request->response);
    g_free(request);
}

SgHost *sg_host_new(const SgCrawlOptions *options, const SgScope *scope, const char *url,
                    bool is_external, GQueue *ended) {
    SgHost *host = g_new(SgHost, 1);
    *host = (SgHost){
        .options = options,
        .scope = scope,
        .ended = ended,
        .origin = sg_url_origin(url),
        .is_external = is_external,
        .is_local = sg_url_is_loopback(url),
        .frontier = {.order = options->order},
    };
    host->pace = sg_pace_new(options, host->is_local);
    return host;
}

void sg_host_free(SgHost *host) {
    sg_frontier_clear(&host->frontier);
    g_queue_clear_full(&host->pending, (GDestroyNotify)sg_request_free);
    g_queue_clear_full(&host->suspects, (GDestroyNotify)sg_request_free);
    sg_robots_free(host->robots);
    sg_cookie_walls_clear(&host->walls);
    g_free(host->origin);
    g_free(host->refusal);
    g_free(host->working_url);
    g_free(host->sign_in_page);
    g_free(host);
}

/* A probe goes before all else, which has to wait for its result. */
static int compare_urgency(const void *a, const void *b, void *data) {
    (void)data;
    const SgRequest *earlier = a;
    const SgRequest *added = b;
    if (earlier->purpose == SG_FOR_PROBE || added->purpose == SG_FOR_PROBE)
        return earlier->purpose == SG_FOR_PROBE ? -1 : 1;
    return earlier->due <= added->due ? -1 : 1;
}

static void send_at(SgRequest *request, int64_t due) {
    g_clear_pointer(&request->response, sg_response_free);
    request->due = due;
    g_queue_insert_sorted(&request->host->pending, request, compare_urgency, NULL);
}

/* A Location may spell out the session, which is not to be kept. */
static void clean_location(const SgRequest *request) {
    g_autofree char *location = sg_response_location(request->response);
    g_autofree char *identity =
        location ? sg_scope_identify(request->host->scope, location, request->address) : NULL;
    if (identity)
        sg_response_set_header(request->response, "Location", identity);
}

static void end(SgRequest *request) {
    if (request->script) {
        request->script->on_response(request->script->data, request->response);
        sg_request_free(request);
        return;
    }
    clean_location(request);
    g_free(request->response->url);
    request->response->url = g_strdup(request->url);
    g_queue_push_tail(request->host->ended, request);
}

static void end_unsent(SgRequest *request, SgOutcome outcome, const char *reason) {
    sg_response_free(request->response);
    request->response = sg_response_new(request->url);
    sg_response_fail(request->response, outcome, "%s", reason);
    request->response->has_remedy = request->host->refusal_has_remedy;
    end(request);
}

static bool is_allowed(const char *url, void *data) {
    const SgHost *host = data;
    return !host->robots || host->options->ignore_robots ||
           sg_robots_allow(host->robots, sg_url_split(url).path);
}

static bool is_disallowed(const SgRequest *request) {
    return request->purpose != SG_FOR_PROBE && !is_allowed(request->address, request->host);
}

void sg_host_request(SgHost *host, const SgFetchRequest *fetch_request) {
    static const SgWant wants[] = {
        [SG_FOR_PAGE] = SG_WANT_PAGE,     [SG_FOR_START] = SG_WANT_PAGE,
        [SG_FOR_EXTERNAL] = SG_WANT_HEAD, [SG_FOR_SITEMAP] = SG_WANT_FILE,
        [SG_FOR_ROBOTS] = SG_WANT_FILE,   [SG_FOR_PROBE] = SG_WANT_STATUS,
        [SG_FOR_CHECK] = SG_WANT_PAGE,    [SG_FOR_SCRIPT] = SG_WANT_ANY_BODY,
        [SG_FOR_RESOURCE] = SG_WANT_HEAD, [SG_FOR_RESOURCE_BODY] = SG_WANT_FILE,
    };
    SgPurpose purpose = fetch_request->purpose;
    SgRequest *request = g_new(SgRequest, 1);
    *request =
        (SgRequest){.host = host,
                    .purpose = purpose,
                    .want = wants[purpose],
                    .url = g_strdup(fetch_request->url),
                    .address = sg_url_document(fetch_request->address ? fetch_request->address
                                                                      : fetch_request->url),
                    .form = g_strdup(fetch_request->form),
                    .is_trusted = fetch_request->is_trusted,
                    .script = fetch_request->script};
    if (request->script && strcmp(request->script->method, "HEAD") == 0)
        request->want = SG_WANT_HEAD;
    if (host->refusal)
        end_unsent(request, host->is_forbidden ? SG_REFUSED : SG_FAILED, host->refusal);
    else if (is_disallowed(request))
        end_unsent(request, SG_BLOCKED, "robots.txt disallows it");
    else
        send_at(request, 0);
}

bool sg_host_is_open(SgHost *host) {
    if (host->obeys_robots && !host->robots_asked) {
        g_autofree char *url = g_strconcat(host->origin, "/robots.txt", NULL);
        sg_host_request(host,
                        &(SgFetchRequest){url, SG_FOR_ROBOTS, .is_trusted = host->is_trusted});
        host->robots_asked = true;
    }
    return (!host->obeys_robots || host->robots || host->refusal) && host->suspects.length == 0;
}

SgRequest *sg_host_next_pending(SgHost *host) {
    SgRequest *request = g_queue_peek_head(&host->pending);
    return request && (host->suspects.length == 0 || request->purpose == SG_FOR_PROBE) ? request
                                                                                       : NULL;
}

/* Redirects are the engine's to record and check, but for those that lead to no other page: to a
 * twin, to a session's spelling of the URL, or to the same URL once a cookie is set. */
static bool is_followed_in_place(const SgRequest *request, const char *address) {
    if (request->purpose == SG_FOR_ROBOTS) /* RFC 9309 says to follow these even to other hosts. */
        return true;
    g_autofree char *identity = sg_scope_identify(request->host->scope, address, NULL);
    g_autoptr(GString) url = g_string_new(identity);
    if (request->purpose != SG_FOR_START && request->purpose != SG_FOR_EXTERNAL)
        sg_scope_fold(request->host->scope, url);
    g_autofree char *document = sg_url_document(request->url);
    return request->purpose != SG_FOR_EXTERNAL && strcmp(url->str, document) == 0;
}

static bool follow_in_place(SgRequest *request, char ***cookies) {
    g_autofree char *location = sg_response_location(request->response);
    if (!location || request->hops == MOST_HOPS || request->form ||
        sg_visit_is_aside(&request->visit))
        return false;
    g_autoptr(GString) address = g_string_new(NULL);
    if (!sg_url_resolve(address, location, request->address, NULL) ||
        !is_followed_in_place(request, address->str))
        return false;
    g_free(request->address);
    request->address = g_string_free(g_steal_pointer(&address), FALSE);
    request->is_trusted &= request->response->is_private;
    request->hops++;
    g_strfreev(request->visit.cookies);
    request->visit.cookies = g_steal_pointer(cookies);
    if (is_disallowed(request))
        end_unsent(request, SG_BLOCKED, "robots.txt disallows where it redirects");
    else
        send_at(request, 0);
    return true;
}

static bool continue_visit(SgRequest *request, char ***cookies) {
    SgHost *host = request->host;
    if (host->is_external || request->form || request->purpose == SG_FOR_ROBOTS)
        return false;
    bool checks_redirects =
        request->purpose == SG_FOR_PAGE && !host->options->raw && !host->options->discovery.is_on;
    SgVisitContext context = {&host->walls, host->scope, checks_redirects, is_allowed, host};
    if (!sg_visit_continue(&request->visit, &context, &request->address, &request->response,
                           g_steal_pointer(cookies)))
        return false;
    send_at(request, 0);
    return true;
}

static unsigned retries_for(const SgRequest *request, const SgTransferResult *result) {
    const SgHost *host = request->host;
    bool is_a_mistake = result->unreachable && !host->has_answered;
    if (is_a_mistake || request->purpose == SG_FOR_CHECK ||
        (request->purpose == SG_FOR_ROBOTS && host->options->ignore_robots))
        return 0;
    if (result->timed_out || result->retry_after > SG_LONGEST_WAIT_SECONDS || host->is_external)
        return 1;
    return request->purpose == SG_FOR_PROBE && !host->is_local ? REMOTE_PROBE_RETRIES : RETRIES;
}

static bool retry(SgRequest *request, const SgTransferResult *result, int64_t now) {
    SgHost *host = request->host;
    if (!request->script && request->want == SG_WANT_HEAD && request->response->status >= 400 &&
        request->response->status != 429) {
        request->want = SG_WANT_STATUS; /* Many servers refuse only HEAD. */
        send_at(request, 0);
        return true;
    }
    if (request->response->outcome != SG_FAILED) {
        sg_pace_recover(&host->pace);
        return false;
    }
    if (request->response->status == 429 || result->retry_after > 0)
        sg_pace_back_off(&host->pace, request->started, result->retry_after, now);
    if (request->failures == 0)
        request->first_failed = now;
    if (host->refusal || request->failures >= retries_for(request, result))
        return false;
    send_at(request, now + ((int64_t)FIRST_BACK_OFF << request->failures++));
    return true;
}

static char *explain_missing_robots(SgHost *host, const SgResponse *response) {
    unsigned status = response->status;
    bool is_out_of_reach = (status == 0 && !host->has_answered) || status == 407;
    host->refusal_has_remedy = !is_out_of_reach || response->has_remedy;
    if (is_out_of_reach)
        return g_strdup(response->reason);
    if (status == 429 || (status >= 502 && status <= 504))
        return g_strdup_printf(
            "the site is down or overloaded (its robots.txt answers %s); try again later",
            response->reason);
    return g_strdup_printf("robots.txt cannot be read (%s), so nothing may be fetched; an owner "
                           "may add `ignore-robots`",
                           response->reason);
}

/* RFC 9309: a missing file allows everything, and one that cannot be had allows nothing. */
static void learn_robots(SgHost *host, SgResponse *response) {
    sg_response_decompress(response, SG_LARGEST_ROBOTS_FILE);
    bool has_enough = response->body && response->body->len >= SG_LARGEST_ROBOTS_FILE;
    if (response->outcome != SG_ANSWERED && !has_enough && !host->options->ignore_robots) {
        host->is_forbidden = response->outcome == SG_REFUSED;
        host->refusal = explain_missing_robots(host, response);
        return;
    }
    const GString *body = response->status / 100 == 2 ? response->body : NULL;
    host->robots = sg_robots_parse(body ? body->str : "", body ? body->len : 0, SG_AGENT_NAME);
    if (!host->options->ignore_robots)
        sg_pace_set_crawl_delay(&host->pace, host->robots->crawl_delay);
}

static void judge_suspects(SgHost *host, const SgRequest *probe) {
    const SgResponse *response = probe->response;
    if (response->outcome != SG_ANSWERED || sg_scope_turns_away(host->scope, response)) {
        g_autofree char *status = sg_describe_status(response->status);
        host->refusal = g_strdup(response->reason ? response->reason : status);
    }
    for (SgRequest *suspect; (suspect = g_queue_pop_head(&host->suspects));) {
        if (host->refusal || probe->failures == 0 || suspect->outlived_outage) {
            end(suspect);
        } else { /* The whole site was down for a while, so the URL deserves another chance. */
            suspect->failures = 0;
            suspect->outlived_outage = true;
            send_at(suspect, 0);
        }
    }
}

static char *without_query(const char *url) {
    return g_strndup(url, strcspn(url, "?"));
}

/* The latest page makes the best probe: a cache may go on serving the home page of a dead site. */
static void note_good_page(SgHost *host, const SgRequest *request) {
    g_autofree char *path = host->sign_in_page ? without_query(request->url) : NULL;
    if (path && strcmp(path, host->sign_in_page) == 0)
        return;
    host->denials = 0;
    host->last_good_start = MAX(host->last_good_start, request->started);
    if (host->working_url && strcmp(request->url, request->address) == 0 && !request->form) {
        g_free(host->working_url);
        host->working_url = g_strdup(request->url);
    }
}

/* A run of denials is what a ban or an expired session looks like. */
static bool looks_banned(SgHost *host, const SgRequest *request) {
    if (!sg_scope_turns_away(host->scope, request->response))
        return false;
    g_autofree char *location = sg_response_location(request->response);
    g_autofree char *target =
        location ? sg_scope_identify(host->scope, location, request->address) : NULL;
    if (target) {
        g_free(host->sign_in_page);
        host->sign_in_page = without_query(target);
    }
    return ++host->denials % DENIALS_BEFORE_A_PROBE == 0;
}

static bool casts_doubt_on_host(SgHost *host, const SgRequest *request) {
    const SgResponse *response = request->response;
    if (sg_response_is_success(response) && request->want == SG_WANT_PAGE &&
        (response->body || response->source) && sg_response_declared_type(response) != SG_NOT_HTML)
        note_good_page(host, request);
    /* If other pages have worked since a URL began to fail, the fault is its own. */
    bool fails_alone = host->last_good_start > request->first_failed;
    bool is_doubtful = response->outcome == SG_FAILED ? !fails_alone : looks_banned(host, request);
    return is_doubtful && host->working_url && !host->refusal;
}

void sg_host_receive(SgTransferResult result, int64_t now) {
    SgRequest *request = result.owner;
    SgHost *host = request->host;
    request->response = result.response;
    host->has_answered |= result.response->status != 0;
    g_auto(GStrv) cookies = result.cookies;
    if (retry(request, &result, now))
        return;
    /* The browser follows redirects itself, so that each hop is put to the rules. */
    request->response->cookies = g_strdupv(cookies);
    if (!request->script &&
        (follow_in_place(request, &cookies) || continue_visit(request, &cookies)))
        return;

    if (request->purpose == SG_FOR_ROBOTS) {
        learn_robots(host, request->response);
        sg_request_free(request);
    } else if (request->purpose == SG_FOR_PROBE) {
        judge_suspects(host, request);
        sg_request_free(request);
    } else if (!request->script && request->purpose != SG_FOR_CHECK &&
               casts_doubt_on_host(host, request)) {
        if (host->suspects.length == 0)
            sg_host_request(host, &(SgFetchRequest){host->working_url, SG_FOR_PROBE,
                                                    .is_trusted = host->is_trusted});
        g_queue_push_tail(&host->suspects, request);
    } else {
        end(request);
    }
}
