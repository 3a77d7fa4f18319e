#include "crawl/engine/outcome.h"

#include "base/error.h"
#include "base/option_names.h"
#include "graph/documents.h"

static const char *advice_on(const SgCrawler *crawler, const SgUrlRecord *record,
                             const SgUrlState *state, bool was_redirected) {
    if (record->kind == SG_URL_FILE)
        return NULL;
    if (record->kind == SG_URL_BLOCKED)
        return "an owner may add `ignore-robots`";
    if (record->status == 401 || record->status == 403)
        return was_redirected
                   ? "credentials go only to the address that is typed, so start at this one"
                   : "`user`, `bearer`, `header` and `cookies` give credentials";
    if (crawler->starts.folder)
        return "the folder needs an index.html, or name the HTML file to start from";
    return state->reason_has_remedy ? NULL : "check the address and that the site is up";
}

/* Why `root` leads to no page, as a new string; NULL if it does. */
static char *fault_of_start(SgCrawler *crawler, uint32_t root) {
    const char *start = crawler->starts.folder ? crawler->options->sources[0]
                                               : sg_crawler_record(crawler, root)->url;
    uint32_t end = sg_url_landing(sg_crawler_record(crawler, 0), root);
    if (end == SG_NONE)
        return g_strdup_printf("%s redirects in a loop; start at a page that a browser can open",
                               start);
    const SgUrlRecord *record = sg_crawler_record(crawler, end);
    bool is_unfetched = record->kind == SG_URL_SKIPPED && !*record->reason;
    if (record->kind == SG_URL_PAGE || is_unfetched || sg_url_is_document(record))
        return NULL;
    if (record->kind == SG_URL_EXTERNAL)
        return g_strdup_printf("%s redirects to another site; to crawl that, start at %s", start,
                               record->url);
    if (record->kind == SG_URL_FILE && !*record->reason)
        return g_strdup_printf("%s is not an HTML page%s%s; start at one", start,
                               *record->content_type ? " but " : "", record->content_type);
    const char *advice = advice_on(crawler, record, sg_crawler_state(crawler, end), end != root);
    g_autofree char *reason = sg_flags_as_options(record->reason);
    return g_strdup_printf("cannot crawl %s: %s%s%s",
                           end == root ? start : sg_public_url(record->url), reason,
                           advice ? "; " : "", advice ? advice : "");
}

static bool has_document(const SgCrawler *crawler) {
    for (uint32_t url = 0; url < crawler->recorder->builder->urls->len; url++)
        if (sg_url_is_document(sg_crawler_record(crawler, url)))
            return true;
    return false;
}

bool sg_outcome_check_starts(SgCrawler *crawler, GError **error) {
    /* A worker cannot know what has become of the others' start URLs. */
    bool has_failed = sg_crawler_is_worker(crawler) ? crawler->starts.urls->len == 1
                                                    : crawler->start_pages->len == 0;
    has_failed &= !sg_crawler_is_discovery(crawler);
    for (; crawler->judged_roots < crawler->roots->len; crawler->judged_roots++) {
        uint32_t root = g_array_index(crawler->roots, uint32_t, crawler->judged_roots);
        g_autofree char *fault = fault_of_start(crawler, root);
        if (!fault)
            continue;
        if (has_failed)
            return sg_fail_as(error, SG_ERROR_SITE_UNAVAILABLE, "%s", fault);
        sg_crawler_notice(crawler, "%s", fault);
        SgUrlRecord *record = sg_crawler_record(crawler, root);
        record->flags |= SG_URL_UNREACHED;
        record->reason = *record->reason ? record->reason : "it leads to no page of the site";
    }
    return !sg_crawler_is_discovery(crawler) || sg_crawler_pages(crawler) > 0 ||
           has_document(crawler) ||
           sg_fail_as(error, SG_ERROR_SITE_UNAVAILABLE,
                      "no seed has led to a page; name other seeds or engines");
}

/* URLs that have the same outcome. The first in byte order is the example, so that timing does not
 * choose.
 */
typedef struct {
    uint32_t count;
    const SgUrlRecord *example;
} Tally;

static void tally(Tally *tally, const SgUrlRecord *record) {
    if (tally->count++ == 0 || strcmp(record->url, tally->example->url) < 0)
        tally->example = record;
}

static char *describe(const Tally *tally) {
    enum { LONGEST_EXAMPLE = 80 };
    const char *url = sg_public_url(tally->example->url);
    const char *cut = strlen(url) > LONGEST_EXAMPLE ? "..." : "";
    if (tally->count == 1)
        return g_strdup_printf("%.*s%s", LONGEST_EXAMPLE, url, cut);
    return g_strdup_printf("%u URLs such as %.*s%s", tally->count, LONGEST_EXAMPLE, url, cut);
}

typedef struct {
    Tally left, too_deep, over_budget, failed, blocked, private;
    uint32_t hosts_left;
    GHashTable *traps; /* Tally by name. */
} Tallies;

static const char *reason_for_leaving(const SgCrawler *crawler, SgCrawlEnd end) {
    if (end == SG_CRAWL_FINISHED)
        return sg_reason_text(SG_REASON_MAX_PAGES);
    if (sg_crawler_failure(crawler))
        return "the job broke off";
    return end == SG_CRAWL_INTERRUPTED ? "the crawl was interrupted" : "the site stopped answering";
}

static void judge_held(SgCrawler *crawler, uint32_t url, Tallies *tallies) {
    const char *name = sg_traps_name(crawler->traps, url);
    g_autofree char *reason = g_strdup_printf("it looks like a trap: %s", name);
    sg_crawler_record(crawler, url)->reason =
        sg_site_builder_keep(crawler->recorder->builder, reason);
    if (!g_hash_table_contains(tallies->traps, name))
        g_hash_table_insert(tallies->traps, (char *)name, g_new0(Tally, 1));
    tally(g_hash_table_lookup(tallies->traps, name), sg_crawler_record(crawler, url));
}

static void judge_url(SgCrawler *crawler, uint32_t url, SgCrawlEnd end, Tallies *tallies) {
    SgUrlRecord *record = sg_crawler_record(crawler, url);
    SgStage stage = sg_crawler_state(crawler, url)->stage;
    if (stage == SG_STAGE_MET) {
        if (!*record->reason)
            record->reason = sg_reason_text(SG_REASON_ONLY_CANONICAL);
    } else if (stage == SG_STAGE_FOREIGN) {
        record->flags |= SG_URL_UNREACHED;
        record->reason = sg_reason_text(SG_REASON_OTHER_WORKER);
    } else if (stage == SG_STAGE_OVER_BUDGET) {
        record->flags |= SG_URL_UNREACHED;
        record->reason = sg_reason_text(SG_REASON_MAX_HOST_PAGES);
        tally(&tallies->over_budget, record);
    } else if (stage == SG_STAGE_REFUSED || stage == SG_STAGE_DONE) {
        if (record->flags & SG_URL_UNREACHED)
            tally(&tallies->failed, record);
        else if (record->kind == SG_URL_BLOCKED)
            tally(&tallies->blocked, record);
        else if (stage == SG_STAGE_DONE && record->kind == SG_URL_SKIPPED)
            tally(&tallies->private, record);
    } else {
        record->flags |= SG_URL_UNREACHED;
        record->reason = stage == SG_STAGE_TOO_DEEP ? sg_reason_text(SG_REASON_MAX_DEPTH)
                                                    : reason_for_leaving(crawler, end);
        if (stage == SG_STAGE_HELD)
            judge_held(crawler, url, tallies);
        else
            tally(stage == SG_STAGE_TOO_DEEP ? &tallies->too_deep : &tallies->left, record);
    }
}

G_GNUC_PRINTF(2, 3) static void add_clause(GString *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append(text, text->len > 0 ? "; " : "");
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
}

static const char *urls_word(uint32_t count) {
    return count == 1 ? "URL" : "URLs";
}

static void describe_cuts(const SgCrawler *crawler, SgCrawlEnd end, const Tallies *tallies,
                          GString *text) {
    uint32_t left = tallies->left.count;
    if (end != SG_CRAWL_FINISHED)
        add_clause(text, "%s with %u %s left", reason_for_leaving(crawler, end), left,
                   urls_word(left));
    if (end == SG_CRAWL_LOST_SITE)
        g_string_append_printf(text, " (%s)", sg_crawler_loss(crawler));
    if (end == SG_CRAWL_FINISHED && left > 0)
        add_clause(text, "`max-pages` %u left %u %s unvisited", crawler->options->max_pages, left,
                   urls_word(left));
    if (tallies->too_deep.count > 0)
        add_clause(text, "`max-depth` %u left %u %s unvisited", crawler->options->max_depth,
                   tallies->too_deep.count, urls_word(tallies->too_deep.count));
    if (tallies->over_budget.count > 0)
        add_clause(text, "`max-host-pages` %u left %u %s unvisited",
                   crawler->options->discovery.max_host_pages, tallies->over_budget.count,
                   urls_word(tallies->over_budget.count));
    if (tallies->hosts_left > 0)
        add_clause(text, "`max-hosts` left %u %s unvisited", tallies->hosts_left,
                   tallies->hosts_left == 1 ? "host" : "hosts");

    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(tallies->traps), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next) {
        g_autofree char *urls = describe(g_hash_table_lookup(tallies->traps, name->data));
        add_clause(text, "the trap guard cut off %s at %s (`no-trap-guard` lifts it)",
                   (char *)name->data, urls);
    }
    if (tallies->failed.count > 0) {
        g_autofree char *urls = describe(&tallies->failed);
        add_clause(text, "%s could not be read (%s)", urls, tallies->failed.example->reason);
    }
}

char *sg_outcome_explain_urls(SgCrawler *crawler, SgCrawlEnd end, uint32_t hosts_left) {
    g_autoptr(GHashTable) traps = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    Tallies tallies = {.traps = traps, .hosts_left = hosts_left};
    for (uint32_t url = 0; url < crawler->recorder->builder->urls->len; url++) {
        unsigned kind = sg_crawler_record(crawler, url)->kind;
        /* What a tool leads to may be the only sign of content that a limit has cut off. */
        if (kind == SG_URL_DISCARDED && sg_crawler_state(crawler, url)->stage == SG_STAGE_QUEUED)
            tally(&tallies.left, sg_crawler_record(crawler, url));
        if (kind == SG_URL_DISCARDED)
            continue;
        if (kind != SG_URL_EXTERNAL && kind != SG_URL_COPY && kind != SG_URL_TOOL)
            judge_url(crawler, url, end, &tallies);
        if (sg_crawler_state(crawler, url)->stage != SG_STAGE_DONE)
            sg_crawler_log(crawler, url, -1);
    }
    if (tallies.blocked.count > 0) {
        g_autofree char *urls = describe(&tallies.blocked);
        sg_crawler_notice(crawler, "robots.txt kept the crawl from %s", urls);
    }
    if (tallies.private.count > 0) {
        g_autofree char *urls = describe(&tallies.private);
        sg_crawler_notice(crawler, "skipped %s: %s", urls, tallies.private.example->reason);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    SgWorkerPlace place = crawler->options->worker.place;
    if (sg_crawler_is_worker(crawler))
        add_clause(text, "it is shard %u/%u of a job, which 'sitegraph merge' joins", place.number,
                   place.count);
    if (crawler->doubt)
        add_clause(text, "%s", crawler->doubt);
    describe_cuts(crawler, end, &tallies, text);
    return text->len > 0 ? sg_options_as_flags(text->str) : NULL;
}
