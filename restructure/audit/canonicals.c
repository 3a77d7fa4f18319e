/* Canonical links that a search engine cannot follow. */
#include "graph/responses.h"
#include "page/page.h"
#include "page/strings.h"
#include "page/url/url.h"
#include "restructure/audit/checks.h"

typedef struct {
    const char *page_url;
    /* The hrefs as written: the first, and the first that resolves to a different URL. */
    char *first;
    char *conflicting;
} Canonicals;

static bool resolve_differently(const char *a, const char *b, const char *page_url) {
    /* The pages of a folder have a path only, and any origin will do for them. */
    g_autofree char *base = g_strconcat(*page_url == '/' ? "http://folder" : "", page_url, NULL);
    g_autoptr(GString) url_a = g_string_new(NULL);
    g_autoptr(GString) url_b = g_string_new(NULL);
    return sg_url_resolve(url_a, a, base, NULL) && sg_url_resolve(url_b, b, base, NULL) &&
           !g_string_equal(url_a, url_b);
}

static void on_link(void *data, SgTag tag, const char *const *attributes) {
    (void)tag;
    Canonicals *found = data;
    const char *href = sg_html_attribute(attributes, "href");
    if (found->conflicting || !href ||
        !sg_list_has_word(sg_html_attribute(attributes, "rel"), "canonical"))
        return;
    if (!found->first)
        found->first = g_strdup(href);
    else if (resolve_differently(found->first, href, found->page_url))
        found->conflicting = g_strdup(href);
}

static void read_canonicals(uint32_t url, const SgHtmlSource *source, SgHtmlParser *parser,
                            unsigned worker, void *data) {
    (void)worker;
    static const char *const attributes[] = {"rel", "href", NULL};
    static const SgHtmlReader reader = {
        .tags = {[SG_TAG_LINK] = true}, .attributes = attributes, .start = on_link};
    sg_html_parse(parser, source, &reader, &((Canonicals *)data)[url]);
}

/* The store keeps a page's first canonical link only, so the others are read from its source. */
static Canonicals *find_canonicals(SgAudit *audit) {
    Canonicals *found = g_new0(Canonicals, (size_t)audit->page_count + 1);
    g_autofree uint32_t *pages = g_new(uint32_t, (size_t)audit->page_count + 1);
    size_t count = 0;
    for (uint32_t page = 0; page < audit->page_count; page++) {
        found[page].page_url = audit->urls[page].url;
        if (audit->urls[page].canonical != SG_NONE)
            pages[count++] = page;
    }
    sg_site_visit_sources(audit->input->site, pages, count, audit->input->threads, read_canonicals,
                          found, &audit->error);
    return found;
}

/* What is wrong with `url` as a canonical URL, or NULL. */
static const char *fault_of_target(const SgAudit *audit, uint32_t url, SgSeverity *severity) {
    const SgUrlRecord *target = &audit->urls[url];
    *severity = SG_SEVERITY_ERROR;
    if (target->status == 404 || target->status == 410 || sg_url_is_soft_404(target))
        return "does not exist";
    if (target->flags & SG_URL_NOINDEX)
        return "is marked noindex";
    if (target->canonical != SG_NONE && target->canonical != url &&
        audit->urls[target->canonical].kind != SG_URL_EXTERNAL)
        return "names another as canonical";
    *severity = SG_SEVERITY_WARNING;
    if (target->kind == SG_URL_REDIRECT)
        return "redirects";
    if (target->kind == SG_URL_BLOCKED)
        return "is blocked by robots.txt";
    /* Had the content been the same, the pages that name it would have been classified as
     * copies. */
    if (target->kind == SG_URL_PAGE && audit->site->info.is_classified)
        return "has other content";
    *severity = SG_SEVERITY_NOTICE;
    if (target->kind == SG_URL_SKIPPED && sg_url_has_reason(target, SG_REASON_ONLY_CANONICAL) &&
        !audit->site->info.incomplete)
        return "no link leads to, and was not checked";
    return NULL;
}

static uint64_t faulty_target_key(const SgAudit *audit, const SgLink *link, const void *data) {
    (void)data;
    SgSeverity severity;
    return fault_of_target(audit, link->target, &severity) ? link->target : SG_NO_FAULT;
}

static void report_target(SgAudit *audit, const SgLink *first, uint64_t target) {
    SgSeverity severity;
    const char *fault = fault_of_target(audit, (uint32_t)target, &severity);
    uint32_t count = sg_audit_related_count(audit);
    sg_audit_report(audit, first->source, "the canonical URL is %s, which %s; named by %u page%s",
                    sg_audit_path(audit, (uint32_t)target), fault, count, sg_plural(count))
        ->severity = severity;
}

void sg_check_canonicals(SgAudit *audit) {
    g_autofree Canonicals *found = find_canonicals(audit);
    g_autofree SgLink *items = g_new(SgLink, (size_t)audit->page_count + 1);
    SgLinks links = {.items = items, .texts = audit->site->links->texts};
    for (uint32_t page = 0; page < audit->page_count; page++) {
        uint32_t target = audit->urls[page].canonical;
        if (found[page].conflicting)
            sg_audit_report(audit, page, "names both %s and %s as canonical", found[page].first,
                            found[page].conflicting);
        else if (target != SG_NONE && target != page && !audit->forwards[page])
            items[links.count++] = (SgLink){.source = page, .target = target};
        g_free(found[page].first);
        g_free(found[page].conflicting);
    }
    sg_audit_group_links(audit, &links, faulty_target_key, NULL, report_target);
}
