#include "crawl/engine/placeholder_start.h"

#include "base/error.h"
#include "crawl/engine/single_requests.h"
#include "crawl/rules/placeholder.h"
#include "graph/responses.h"
#include "graph/store/reader.h"
#include "page/forms.h"
#include "page/script_shell.h"
#include "page/url/url.h"

enum {
    MOST_PAGES = 2,
    MOST_PAGES_AROUND_A_LOGIN = 5, /* Its terms, its privacy policy and the like. */
    MOST_WORDS = 200,              /* Different ones. With more, it is a site of one page. */
    FEWEST_EARLIER_PAGES = 3,
    MOST_STARTS = 3, /* To judge. */
};

typedef struct {
    SgUrlRecord record;
    bool was_redirected;
    SgResponseReader *reader;
    SgHtmlSource source;
    SgHtmlParser *parser;
    SgDigest *digest;
    SgHashSet *words; /* The lasting ones. */
} Start;

static void start_clear(Start *start) {
    sg_response_reader_free(start->reader);
    sg_html_parser_free(start->parser);
    g_clear_pointer(&start->digest, sg_digest_free);
    g_clear_pointer(&start->words, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Start, start_clear)

/* `page` is where the start URL `root` leads. */
static bool read_start(const SgCrawler *crawler, uint32_t root, uint32_t page, Start *start,
                       GError **error) {
    *start = (Start){*sg_crawler_record(crawler, page), .reader = sg_response_reader_new(),
                     .parser = sg_html_parser_new()};
    start->was_redirected = strcmp(sg_url_split(start->record.url).path,
                                   sg_url_split(sg_crawler_record(crawler, root)->url).path) != 0;
    if (!sg_response_read_source(start->reader, &(SgSite){.responses_fd = crawler->journal->fd},
                                 &start->record, &start->source, error))
        return false;
    start->digest = sg_digest_read(start->parser, &start->source);
    start->words = sg_lasting_words(start->parser, &start->source, start->record.url);
    return true;
}

/* A placeholder shows at each start URL, and counts once. */
static bool has_at_most(const SgCrawler *crawler, unsigned pages) {
    return sg_crawler_pages(crawler) < pages + crawler->roots->len;
}

static const char *judge_alone(const SgCrawler *crawler, const Start *start) {
    const SgUrlRecord *record = &start->record;
    bool is_short = start->digest->words->len <= MOST_WORDS;
    const char *by_path = start->was_redirected && is_short
                              ? sg_placeholder_by_path(sg_url_split(record->url).path)
                              : NULL;
    if (by_path || (start->was_redirected && is_short && (record->flags & SG_URL_LOGIN_FORM)))
        return by_path ? by_path : "a log-in page";
    if (!has_at_most(crawler, MOST_PAGES))
        return NULL;
    if (record->status == 202)
        return "an answer that is not final (HTTP 202)";
    if (record->size == 0)
        return "an empty answer";
    if (!is_short)
        return sg_welcome_page_by_title(record->title);
    const char *by_title = sg_placeholder_by_wording(record->title);
    g_autofree char *heading = g_strchomp(g_utf8_make_valid(start->digest->heading->str, -1));
    return by_title ? by_title : sg_placeholder_by_wording(heading);
}

/* Whether an address now gives what the start gives, but for a request's id. `earlier` is what an
 * earlier crawl found there, or NULL. */
static bool shows_start(SgCrawler *crawler, const Start *start, const char *url,
                        const SgUrlRecord *earlier) {
    bool has_moved = false;
    g_autoptr(SgResponse) response = sg_crawler_fetch_page(crawler, url, &has_moved);
    /* A site that has become one page sends its old addresses there for good. */
    if (!response || (has_moved && !start->was_redirected) ||
        (earlier && response->body->len == earlier->size))
        return false;
    g_autoptr(GArray) words = sg_crawler_words_of(crawler, start->parser, response);
    return sg_word_distance(words, start->words) <= SG_STRAY_WORDS + start->words->len / 10;
}

/* The pages of a small site may differ in little else. */
static bool has_other_titles(const SgCrawler *crawler, const Start *start) {
    for (uint32_t url = 0; url < crawler->recorder->builder->urls->len; url++) {
        const SgUrlRecord *record = sg_crawler_record(crawler, url);
        if (record->kind == SG_URL_PAGE && !sg_same_but_for_ids(record->title, start->record.title))
            return true;
    }
    return false;
}

static bool replaces_earlier_pages(SgCrawler *crawler, const Start *start) {
    if (start->digest->words->len > MOST_WORDS ||
        (!start->was_redirected && has_other_titles(crawler, start)))
        return false;
    const SgCrawlOptions *options = crawler->options;
    g_autoptr(SgSite) replaced = options->previous || !options->replaced_store
                                     ? NULL
                                     : sg_store_open(options->replaced_store, 1, NULL);
    SgSite *earlier = replaced ? replaced : options->previous;
    uint32_t count = earlier && sg_site_urls(earlier, NULL) ? earlier->graph->node_count : 0;
    if (count < FEWEST_EARLIER_PAGES)
        return false;
    const uint32_t pages[] = {1, count - 1};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        const SgUrlRecord *page = &earlier->urls[pages[i]];
        g_autofree char *url = sg_scope_internal_url(crawler->scope, page->url, NULL);
        if (!url || sg_scope_exclusion(crawler->scope, url) ||
            !shows_start(crawler, start, page->url, page))
            return false;
    }
    return true;
}

/* Fails if `page`, where the start URL `root` leads, is a placeholder. */
static bool check_start(SgCrawler *crawler, uint32_t root, uint32_t page, GError **error) {
    g_auto(Start) start;
    if (!read_start(crawler, root, page, &start, error))
        return false;
    const char *typed = sg_crawler_record(crawler, root)->url;
    const char *kind = crawler->options->raw ? NULL : judge_alone(crawler, &start);
    if (kind)
        return sg_fail_as(
            error, SG_ERROR_SITE_UNAVAILABLE,
            "%s %s %s in place of the site; try again later or with credentials, or add "
            "`raw` to take it for the site",
            typed, start.was_redirected ? "redirects to" : "gives", kind);
    return !replaces_earlier_pages(crawler, &start) ||
           sg_fail_as(
               error, SG_ERROR_SITE_UNAVAILABLE,
               "every address of the earlier crawl of %s now shows one and the same page; try "
               "again later, or crawl into a new store if that is the site now",
               typed);
}

static bool crawls_one_live_site(const SgCrawler *crawler) {
    return !crawler->starts.folder && !sg_crawler_is_discovery(crawler) &&
           !sg_crawler_is_worker(crawler);
}

bool sg_placeholder_check_start(SgCrawler *crawler, GError **error) {
    if (!crawls_one_live_site(crawler) || !has_at_most(crawler, MOST_PAGES_AROUND_A_LOGIN))
        return true;
    g_autoptr(GError) first_fault = NULL;
    for (unsigned i = 0; i < MIN(crawler->roots->len, MOST_STARTS); i++) {
        uint32_t root = g_array_index(crawler->roots, uint32_t, i);
        uint32_t page = sg_url_landing(sg_crawler_record(crawler, 0), root);
        if (page != SG_NONE && sg_crawler_record(crawler, page)->kind == SG_URL_PAGE &&
            check_start(crawler, root, page, first_fault ? NULL : &first_fault))
            return true;
    }
    return !first_fault || sg_fail_as(error, SG_ERROR_SITE_UNAVAILABLE, "%s", first_fault->message);
}

/* A form in which nothing is typed: it has buttons, and perhaps a box to tick or a date to pick. */
static bool asks_for_consent(const Start *start) {
    g_autoptr(GPtrArray) forms = sg_forms_read(start->parser, &start->source, start->record.url);
    for (unsigned i = 0; i < forms->len; i++) {
        const SgHtmlForm *form = forms->pdata[i];
        unsigned kinds = 0;
        for (unsigned k = 0; k < form->fields->len; k++)
            kinds |= 1U << sg_form_field(form, k)->kind;
        if ((kinds & 1U << SG_FORM_BUTTON) &&
            !(kinds & (1U << SG_FORM_TEXT | 1U << SG_FORM_PERSONAL)))
            return true;
    }
    return false;
}

static bool shows_at_any_address(SgCrawler *crawler, const Start *start) {
    g_autofree char *address = sg_unknown_address(start->record.url);
    return shows_start(crawler, start, address, NULL);
}

/* Then it is the user's filter that has made the site so small. */
static bool has_unvisited_pages(const SgCrawler *crawler) {
    for (uint32_t url = 0; url < crawler->recorder->builder->urls->len; url++) {
        const SgUrlRecord *record = sg_crawler_record(crawler, url);
        if (record->kind == SG_URL_SKIPPED && *record->reason)
            return true;
    }
    return false;
}

char *sg_placeholder_doubt(SgCrawler *crawler) {
    if (!crawls_one_live_site(crawler) || crawler->options->raw || crawler->roots->len != 1 ||
        !has_at_most(crawler, MOST_PAGES) || has_unvisited_pages(crawler))
        return NULL;
    uint32_t root = g_array_index(crawler->roots, uint32_t, 0);
    uint32_t page = sg_url_landing(sg_crawler_record(crawler, 0), root);
    if (page == SG_NONE || sg_crawler_record(crawler, page)->kind != SG_URL_PAGE)
        return NULL;
    g_auto(Start) start;
    /* An application's host shows its shell at any address. */
    if (!read_start(crawler, root, page, &start, NULL) || start.digest->words->len > MOST_WORDS ||
        start.record.rendering == SG_RENDERED_TEXT || sg_is_script_shell(&start.source))
        return NULL;
    const char *sign = asks_for_consent(&start) ? "is a short form that leads nowhere by links"
                       : sg_crawler_pages(crawler) == 1 && shows_at_any_address(crawler, &start)
                           ? "is short, and every address shows it"
                           : NULL;
    return sign ? g_strdup_printf("the start page %s, so it may be a placeholder or an age gate "
                                  "(`cookies` gets past a gate; `raw` takes the page for the site)",
                                  sign)
                : NULL;
}
