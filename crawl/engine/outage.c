#include "crawl/engine/outage.h"

#include "crawl/engine/single_requests.h"
#include "crawl/rules/placeholder.h"
#include "graph/responses.h"
#include "page/url/url.h"

enum {
    FIRST_RUN = 8, /* It doubles with each false alarm, as a site may well have many such URLs. */
    WITNESSES = 2,
    /* A first crawl of a few pages that ends on a broken link is not worth another request. */
    SHORTEST_LAST_RUN = 3,
    FEWEST_PAGES_TO_CHECK = 20,
};

struct SgHostHealth {
    SgHost *host;
    GArray *recent; /* The URLs of the run, and of the transfers that may have overtaken it. */
    unsigned run;   /* Of odd answers. */
    unsigned longest_run;
    bool had_long_run; /* Since the last check. A slow page may have ended it. */
    bool is_suspect;   /* For another reason than a run. */
    const char *last_title;
    uint32_t first_page;
    uint32_t good_pages[WITNESSES + 1]; /* The latest first. */
};

static void health_free(void *health) {
    g_array_unref(((struct SgHostHealth *)health)->recent);
    g_free(health);
}

static struct SgHostHealth *health_of(SgCrawler *crawler, SgHost *host, uint32_t first_page) {
    if (!crawler->health)
        crawler->health = g_hash_table_new_full(NULL, NULL, NULL, health_free);
    struct SgHostHealth *health = g_hash_table_lookup(crawler->health, host);
    if (health || first_page == SG_NONE)
        return health;
    health = g_new(struct SgHostHealth, 1);
    *health =
        (struct SgHostHealth){host, g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                              .longest_run = FIRST_RUN, .last_title = "", .first_page = first_page};
    memset(health->good_pages, 0xFF, sizeof health->good_pages);
    g_hash_table_insert(crawler->health, host, health);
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

void sg_outage_note(SgCrawler *crawler, uint32_t url, const SgResponse *response) {
    const SgUrlRecord *record = sg_crawler_record(crawler, url);
    if (crawler->starts.folder || sg_crawler_is_discovery(crawler) || crawler->checks_external ||
        response->outcome != SG_ANSWERED ||
        (record->kind == SG_URL_FILE && is_file_by_name(record->url)))
        return;
    SgHost *host = sg_fetcher_host(crawler->fetcher, record->url, false);
    struct SgHostHealth *health = health_of(crawler, host, response->page ? url : SG_NONE);
    if (!health)
        return;
    bool is_good =
        url == health->first_page || (response->status == 200 && count_links(response) > 0 &&
                                      !sg_same_but_for_ids(record->title, health->last_title) &&
                                      !sg_placeholder_by_wording(record->title));
    health->last_title = response->page ? record->title : health->last_title;
    if (url != health->first_page)
        g_array_append_val(health->recent, url);
    /* A chain of redirects is one answer. */
    health->run =
        is_good ? 0 : health->run + (health->run == 0 || sg_crawler_state(crawler, url)->hops == 0);
    health->had_long_run |= health->run >= health->longest_run;
    crawler->suspects_outage |= health->had_long_run;
    unsigned kept = health->longest_run + crawler->options->concurrency;
    if (is_good && !health->had_long_run && health->recent->len >= 2 * kept)
        g_array_remove_range(health->recent, 0, health->recent->len - kept);
    /* Some sites give all their pages one title. */
    bool is_like_first = count_links(response) > 0 &&
                         record->title == sg_crawler_record(crawler, health->first_page)->title;
    if ((is_good || is_like_first) && sg_crawler_state(crawler, url)->hops == 0 &&
        url != health->first_page) {
        memmove(health->good_pages + 1, health->good_pages, WITNESSES * sizeof(uint32_t));
        health->good_pages[0] = url;
    }
}

void sg_outage_suspect(SgCrawler *crawler, const char *url) {
    SgHost *host = sg_fetcher_host(crawler->fetcher, url, false);
    struct SgHostHealth *health = health_of(crawler, host, SG_NONE);
    if (health)
        health->is_suspect = true;
}

/* One check of a host. */
typedef struct {
    SgCrawler *crawler;
    const struct SgHostHealth *health;
    SgUrlRecord odd; /* The answer that may be a placeholder's. */
    SgHtmlParser *parser;
    SgHashSet *catch_all; /* The words of the page that unknown addresses give now, or NULL. */
} Check;

static unsigned links_of(SgCrawler *crawler, uint32_t page) {
    const GArray *links = crawler->recorder->builder->links;
    uint32_t first = sg_crawler_state(crawler, page)->first_link, end = first;
    while (end < links->len && g_array_index(links, SgLink, end).source == page)
        end++;
    return end - first;
}

/* What the page said when it was crawled, as a new set. */
static SgHashSet *recorded_words(const Check *check, uint32_t page) {
    const SgUrlRecord *record = sg_crawler_record(check->crawler, page);
    g_autoptr(SgResponseReader) reader = sg_response_reader_new();
    SgSite journal = {.responses_fd = check->crawler->journal->fd};
    SgHtmlSource source;
    return sg_response_read_source(reader, &journal, record, &source, NULL)
               ? sg_lasting_words(check->parser, &source, record->url)
               : sg_hash_set_of_words("");
}

/* A page that came from the placeholder already cannot show that the site is there. */
static bool may_be_placeholder(const Check *check, uint32_t page) {
    if (check->odd.status / 100 == 2 &&
        sg_same_but_for_ids(sg_crawler_record(check->crawler, page)->title, check->odd.title))
        return true;
    g_autoptr(GArray) words = check->catch_all ? recorded_words(check, page) : NULL;
    return words && sg_word_distance(words, check->catch_all) <= SG_STRAY_WORDS;
}

/* This tells a placeholder that has the site's own title and menu. */
static bool has_become_catch_all(const Check *check, uint32_t page, const SgHashSet *words) {
    g_autoptr(GArray) before = recorded_words(check, page);
    return sg_word_distance(words, before) >
           2 * sg_word_distance(words, check->catch_all) + SG_STRAY_WORDS;
}

/* A page may have been edited since, but not into the odd one, nor have lost most of its links. */
static bool is_same_page(const Check *check, uint32_t page, const SgResponse *response) {
    const SgUrlRecord *record = sg_crawler_record(check->crawler, page);
    if (!response->page || response->status != record->status)
        return false;
    const char *title = sg_page_text(response->page, response->page->title);
    return 2 * count_links(response) >= links_of(check->crawler, page) &&
           (strcmp(title, record->title) == 0 ||
            (strcmp(title, check->odd.title) != 0 && !sg_placeholder_by_wording(title)));
}

static char *describe(const SgResponse *response) {
    g_autofree char *target = sg_response_location(response);
    if (target)
        return g_strdup_printf("every address now redirects to %.*s", (int)strcspn(target, "?"),
                               target);
    const char *title = response->page ? sg_page_text(response->page, response->page->title) : "";
    if (response->status == 200 && *title)
        return g_strdup_printf("every address now shows the page '%s'", title);
    if (response->outcome != SG_ANSWERED)
        return g_strdup(response->reason);
    g_autofree char *status = sg_describe_status(response->status);
    return g_strdup_printf("every address now answers %s%s", status,
                           response->status / 100 == 2 ? " with no page of the site" : "");
}

/* Requests a page again. Returns what stands in its place as a new string, or NULL if it is there.
 */
static char *find_replacement(const Check *check, uint32_t page) {
    SgCrawler *crawler = check->crawler;
    g_autoptr(SgRequest) request =
        sg_crawler_fetch_now(crawler, sg_crawler_record(crawler, page)->url, SG_FOR_PAGE);
    if (!request)
        return NULL;
    g_autoptr(GArray) words =
        check->catch_all ? sg_crawler_words_of(crawler, check->parser, request->response) : NULL;
    sg_intake_put(crawler->intake, g_steal_pointer(&request->response));
    g_autoptr(SgResponse) response = sg_intake_take(crawler->intake, true);
    bool is_there =
        is_same_page(check, page, response) && !(words && has_become_catch_all(check, page, words));
    return is_there ? NULL : describe(response);
}

/* Why the site is not itself, as a new string; NULL if any of a few good pages is still there. */
static char *ask_witnesses(const Check *check) {
    unsigned replaced = 0;
    for (size_t i = 0; i <= WITNESSES && check->health->good_pages[i] != SG_NONE; i++) {
        uint32_t page = check->health->good_pages[i];
        bool is_doubtful = may_be_placeholder(check, page);
        if (is_doubtful && check->odd.status / 100 == 2)
            continue;
        g_autofree char *replacement = find_replacement(check, page);
        if (replacement ? ++replaced == WITNESSES : !is_doubtful)
            return g_steal_pointer(&replacement);
    }
    /* The start page comes last, since a cache may go on serving it for a site that is down. */
    return find_replacement(check, check->health->first_page);
}

/* Whether the answer is one that a placeholder would give for unknown addresses too. Where those
 * get a 404, the site needs no page requested again. */
static bool would_be_given_for_all(const SgUrlRecord *answer) {
    return (answer->status / 100 == 2 || answer->status == 301 || answer->status == 308) &&
           !(answer->flags & SG_URL_LOGIN_FORM) && !sg_placeholder_by_wording(answer->title);
}

/* If it does not, this notes the page that they give. */
static bool tells_unknown_addresses(Check *check) {
    SgCrawler *crawler = check->crawler;
    g_autofree char *address =
        sg_unknown_address(sg_crawler_record(crawler, check->health->first_page)->url);
    g_autoptr(SgRequest) request = sg_crawler_fetch_now(crawler, address, SG_FOR_CHECK);
    if (!request || request->response->status == 404 || request->response->status == 410)
        return true;
    check->catch_all = sg_crawler_words_of(crawler, check->parser, request->response);
    return false;
}

/* Neither the partial store nor a resumed crawl may take the placeholder's answers for the site's.
 * Which was the first of them is not known, so a few good ones go too. */
static void forget_recent(SgCrawler *crawler, const GArray *recent) {
    for (unsigned i = 0; i < recent->len; i++) {
        uint32_t url = g_array_index(recent, uint32_t, i);
        SgUrlRecord *record = sg_crawler_record(crawler, url);
        if (i == 0)
            sg_journal_end_before(crawler->journal, record->url, record->response_offset);
        uint16_t flags = record->flags & SG_URL_NAMED;
        sg_site_builder_forget(crawler->recorder->builder, url);
        record->flags = flags;
        sg_crawler_set_stage(crawler, url, SG_STAGE_QUEUED);
    }
}

/* A slow page may come in after the first answers of an outage, so the last answer is not enough
 * to go by. Returns how many of the last few are errors or the like. */
static unsigned choose_odd_answer(Check *check) {
    const GArray *recent = check->health->recent;
    unsigned errors = 0;
    for (unsigned i = recent->len - MIN(recent->len, check->crawler->options->concurrency);
         i < recent->len; i++) {
        const SgUrlRecord *answer =
            sg_crawler_record(check->crawler, g_array_index(recent, uint32_t, i));
        bool is_error = !would_be_given_for_all(answer);
        if (is_error || errors == 0)
            check->odd = *answer;
        errors += is_error;
    }
    return errors;
}

static bool is_worth_a_request(const Check *check, unsigned odd_answers) {
    const SgCrawlOptions *options = check->crawler->options;
    bool has_earlier_crawl =
        options->previous ||
        (options->replaced_store && g_file_test(options->replaced_store, G_FILE_TEST_EXISTS));
    const struct SgHostHealth *health = check->health;
    return has_earlier_crawl || health->is_suspect || health->had_long_run ||
           check->crawler->html_answers >= FEWEST_PAGES_TO_CHECK ||
           odd_answers >= SHORTEST_LAST_RUN || (odd_answers > 0 && check->odd.status / 100 == 2);
}

static void check_host(SgCrawler *crawler, struct SgHostHealth *health) {
    Check check = {crawler, health, .odd.title = ""};
    unsigned errors = choose_odd_answer(&check);
    if (!is_worth_a_request(&check, MAX(errors, health->run)))
        return;
    g_autoptr(SgHtmlParser) parser = check.parser = sg_html_parser_new();
    bool is_sound = tells_unknown_addresses(&check) && errors == 0 && !health->is_suspect;
    g_autofree char *loss = is_sound ? NULL : ask_witnesses(&check);
    g_clear_pointer(&check.catch_all, g_array_unref);
    if (loss)
        forget_recent(crawler, health->recent);
    if (!health->host->refusal)
        health->host->refusal = g_steal_pointer(&loss);
    health->longest_run *= health->had_long_run ? 2 : 1;
    health->run = 0;
    health->had_long_run = health->is_suspect = false;
    g_array_set_size(health->recent, 0);
}

void sg_outage_check(SgCrawler *crawler, bool is_last_chance) {
    crawler->suspects_outage = false;
    g_autoptr(GList) all = crawler->health ? g_hash_table_get_values(crawler->health) : NULL;
    for (const GList *item = all; item && sg_crawler_is_running(crawler); item = item->next) {
        struct SgHostHealth *health = item->data;
        bool is_due = health->is_suspect || health->had_long_run ||
                      (is_last_chance && health->recent->len > 0);
        if (is_due && !health->host->refusal)
            check_host(crawler, health);
    }
}
