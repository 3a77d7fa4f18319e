/* Checks of the link structure: orphans, dead ends, deep pages and weakly linked pages. */
#include "page/page.h"
#include "restructure/audit/checks.h"
#include "restructure/audit/grouping.h"
#include "restructure/audit/pagers.h"

/* This many pages that are deep or weakly linked are so by the design of the site, and are one
 * finding. */
enum { MIN_GROUPED_PAGES = 20 };

enum { MIN_MENU_PAGES = 10 };

static const SgCell *column(const SgAudit *audit, const char *name) {
    return sg_table_cells(audit->input->pages, name);
}

/* Whether the page is meant to be found through links. */
static bool needs_links(const SgAudit *audit, uint32_t page) {
    return page != audit->site->start && audit->audited[page];
}

static SgRole role_of(const SgAudit *audit, uint32_t page) {
    return audit->input->roles->pages[page].role;
}

/* For legal pages and the like, a single link in a menu is enough, and none need lead on. */
static bool needs_many_links(const SgAudit *audit, uint32_t page) {
    return needs_links(audit, page) && role_of(audit, page) != SG_ROLE_UTILITY;
}

static bool is_error_page(const SgUrlRecord *record) {
    return g_str_has_suffix(record->url, "/404.html") || g_str_has_suffix(record->url, "/50x.html");
}

static bool lacks_a_link(const SgAudit *audit, const SgCell *inlinks, uint32_t page) {
    const SgUrlRecord *record = &audit->urls[page];
    return inlinks[page].integer == 0 && needs_links(audit, page) && !is_error_page(record) &&
           !sg_url_is_unreached_page(record);
}

void sg_check_script_only_pagers(SgAudit *audit) {
    const SgCell *inlinks = column(audit, "inlinks");
    uint32_t first = audit->site->graph->node_count;
    g_autofree uint32_t *pagers = sg_find_script_pagers(audit->site);
    for (uint32_t orphan = first; orphan < audit->page_count; orphan++) {
        uint32_t listing = pagers[orphan - first];
        for (uint32_t page = orphan; listing != SG_NONE && page < audit->page_count; page++) {
            if (pagers[page - first] != listing)
                continue;
            pagers[page - first] = SG_NONE;
            if (lacks_a_link(audit, inlinks, page))
                sg_audit_add_related(audit, page, NULL);
        }
        uint32_t count = sg_audit_related_count(audit);
        if (count > 0)
            sg_audit_report(audit, listing,
                            "its pager has no addresses, and no link leads to %u more page%s like "
                            "those that it lists",
                            count, sg_plural(count))
                ->subject = sg_audit_text(audit, "the pager of %s", sg_audit_path(audit, listing));
    }
}

void sg_check_orphans(SgAudit *audit) {
    const SgCell *inlinks = column(audit, "inlinks");
    uint32_t first = audit->site->graph->node_count;
    g_autofree uint32_t *pagers = audit->result->chosen[SG_CHECK_SCRIPT_ONLY_PAGER]
                                      ? sg_find_script_pagers(audit->site)
                                      : NULL;
    g_autoptr(GArray) translations = sg_faulty_pages_new();
    for (uint32_t page = 0; page < audit->page_count; page++) {
        const SgUrlRecord *record = &audit->urls[page];
        if (!lacks_a_link(audit, inlinks, page) ||
            (pagers && page >= first && pagers[page - first] != SG_NONE))
            continue;
        if (page < first)
            sg_audit_report(audit, page, "no page links to it");
        else if (record->flags & SG_URL_ALTERNATE)
            sg_faulty_pages_add(translations, page, NULL);
        else
            sg_audit_report(audit, page, "no clicks lead to it from the start page%s",
                            record->flags & SG_URL_IN_SITEMAP ? ", yet the sitemap lists it" : "");
    }
    sg_audit_report_pages(
        audit, translations,
        (SgPageFault){"only hreflang, and no click, leads to the language version",
                      .subject = "the language switch"});
}

/* A page is exempt if it links to a URL that the crawl did not read, or is a frame of another
 * page. */
void sg_check_dead_ends(SgAudit *audit) {
    const SgSite *site = audit->site;
    g_autofree bool *is_exempt = g_new0(bool, (size_t)site->url_count + 1);
    for (size_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        bool is_frame = link->flags & SG_LINK_FRAME;
        if (link->source >= site->graph->node_count ||
            (sg_graph_outdegree(site->graph, link->source) > 0 && !is_frame))
            continue;
        uint32_t end = sg_url_landing(audit->urls, link->target);
        if (end == SG_NONE)
            continue;
        const SgUrlRecord *target = &audit->urls[end];
        is_exempt[end] |= is_frame;
        is_exempt[link->source] |= sg_url_is_unsettled(target);
    }
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    for (uint32_t page = 0; page < site->graph->node_count; page++)
        if (sg_graph_outdegree(site->graph, page) == 0 && !is_exempt[page] &&
            needs_many_links(audit, page))
            sg_faulty_pages_add(pages, page, NULL);
    sg_audit_report_pages(
        audit, pages,
        (SgPageFault){"no link leads to another page of the site", .subject = "the links onward"});
}

/* The pagination page through which a shortest path enters `page`, or SG_NONE. */
static uint32_t pagination_before(const SgAudit *audit, const SgCell *depth, uint32_t page) {
    const SgGraph *reversed = sg_graph_reversed(audit->site->graph);
    for (uint32_t edge = reversed->first[page]; edge < reversed->first[page + 1]; edge++) {
        uint32_t source = reversed->target[edge];
        if (depth[source].integer == depth[page].integer - 1 &&
            role_of(audit, source) == SG_ROLE_PAGINATION)
            return source;
    }
    return SG_NONE;
}

/* If the pages are few, each has a finding whose detail is its note, or else `one_is`. If they are
 * many, `all_are` follows their count. */
static void report_each_or_all(SgAudit *audit, const GArray *pages, const char *one_is,
                               const char *all_are) {
    const SgRelated *items = (SgRelated *)pages->data;
    for (guint i = 0; i < pages->len; i++) {
        if (pages->len < MIN_GROUPED_PAGES)
            sg_audit_report(audit, items[i].url, "%s", items[i].note ? items[i].note : one_is);
        else
            sg_audit_add_use(audit, items[i]);
    }
    if (pages->len >= MIN_GROUPED_PAGES)
        sg_audit_report(audit, items[0].url, "%u pages %s", pages->len, all_are)->differs_by_page =
            true;
}

void sg_check_deep_pages(SgAudit *audit) {
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    const SgCell *depth = column(audit, "depth");
    for (uint32_t page = 0; page < audit->page_count; page++) {
        if (depth[page].integer <= audit->input->depth_limit || !needs_links(audit, page))
            continue;
        uint32_t pagination = pagination_before(audit, depth, page);
        sg_faulty_pages_add(
            pages, page,
            sg_audit_text(audit, "%u clicks from the start page%s%s", (unsigned)depth[page].integer,
                          pagination == SG_NONE ? "" : ", by way of ",
                          pagination == SG_NONE ? "" : sg_audit_path(audit, pagination)));
    }
    report_each_or_all(audit, pages, "deep",
                       sg_audit_text(audit, "lie more than %u clicks from the start page",
                                     audit->input->depth_limit));
}

/* A page that alone links to many is a cause of its own. */
void sg_check_single_inlinks(SgAudit *audit) {
    const SgGraph *graph = audit->site->graph;
    const SgCell *inlinks = column(audit, "inlinks");
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    g_autoptr(GArray) rest = sg_faulty_pages_new();
    for (uint32_t source = 0; source < graph->node_count; source++) {
        g_array_set_size(pages, 0);
        for (uint32_t edge = graph->first[source]; edge < graph->first[source + 1]; edge++) {
            uint32_t page = graph->target[edge];
            if (inlinks[page].integer == 1 && needs_many_links(audit, page))
                sg_faulty_pages_add(pages, page, NULL);
        }
        const char *path = pages->len > 0 ? sg_audit_path(audit, source) : NULL;
        if (pages->len >= MIN_GROUPED_PAGES)
            report_each_or_all(audit, pages, "linked once",
                               sg_audit_text(audit, "are linked only from %s", path));
        for (guint i = 0; pages->len < MIN_GROUPED_PAGES && i < pages->len; i++)
            sg_faulty_pages_add(rest, g_array_index(pages, SgRelated, i).url,
                                sg_audit_text(audit, "linked only from %s", path));
    }
    report_each_or_all(audit, rest, "linked once", "have a single link to them");
}

/* A few similar links, such as from two tables of contents and an index, do not make a menu.
 * Listings and legal pages are exempt, since menus are the right way to reach them. */
void sg_check_template_only(SgAudit *audit) {
    const SgCell *inlinks = column(audit, "inlinks");
    const SgCell *content_inlinks = column(audit, "content_inlinks");
    uint32_t min_inlinks = CLAMP(audit->page_count / 2, 2, MIN_MENU_PAGES);
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    for (uint32_t page = 0; page < audit->page_count; page++)
        if (inlinks[page].integer >= min_inlinks && content_inlinks[page].integer == 0 &&
            needs_links(audit, page) && role_of(audit, page) == SG_ROLE_CONTENT)
            sg_faulty_pages_add(pages, page, NULL);
    report_each_or_all(audit, pages, "only menus, headers or footers link to it",
                       "are linked only from menus, headers or footers");
}
