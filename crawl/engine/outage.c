/* A site that stops being itself during the crawl: every address gives a maintenance page, an
 * error or a redirect. Such answers may be right for their URLs, so after a run of them, pages that
 * were good are requested again. crawl/fetch/host.c does the like for a server that does not
 * answer.
 */
#include "crawl/engine/engine.h"
#include "crawl/rules/placeholder.h"
#include "page/url/url.h"

enum {
    FIRST_RUN = 8, /* It doubles with each false alarm, as a site may well have many such URLs. */
    WITNESSES = 2,
    /* A crawl of a few pages that ends on a broken link is not worth another request. */
    SHORTEST_LAST_RUN = 3,
    FEWEST_PAGES_TO_CHECK = 20,
};

struct SgHostHealth {
    SgHost *host;
    GArray *recent; /* The URLs of the run, and of the transfers that may have overtaken it. */
    unsigned run;   /* Of odd answers. */
    unsigned longest_run;
    const char *last_title;
    uint32_t first_page;
    uint32_t good_pages[WITNESSES + 1]; /* The latest first. */
};

static void health_free(void *health) {
    g_array_unref(((struct SgHostHealth *)health)->recent);
    g_free(health);
}

static struct SgHostHealth *health_of(SgEngine *engine, SgHost *host, uint32_t first_page) {
    if (!engine->health)
        engine->health = g_hash_table_new_full(NULL, NULL, NULL, health_free);
    struct SgHostHealth *health = g_hash_table_lookup(engine->health, host);
    if (health || first_page == SG_NONE)
        return health;
    health = g_new(struct SgHostHealth, 1);
    *health = (struct SgHostHealth){host, g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                                    .longest_run = FIRST_RUN, .first_page = first_page};
    memset(health->good_pages, 0xFF, sizeof health->good_pages);
    g_hash_table_insert(engine->health, host, health);
    return health;
}

static unsigned count_links(const SgResponse *response) {
    return response->page ? response->page->links->len : 0;
}

static bool is_file_by_name(const char *url) {
    g_auto(SgUrlPath) path;
    sg_url_path_init(&path, sg_url_split(url).path);
    const char *name = sg_url_path_from_end(&path, 0);
    return sg_segment_is_file(name) && !strstr(name, ".htm");
}

void sg_outage_note(SgEngine *engine, uint32_t url, const SgResponse *response) {
    const SgUrlRecord *record = sg_engine_record(engine, url);
    if (engine->starts.folder || engine->discovery || engine->checks_external ||
        response->outcome != SG_ANSWERED ||
        (record->kind == SG_URL_FILE && is_file_by_name(record->url)))
        return;
    SgHost *host = sg_fetcher_host(engine->fetcher, record->url, false);
    struct SgHostHealth *health = health_of(engine, host, response->page ? url : SG_NONE);
    if (!health)
        return;
    bool is_good =
        url == health->first_page ||
        (response->status == 200 && count_links(response) > 0 &&
         record->title != health->last_title && !sg_placeholder_by_wording(record->title));
    health->last_title = response->page ? record->title : health->last_title;
    if (url != health->first_page)
        g_array_append_val(health->recent, url);
    /* A chain of redirects is one answer. */
    health->run =
        is_good ? 0 : health->run + (health->run == 0 || sg_engine_state(engine, url)->hops == 0);
    engine->suspects_outage |= health->run >= health->longest_run;
    unsigned kept = 2 * engine->options->concurrency;
    if (is_good && health->recent->len >= 2 * kept)
        g_array_remove_range(health->recent, 0, health->recent->len - kept);
    /* Some sites give all their pages one title. */
    bool is_like_first = count_links(response) > 0 &&
                         record->title == sg_engine_record(engine, health->first_page)->title;
    if ((is_good || is_like_first) && sg_engine_state(engine, url)->hops == 0 &&
        url != health->first_page) {
        memmove(health->good_pages + 1, health->good_pages, WITNESSES * sizeof(uint32_t));
        health->good_pages[0] = url;
    }
}

static unsigned links_of(SgEngine *engine, uint32_t page) {
    const GArray *links = engine->recorder->builder->links;
    uint32_t first = sg_engine_state(engine, page)->first_link, end = first;
    while (end < links->len && g_array_index(links, SgLink, end).source == page)
        end++;
    return end - first;
}

/* A page may have been edited since, but not into the odd one, nor have lost most of its links. */
static bool is_still_there(SgEngine *engine, uint32_t page, const SgUrlRecord *odd) {
    const SgUrlRecord *record = sg_engine_record(engine, page);
    g_autoptr(SgRequest) request = sg_engine_fetch_now(engine, record->url, SG_FOR_PAGE);
    if (!request)
        return true;
    sg_intake_put(engine->intake, g_steal_pointer(&request->response));
    g_autoptr(SgResponse) response = sg_intake_take(engine->intake, true);
    record = sg_engine_record(engine, page);
    if (!response->page || response->status != record->status)
        return false;
    const char *title = sg_page_text(response->page, response->page->title);
    return 2 * count_links(response) >= links_of(engine, page) &&
           (strcmp(title, record->title) == 0 ||
            (strcmp(title, odd->title) != 0 && !sg_placeholder_by_wording(title)));
}

static bool has_a_witness(SgEngine *engine, const struct SgHostHealth *health,
                          const SgUrlRecord *odd) {
    unsigned asked = 0;
    for (size_t i = 0; i <= WITNESSES && asked < WITNESSES; i++) {
        uint32_t page = health->good_pages[i];
        if (page == SG_NONE ||
            (odd->status / 100 == 2 && sg_engine_record(engine, page)->title == odd->title))
            continue;
        asked++;
        if (is_still_there(engine, page, odd))
            return true;
    }
    /* The start page comes last, since a cache may go on serving it for a site that is down. */
    return asked < WITNESSES && is_still_there(engine, health->first_page, odd);
}

/* Whether the answer is one that a placeholder would give for unknown addresses too. Where those
 * get a 404, the site needs no page requested again. */
static bool would_be_given_for_all(const SgUrlRecord *odd) {
    return (odd->status / 100 == 2 || odd->status == 301 || odd->status == 308) &&
           !(odd->flags & SG_URL_LOGIN_FORM) && !sg_placeholder_by_wording(odd->title);
}

static bool tells_unknown_addresses(SgEngine *engine, const struct SgHostHealth *health) {
    g_autofree char *address =
        sg_unknown_address(sg_engine_record(engine, health->first_page)->url);
    g_autoptr(SgRequest) request = sg_engine_fetch_now(engine, address, SG_FOR_CHECK);
    return !request || request->response->status == 404 || request->response->status == 410;
}

static char *describe(const SgEngine *engine, const SgUrlRecord *odd) {
    if (odd->status / 100 == 3 && odd->redirect != SG_NONE) {
        const char *target = sg_engine_record(engine, odd->redirect)->url;
        return g_strdup_printf("every address now redirects to %.*s", (int)strcspn(target, "?"),
                               target);
    }
    if (odd->status == 200 && *odd->title)
        return g_strdup_printf("every address now shows the page '%s'", odd->title);
    g_autofree char *status = sg_describe_status(odd->status);
    return g_strdup_printf("every address now answers %s%s", status,
                           odd->status / 100 == 2 ? " with no page of the site" : "");
}

/* Neither the partial store nor a resumed crawl may take the placeholder's answers for the site's.
 */
static void forget_run(SgEngine *engine, const struct SgHostHealth *health,
                       const SgUrlRecord *odd) {
    bool has_begun = false;
    for (unsigned i = 0; i < health->recent->len; i++) {
        uint32_t url = g_array_index(health->recent, uint32_t, i);
        SgUrlRecord *record = sg_engine_record(engine, url);
        bool begins = !has_begun && (i + health->run >= health->recent->len ||
                                     record->kind != SG_URL_PAGE || record->title == odd->title);
        if (begins)
            sg_journal_end_before(engine->journal, record->url, record->response_offset);
        has_begun |= begins;
        if (!has_begun)
            continue;
        uint8_t flags = record->flags & (SG_URL_START | SG_URL_IN_SITEMAP | SG_URL_LISTED);
        sg_site_builder_forget(engine->recorder->builder, url);
        record->flags = flags;
        sg_engine_set_stage(engine, url, SG_STAGE_QUEUED);
    }
}

static void check(SgEngine *engine, struct SgHostHealth *health) {
    const GArray *recent = health->recent;
    SgUrlRecord odd = *sg_engine_record(engine, g_array_index(recent, uint32_t, recent->len - 1));
    bool is_given_for_all = would_be_given_for_all(&odd);
    bool is_worth_it = engine->html_answers >= FEWEST_PAGES_TO_CHECK ||
                       health->run >= SHORTEST_LAST_RUN ||
                       (health->run > 0 && (odd.status / 100 == 2 || engine->options->previous));
    if (!is_worth_it)
        return;
    if (!(is_given_for_all && tells_unknown_addresses(engine, health)) &&
        !has_a_witness(engine, health, &odd)) {
        if (!health->host->refusal)
            health->host->refusal = describe(engine, &odd);
        forget_run(engine, health, &odd);
    }
    health->longest_run *= health->run >= health->longest_run ? 2 : 1;
    health->run = 0;
    g_array_set_size(health->recent, 0);
}

void sg_outage_check(SgEngine *engine, bool is_last_chance) {
    engine->suspects_outage = false;
    g_autoptr(GList) all = engine->health ? g_hash_table_get_values(engine->health) : NULL;
    for (const GList *item = all; item && sg_engine_is_running(engine); item = item->next) {
        struct SgHostHealth *health = item->data;
        if (health->recent->len > 0 && !health->host->refusal &&
            (is_last_chance || health->run >= health->longest_run))
            check(engine, health);
    }
}
