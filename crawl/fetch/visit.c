/* A cookie that two visits were given with the same value is then sent with every request. One that
 * differs may be a session, so each page gets its own. */
#include "crawl/fetch/visit.h"

#include "crawl/decompress.h"
#include "page/url/url.h"
#include "page/url/url_views.h"

enum {
    MOST_ENTRANCES = 3,
    MOST_DETOUR_HOPS = 5,
    MOST_FAILURES = 2, /* For one target of redirects. */
    MOST_FAILURES_IN_ALL = 10,
    LARGEST_NOTICE = 8 << 10,
    MOST_LINKS_OF_A_NOTICE = 3,
    /* A random page of a small site is often the same twice. Such links stand in menus, and so
     * are among the first that a crawl meets. */
    THOROUGH_CHECKS = 4,
    THOROUGHLY_CHECKED_REDIRECTS = 20,
};

void sg_cookie_walls_clear(SgCookieWalls *walls) {
    g_clear_pointer(&walls->entrances, g_ptr_array_unref);
    g_clear_pointer(&walls->cookie_names, g_hash_table_unref);
    g_clear_pointer(&walls->failures, g_hash_table_unref);
    g_strfreev(walls->cookies);
}

void sg_visit_clear(SgVisit *visit) {
    g_strfreev(visit->cookies);
    g_strfreev(visit->first_cookies);
    g_free(visit->address);
    sg_response_free(visit->refusal);
    *visit = (SgVisit){0};
}

char **sg_visit_cookies(const SgVisit *visit, const SgCookieWalls *walls) {
    bool has_lasting = visit->stage == SG_VISIT_ASKING && walls->passes > 1;
    return visit->cookies || !has_lasting ? visit->cookies : walls->cookies;
}

/* A line of a cookie file ends in the name and the value, with a tab between them. */
static const char *name_and_value(const char *line) {
    const char *value = strrchr(line, '\t');
    const char *tab = value ? memrchr(line, '\t', (size_t)(value - line)) : NULL;
    return tab ? tab + 1 : line;
}

static void note_entrance(SgCookieWalls *walls, const char *address, char **cookies) {
    if (!walls->entrances) {
        walls->entrances = g_ptr_array_new_with_free_func(g_free);
        walls->cookie_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    bool has_new = false;
    for (; walls->entrances->len < MOST_ENTRANCES && *cookies; cookies++) {
        const char *name = name_and_value(*cookies);
        has_new |= g_hash_table_add(walls->cookie_names, g_strndup(name, strcspn(name, "\t")));
    }
    if (has_new)
        g_ptr_array_add(walls->entrances, g_strdup(address));
}

static void note_pass(SgCookieWalls *walls, char **cookies) {
    if (walls->passes > 1 || !cookies)
        return;
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (; *cookies; cookies++) {
        bool is_kept = walls->passes == 0;
        for (char **earlier = walls->cookies; !is_kept && *earlier; earlier++)
            is_kept = strcmp(name_and_value(*cookies), name_and_value(*earlier)) == 0;
        if (is_kept)
            g_strv_builder_add(kept, *cookies);
    }
    g_strfreev(walls->cookies);
    walls->cookies = g_strv_builder_end(kept);
    walls->passes++;
}

static bool title_names_cookies(const char *html) {
    const char *title = strcasestr(html, "<title");
    g_autofree char *text = title ? g_strndup(title, 1 + strcspn(title + 1, "<")) : NULL;
    return text && strcasestr(text, "cookies");
}

/* A page whose title is about cookies, or a small one that asks for them or reloads itself. A wrong
 * guess costs only a request. */
static bool is_cookie_notice(const SgResponse *response) {
    if (!sg_response_is_success(response) || !response->body)
        return false;
    g_autoptr(SgResponse) start = sg_response_new(response->url);
    g_string_assign(start->headers, response->headers->str);
    start->body =
        g_string_new_len(response->body->str, (gssize)MIN(response->body->len, LARGEST_NOTICE));
    sg_response_decompress(start, LARGEST_NOTICE);
    const char *html = start->body->str;
    if (title_names_cookies(html))
        return true;
    if (response->body->len > LARGEST_NOTICE || start->outcome != SG_ANSWERED)
        return false;
    unsigned links = 0;
    for (const char *at = html; (at = strcasestr(at, "<a ")); at++)
        links++;
    return links <= MOST_LINKS_OF_A_NOTICE &&
           (strcasestr(html, "cookie") || strcasestr(html, "\"refresh\""));
}

/* Software that misses its session says so with all kinds of status. */
static bool may_miss_session(const SgResponse *response) {
    return response->status / 100 == 4 && response->status != 404 && response->status != 410;
}

static bool turns_away(const SgVisitContext *context, const SgResponse *response,
                       bool has_cookies) {
    bool sets_cookies =
        has_cookies || (context->walls->entrances && context->walls->entrances->len);
    return response->outcome == SG_ANSWERED &&
           (sg_response_is_temporary_redirect(response) || sg_response_is_denial(response) ||
            (sets_cookies && (may_miss_session(response) || is_cookie_notice(response))));
}

/* Where a redirect from `address` leads, as a new string; NULL if it is none, or leaves the host.
 */
static char *target_of(const SgResponse *response, const char *address) {
    g_autofree char *location = sg_response_location(response);
    g_autofree char *origin = sg_url_origin(address);
    g_autoptr(GString) target = g_string_new(NULL);
    if (!location || !sg_url_resolve(target, location, address, NULL) ||
        !sg_url_has_origin(target->str, origin))
        return NULL;
    return g_strndup(target->str, strcspn(target->str, "#"));
}

static char *failure_key(const SgVisit *visit) {
    g_autofree char *target = target_of(visit->refusal, visit->address);
    return g_strdup_printf("%u %.*s", visit->refusal->status,
                           target ? (int)strcspn(target, "?") : 0, target ? target : "");
}

static unsigned count_failures(SgCookieWalls *walls, const SgVisit *visit, unsigned added) {
    if (!walls->failures)
        walls->failures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *key = failure_key(visit);
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(walls->failures, key)) + added;
    if (added)
        g_hash_table_insert(walls->failures, g_steal_pointer(&key), GUINT_TO_POINTER(count));
    walls->all_failures += added;
    return count;
}

static bool go_to(SgVisit *visit, SgVisitStage stage, char **address, const char *next) {
    visit->stage = stage;
    g_free(*address);
    *address = g_strdup(next);
    return true;
}

static void set_cookies(SgVisit *visit, char **cookies) {
    g_strfreev(visit->cookies);
    visit->cookies = cookies;
}

/* Goes on to `target`, which may be NULL, or else back to the page if there is a cookie to show. */
static bool walk_on(SgVisit *visit, const SgVisitContext *context, char **address,
                    const char *target) {
    if (target && strcmp(target, visit->address) != 0 && visit->hops++ < MOST_DETOUR_HOPS &&
        !sg_scope_is_action(context->scope, target) && context->is_allowed(target, context->data))
        return go_to(visit, SG_VISIT_ON_DETOUR, address, target);
    return visit->cookies && go_to(visit, SG_VISIT_ASKING_AGAIN, address, visit->address);
}

static bool give_up(SgVisit *visit, char **address, SgResponse **response) {
    go_to(visit, SG_VISIT_ASKING, address, visit->address);
    sg_response_free(*response);
    *response = g_steal_pointer(&visit->refusal);
    return false;
}

/* A target that holds the page's own address, as a log-in page's does, was not drawn by lot. */
static bool may_be_random(const SgVisit *visit) {
    g_autofree char *target = target_of(visit->refusal, visit->address);
    if (!target || !sg_response_is_temporary_redirect(visit->refusal))
        return false;
    g_auto(SgUrlPath) from;
    g_auto(SgUrlPath) to;
    sg_url_path_init(&from, sg_url_split(visit->address).path);
    sg_url_path_init(&to, sg_url_split(target).path);
    return sg_url_relation(&to, &from) == SG_URL_UNRELATED;
}

static bool begin_checks(SgVisit *visit, const SgVisitContext *context, char **address,
                         SgResponse **response) {
    if (!context->checks_redirects || !may_be_random(visit))
        return give_up(visit, address, response);
    bool is_early = context->walls->checked_redirects++ < THOROUGHLY_CHECKED_REDIRECTS;
    visit->checks_left = is_early ? THOROUGH_CHECKS : 1;
    set_cookies(visit, NULL);
    return go_to(visit, SG_VISIT_CHECKING_REDIRECT, address, visit->address);
}

static bool check_redirect(SgVisit *visit, const SgVisitContext *context, char **address,
                           SgResponse **response) {
    g_autofree char *first = sg_response_location(visit->refusal);
    g_autofree char *latest = sg_response_location(*response);
    if (!latest)
        return give_up(visit, address, response);
    g_autofree char *first_page = sg_scope_identify(context->scope, first, visit->address);
    g_autofree char *latest_page = sg_scope_identify(context->scope, latest, visit->address);
    visit->refusal->has_changing_target = g_strcmp0(first_page, latest_page) != 0;
    set_cookies(visit, NULL);
    return (!visit->refusal->has_changing_target && --visit->checks_left > 0) ||
           give_up(visit, address, response);
}

/* Way 0 follows the refusal itself; each other begins at an entrance. The best goes first. */
static bool try_next_way(SgVisit *visit, const SgVisitContext *context, char **address,
                         SgResponse **response) {
    SgCookieWalls *walls = context->walls;
    unsigned way_count = 1 + (walls->entrances ? walls->entrances->len : 0);
    while (visit->ways_tried < way_count) {
        unsigned turn = visit->ways_tried++;
        visit->way = turn == 0 ? walls->best_way : turn == walls->best_way ? 0 : turn;
        visit->hops = 0;
        set_cookies(visit, visit->way == 0 ? g_strdupv(visit->first_cookies) : NULL);
        g_autofree char *target = visit->way == 0
                                      ? target_of(visit->refusal, visit->address)
                                      : g_strdup(walls->entrances->pdata[visit->way - 1]);
        if (walk_on(visit, context, address, target))
            return true;
    }
    count_failures(walls, visit, 1);
    return begin_checks(visit, context, address, response);
}

static bool take_first_answer(SgVisit *visit, const SgVisitContext *context, char **address,
                              SgResponse **response, char **sent) {
    SgCookieWalls *walls = context->walls;
    if (!turns_away(context, *response, visit->cookies)) {
        if (sg_response_is_success(*response))
            note_pass(walls, sent);
        if (visit->cookies)
            note_entrance(walls, *address, visit->cookies);
        return false;
    }
    visit->address = g_strdup(*address);
    visit->refusal = g_steal_pointer(response);
    visit->first_cookies = g_steal_pointer(&visit->cookies);
    bool is_worth_trying = count_failures(walls, visit, 0) < MOST_FAILURES &&
                           (walls->passes > 0 || walls->all_failures < MOST_FAILURES_IN_ALL);
    return (is_worth_trying ? try_next_way : begin_checks)(visit, context, address, response);
}

static bool take_answer(SgVisit *visit, const SgVisitContext *context, char **address,
                        SgResponse **response, char **sent) {
    if (visit->stage == SG_VISIT_ASKING)
        return take_first_answer(visit, context, address, response, sent);
    if (visit->stage == SG_VISIT_CHECKING_REDIRECT)
        return check_redirect(visit, context, address, response);
    if (visit->stage == SG_VISIT_ON_DETOUR) {
        g_autofree char *target = target_of(*response, *address);
        return walk_on(visit, context, address, target) ||
               try_next_way(visit, context, address, response);
    }
    if ((*response)->outcome != SG_ANSWERED || turns_away(context, *response, true))
        return try_next_way(visit, context, address, response);
    context->walls->best_way = visit->way;
    note_pass(context->walls, sent);
    return false;
}

bool sg_visit_continue(SgVisit *visit, const SgVisitContext *context, char **address,
                       SgResponse **response, char **cookies) {
    g_auto(GStrv) sent = visit->cookies;
    visit->cookies = cookies;
    if (take_answer(visit, context, address, response, sent))
        return true;
    /* "Enter" and "I agree" set their cookie, and redirect. */
    if (visit->first_cookies && sg_response_is_temporary_redirect(*response))
        note_entrance(context->walls, *address, visit->first_cookies);
    sg_visit_clear(visit);
    return false;
}
