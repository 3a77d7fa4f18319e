/* hreflang, from the pages, their headers and the sitemap. */
#include "graph/address.h"
#include "graph/resources.h"
#include "page/hreflang.h"
#include "page/strings.h"
#include "restructure/audit/checks.h"
#include "restructure/audit/grouping.h"

typedef struct {
    uint32_t page;
    uint32_t target; /* SG_NONE if the site does not have it. */
    const char *language;
    const char *address;
} Alternate;

/* The crawl has folded spellings such as "www." and "index.html" onto one URL. */
static char *loose_key(const char *url) {
    size_t length;
    const char *key = sg_loose_url_key(url, &length);
    return g_strndup(
        key, length - (g_str_has_suffix(key, ".html") && !key[length] ? strlen(".html") : 0));
}

typedef struct {
    const SgAudit *audit;
    GHashTable
        *exact; /* Each holds a URL's number plus one. Both are NULL until they are needed. */
    GHashTable *loose;
} UrlIndex;

static void url_index_clear(UrlIndex *index) {
    g_clear_pointer(&index->exact, g_hash_table_unref);
    g_clear_pointer(&index->loose, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(UrlIndex, url_index_clear)

static uint32_t find_url(UrlIndex *index, const char *address) {
    const SgSite *site = index->audit->site;
    if (!index->exact) {
        index->exact = g_hash_table_new(sg_string_hash, g_str_equal);
        index->loose = g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, NULL);
        for (uint32_t url = site->url_count; url-- > 0;) { /* So that pages win. */
            g_hash_table_insert(index->exact, (char *)site->urls[url].url,
                                GUINT_TO_POINTER(url + 1));
            g_hash_table_insert(index->loose, loose_key(site->urls[url].url),
                                GUINT_TO_POINTER(url + 1));
        }
    }
    void *found = g_hash_table_lookup(index->exact, address);
    g_autofree char *key = found ? NULL : loose_key(address);
    return GPOINTER_TO_UINT(found ? found : g_hash_table_lookup(index->loose, key)) - 1;
}

static int compare_alternates(const void *left, const void *right) {
    const Alternate *a = left, *b = right;
    return a->page != b->page ? (a->page > b->page) - (a->page < b->page)
                              : g_ascii_strcasecmp(a->language, b->language);
}

/* Those of the indexable pages, since search engines ignore the others; by page and language. */
static GArray *find_alternates(const SgAudit *audit) {
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Alternate));
    g_auto(UrlIndex) index = {.audit = audit};
    for (uint32_t page = 0; page < audit->page_count; page++) {
        const SgPageFacts *facts = &audit->input->facts->pages[page];
        for (uint32_t i = 0; audit->indexing[page] == SG_INDEXABLE && i < facts->use_count; i++) {
            const SgUse *use = &facts->uses[i];
            if (use->type == SG_REFERENCE_ALTERNATE)
                g_array_append_vals(
                    all, &(Alternate){page, find_url(&index, use->url), use->language, use->url},
                    1);
        }
    }
    const GArray *listed = audit->site->sitemap_alternates;
    for (guint i = 0; listed && i < listed->len; i++) {
        const SgSitemapAlternate *entry = &g_array_index(listed, SgSitemapAlternate, i);
        Alternate alternate = {find_url(&index, entry->page), find_url(&index, entry->target),
                               entry->language, entry->target};
        if (alternate.page < audit->page_count && audit->indexing[alternate.page] == SG_INDEXABLE)
            g_array_append_val(all, alternate);
    }
    g_array_sort(all, compare_alternates);
    return all;
}

static void report_code(SgAudit *audit, const SgMention *first) {
    g_autofree char *corrected = sg_hreflang_corrected(first->address);
    uint32_t count = sg_audit_related_count(audit);
    SgFinding *finding = sg_audit_report(audit, first->page.url,
                                         "hreflang \"%s\" is no valid code%s%s; on %u page%s",
                                         first->address, corrected ? ", but would be as " : "",
                                         corrected ? corrected : "", count, sg_plural(count));
    finding->subject = sg_audit_text(audit, "hreflang=\"%s\"", first->address);
    finding->replacement = corrected ? sg_audit_text(audit, "hreflang=\"%s\"", corrected) : NULL;
}

static bool is_valid_code(GHashTable *verdicts, const char *code) {
    void *is_valid;
    if (!g_hash_table_lookup_extended(verdicts, code, NULL, &is_valid))
        g_hash_table_insert(verdicts, (char *)code,
                            is_valid = GINT_TO_POINTER(sg_hreflang_is_valid(code)));
    return is_valid;
}

static bool name_the_same(const Alternate *a, const Alternate *b) {
    return a->target == b->target && (a->target != SG_NONE || g_str_equal(a->address, b->address));
}

void sg_check_hreflang_codes(SgAudit *audit) {
    g_autoptr(GArray) all = find_alternates(audit);
    g_autoptr(GHashTable) verdicts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) invalid = g_array_new(FALSE, FALSE, sizeof(SgMention));
    g_autoptr(GArray) ambiguous = sg_faulty_pages_new();
    for (guint i = 0; i < all->len; i++) {
        const Alternate *alternate = &g_array_index(all, Alternate, i);
        if (!is_valid_code(verdicts, alternate->language))
            g_array_append_vals(
                invalid, &(SgMention){alternate->language, {.url = alternate->page}, NULL}, 1);
        else if (i > 0 && compare_alternates(alternate - 1, alternate) == 0 &&
                 !name_the_same(alternate - 1, alternate))
            sg_faulty_pages_add(ambiguous, alternate->page, alternate->language);
    }
    sg_audit_group_mentions(audit, invalid, report_code);
    sg_audit_report_pages(
        audit, ambiguous,
        (SgPageFault){"hreflang names two URLs for one language", .subject = "the hreflang links"});
}

static int compare_pairs(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* A way back by a redirect is for the check of the targets to report. */
void sg_check_hreflang_returns(SgAudit *audit) {
    g_autoptr(GArray) all = find_alternates(audit);
    const Alternate *items = (Alternate *)all->data;
    g_autoptr(GArray) pairs = g_array_sized_new(FALSE, FALSE, sizeof(uint64_t), all->len);
    for (guint i = 0; i < all->len; i++) {
        uint64_t pair =
            (uint64_t)items[i].page << 32 | sg_url_landing(audit->urls, items[i].target);
        g_array_append_val(pairs, pair);
    }
    g_array_sort(pairs, compare_pairs);
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    for (guint i = 0; i < all->len; i++) {
        uint32_t target = items[i].target;
        uint64_t way_back = (uint64_t)target << 32 | items[i].page;
        if (target < audit->page_count && audit->indexing[target] == SG_INDEXABLE &&
            audit->input->facts->pages[target].is_read &&
            !g_array_binary_search(pairs, &way_back, compare_pairs, NULL))
            sg_faulty_pages_add(pages, target,
                                sg_audit_text(audit, "to %s", sg_audit_path(audit, items[i].page)));
    }
    sg_audit_report_pages(
        audit, pages,
        (SgPageFault){"the hreflang link back is missing", .subject = "the hreflang links"});
}

void sg_check_hreflang_targets(SgAudit *audit) {
    g_autoptr(GArray) all = find_alternates(audit);
    g_autoptr(GArray) mentions = g_array_new(FALSE, FALSE, sizeof(SgMention));
    static const char *const faults[] = {
        [SG_INDEXING_BLOCKED] = "hreflang names a URL that robots.txt blocks",
        [SG_INDEXING_BROKEN] = "hreflang names a URL that does not work",
        [SG_INDEXING_REDIRECT] = "hreflang names a URL that redirects",
        [SG_INDEXING_NOINDEX] = "hreflang names a URL that is marked noindex",
        [SG_INDEXING_CANONICAL] = "hreflang names a URL that has another as canonical",
    };
    for (SgIndexing reason = SG_INDEXING_BLOCKED; reason < G_N_ELEMENTS(faults); reason++) {
        g_array_set_size(mentions, 0);
        for (guint i = 0; i < all->len; i++) {
            const Alternate *alternate = &g_array_index(all, Alternate, i);
            if (alternate->target == SG_NONE || audit->indexing[alternate->target] != reason)
                continue;
            /* The default is meant to redirect each visitor to a language. */
            bool is_chooser = reason == SG_INDEXING_REDIRECT &&
                              g_ascii_strcasecmp(alternate->language, "x-default") == 0;
            SgMention mention = {
                audit->urls[alternate->target].url, {.url = alternate->page}, NULL};
            if (!is_chooser && !(audit->urls[alternate->target].flags & SG_URL_UNREACHED))
                g_array_append_val(mentions, mention);
        }
        sg_audit_report_mentions(audit, mentions,
                                 (SgPageFault){faults[reason], .subject = "the hreflang link"});
    }
}
