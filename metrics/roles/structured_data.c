/* Reads the pages' structured data. A site's template writes it, so a sample shows whether there is
 * any. */
#include "graph/responses.h"
#include "metrics/roles/evidence.h"

#include <string.h>

enum { SAMPLE_PAGES = 24 };

static void read_page(uint32_t url, const SgHtmlSource *source, SgHtmlParser *parser,
                      unsigned worker G_GNUC_UNUSED, void *data) {
    SgDeclarations *declared = &((SgDeclarations *)data)[url];
    g_strfreev(declared->trail);
    *declared = sg_declarations_read(parser, source);
}

static bool has_query(const SgSite *site, uint32_t page) {
    return page < sg_site_page_count(site) && strchr(site->urls[page].url, '?');
}

/* The pages with a query, and the page of the same path, which comes just before them. */
static GArray *pages_with_queries(const SgSite *site) {
    GArray *pages = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t page = 0; page < sg_site_page_count(site); page++)
        if (has_query(site, page) || has_query(site, page + 1))
            g_array_append_val(pages, page);
    return pages;
}

/* Pages from all over the site, and as many of those with a query. */
static GArray *choose_sample(const SgSite *site) {
    uint32_t count = sg_site_page_count(site), queries = 0;
    for (uint32_t page = 0; page < count; page++)
        queries += has_query(site, page);
    GArray *sample = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t page = 0, seen = 0; page < count; page++) {
        bool is_sampled_query =
            queries > 0 && has_query(site, page) && seen++ % (1 + queries / SAMPLE_PAGES) == 0;
        if (is_sampled_query || page % (1 + count / SAMPLE_PAGES) == 0)
            g_array_append_val(sample, page);
    }
    return sample;
}

bool sg_read_declarations(SgSite *site, unsigned threads, SgRoles *roles, GError **error) {
    roles->declared = g_new0(SgDeclarations, (size_t)roles->page_count + 1);
    g_autoptr(GArray) sample = choose_sample(site);
    const uint32_t *pages = (uint32_t *)sample->data;
    if (!sg_site_visit_sources(site, pages, sample->len, threads, read_page, roles->declared,
                               error))
        return false;
    bool has_previous = false;
    for (guint i = 0; i < sample->len; i++) {
        const SgDeclarations *declared = &roles->declared[pages[i]];
        if (declared->type != SG_DECLARES_NOTHING || declared->trail)
            return sg_site_visit_sources(site, NULL, 0, threads, read_page, roles->declared, error);
        has_previous |= declared->has_previous && has_query(site, pages[i]);
    }
    /* Manuals chain their chapters with rel=prev. It indicates pagination only on a URL with a
     * query. */
    if (has_previous) {
        g_autoptr(GArray) queries = pages_with_queries(site);
        return sg_site_visit_sources(site, (uint32_t *)queries->data, queries->len, threads,
                                     read_page, roles->declared, error);
    }
    g_clear_pointer(&roles->declared, g_free);
    return true;
}
