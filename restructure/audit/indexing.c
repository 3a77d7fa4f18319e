/* Where the sitemap, the menu and the links disagree with what search engines may index. */
#include "page/link_flags.h"
#include "page/strings.h"
#include "restructure/audit/checks.h"
#include "restructure/audit/grouping.h"
#include "restructure/audit/indexable.h"

static bool is_in_sitemap(const SgAudit *audit, uint32_t url) {
    return audit->urls[url].flags & SG_URL_IN_SITEMAP;
}

/* The other checks see such a site as it will be once it goes live, so only this one tells. */
void sg_check_noindex_site(SgAudit *audit) {
    if (!sg_site_is_all_noindex(audit->site))
        return;
    uint32_t first = SG_NONE;
    for (uint32_t page = 0; page < audit->page_count; page++) {
        if (audit->shown[page] && (audit->urls[page].flags & SG_URL_NOINDEX)) {
            first = MIN(first, page);
            sg_audit_add_related(audit, page, NULL);
        }
    }
    if (first == SG_NONE)
        return;
    uint32_t count = sg_audit_related_count(audit), start = audit->site->start;
    SgFinding *finding =
        sg_audit_report(audit, first, "noindex hides the site from search engines, on %u page%s",
                        count, sg_plural(count));
    finding->subject = "the noindex directive";
    /* A site that shows search engines its start page may hide the rest on purpose. */
    if (start != SG_NONE && !(audit->urls[start].flags & SG_URL_NOINDEX))
        finding->severity = SG_SEVERITY_WARNING;
}

static void report_listed(SgAudit *audit, SgIndexing reason, SgPageFault fault) {
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    for (uint32_t url = 0; url < audit->site->url_count; url++)
        if (is_in_sitemap(audit, url) && audit->indexing[url] == reason)
            sg_faulty_pages_add(pages, url, NULL);
    fault.subject = "the entry in the sitemap";
    sg_audit_report_pages(audit, pages, fault);
}

void sg_check_noindex_in_sitemap(SgAudit *audit) {
    report_listed(audit, SG_INDEXING_NOINDEX,
                  (SgPageFault){.text = "noindex contradicts the entry in the sitemap"});
    report_listed(audit, SG_INDEXING_BLOCKED,
                  (SgPageFault){.text = "robots.txt contradicts the entry in the sitemap"});
    report_listed(audit, SG_INDEXING_CANONICAL,
                  (SgPageFault){"the canonical link contradicts the entry in the sitemap",
                                .severity = SG_SEVERITY_NOTICE});
}

/* Redirects that fail have a finding already. */
void sg_check_redirects_in_sitemap(SgAudit *audit) {
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    for (uint32_t url = 0; url < audit->site->url_count; url++) {
        if (!is_in_sitemap(audit, url) || audit->urls[url].kind != SG_URL_REDIRECT)
            continue;
        uint32_t end = sg_url_landing(audit->urls, url);
        if (end != SG_NONE && audit->urls[end].kind != SG_URL_BROKEN)
            sg_faulty_pages_add(pages, url,
                                sg_audit_text(audit, "to %s", sg_audit_path(audit, end)));
    }
    sg_audit_report_pages(audit, pages,
                          (SgPageFault){"the address in the sitemap redirects",
                                        .subject = "the entry in the sitemap"});
}

/* A sitemap that could not be read whole is itself among the URLs, as a broken one. */
void sg_check_not_in_sitemap(SgAudit *audit) {
    g_autofree bool *is_listed = g_new0(bool, (size_t)audit->site->url_count + 1);
    bool has_sitemap = false;
    for (uint32_t url = 0; url < audit->site->url_count; url++) {
        uint32_t end = is_in_sitemap(audit, url) ? sg_url_landing(audit->urls, url) : SG_NONE;
        if (end == SG_NONE)
            continue;
        if (audit->urls[url].kind == SG_URL_BROKEN && (audit->urls[url].flags & SG_URL_UNREACHED))
            return;
        has_sitemap = is_listed[end] = true;
    }
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    for (uint32_t page = 0; has_sitemap && page < audit->site->graph->node_count; page++)
        if (audit->audited[page] && !is_listed[page])
            sg_faulty_pages_add(pages, page, NULL);
    sg_audit_report_pages(
        audit, pages,
        (SgPageFault){"the entry in the sitemap is missing", .subject = "the sitemap"});
}

/* The menu is that of the start page. Without `nav` or `header`, it is what most pages link to. */
static bool is_menu_link(const SgAudit *audit, const SgLink *link, uint32_t page) {
    if (link->flags & (SG_LINK_NOFOLLOW | SG_LINK_IN_FOOTER | SG_LINK_FRAME))
        return false;
    return (link->flags & (SG_LINK_IN_NAV | SG_LINK_IN_HEADER)) ||
           (audit->page_count >= SG_MIN_TEMPLATE_PAGES &&
            sg_is_linked_everywhere(audit->site->graph, page));
}

void sg_check_noindex_in_menu(SgAudit *audit) {
    const SgSite *site = audit->site;
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    for (size_t i = 0; i < site->links->count && site->links->items[i].source == site->start; i++) {
        const SgLink *link = &site->links->items[i];
        uint32_t page = sg_url_landing(audit->urls, link->target);
        if (page >= site->graph->node_count || audit->indexing[page] != SG_INDEXING_NOINDEX)
            continue;
        const SgPageRole *role = &audit->input->roles->pages[page];
        if (is_menu_link(audit, link, page) && role->role != SG_ROLE_UTILITY &&
            !sg_is_generated(role) && !sg_is_personal_page(&audit->urls[page]))
            sg_faulty_pages_add(pages, page,
                                link->anchor ? site->links->texts[link->anchor] : NULL);
    }
    sg_audit_report_pages(audit, pages,
                          (SgPageFault){"noindex keeps an entry of the menu out of search",
                                        .subject = "the noindex directive"});
}

/* The URL in lower case and without a last slash, as a new string. */
static char *twin_key(const char *url) {
    size_t end = strcspn(url, "?#");
    g_autofree char *path = g_ascii_strdown(url, (gssize)(end - (end > 0 && url[end - 1] == '/')));
    return g_strconcat(path, url + end, NULL);
}

/* One that redirects or names the other as canonical is how it should be. */
static bool may_be_twin(const SgAudit *audit, uint32_t url) {
    return audit->indexing[url] == SG_INDEXING_COPY ||
           (url < audit->page_count && audit->indexing[url] == SG_INDEXABLE);
}

/* Manuals have pages such as Map.html and map.html, with different content. */
static bool show_the_same(const SgAudit *audit, uint32_t a, uint32_t b) {
    a = sg_url_landing(audit->urls, a);
    b = sg_url_landing(audit->urls, b);
    const SgPageContent *pages = audit->input->content->pages;
    return a == b || (MAX(a, b) < audit->page_count && pages[a].words > 0 &&
                      pages[a].text_hash == pages[b].text_hash);
}

void sg_check_url_twins(SgAudit *audit) {
    g_autoptr(GHashTable) first_by_key =
        g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    for (uint32_t url = 0; url < audit->site->url_count; url++) {
        if (!may_be_twin(audit, url))
            continue;
        g_autofree char *key = twin_key(audit->urls[url].url);
        void *first;
        if (!g_hash_table_lookup_extended(first_by_key, key, NULL, &first))
            g_hash_table_insert(first_by_key, g_steal_pointer(&key), GUINT_TO_POINTER(url));
        else if (show_the_same(audit, GPOINTER_TO_UINT(first), url))
            sg_faulty_pages_add(pages, url, sg_audit_path(audit, GPOINTER_TO_UINT(first)));
    }
    sg_audit_report_pages(
        audit, pages,
        (SgPageFault){"a second address, in other case or by a slash, shows the same",
                      .subject = "the second address"});
}
