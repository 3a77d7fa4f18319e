#include "metrics/facts/facts.h"

#include "base/parallel.h"
#include "graph/responses.h"
#include "page/link_flags.h"

typedef struct {
    const SgSite *site;
    SgFacts *facts;
    const bool *has_link_without_text;
} Scan;

static void read_page(uint32_t url, const SgHtmlSource *source, SgHtmlParser *parser,
                      unsigned worker, void *data) {
    const Scan *scan = data;
    SgUrlRecord headers_only = scan->site->urls[url];
    headers_only.source_length = 0;
    g_autoptr(GString) headers = g_string_new(NULL);
    /* The headers were read a moment ago, along with the source. */
    if (source->length == 0 || !sg_response_read_stored(scan->site, &headers_only, headers, NULL))
        return;
    scan->facts->pages[url] = sg_page_facts_read(
        parser, source,
        &(SgFactsInput){headers_only.url, headers->str, scan->has_link_without_text[url],
                        scan->facts->texts->pdata[worker]});
}

static bool *find_links_without_text(const SgSite *site) {
    bool *found = g_new0(bool, (size_t)site->url_count + 1);
    const SgLinks *links = site->links;
    for (const SgLink *link = links->items; link < links->items + links->count; link++)
        found[link->source] |= link->anchor == 0 && link->target != link->source &&
                               !(link->flags & (SG_LINK_FRAME | SG_LINK_REFRESH));
    return found;
}

SgFacts *sg_facts_scan(SgSite *site, unsigned threads, GError **error) {
    if (!sg_site_urls(site, error) || !sg_site_links(site, error))
        return NULL;
    g_autoptr(SgFacts) facts = g_new(SgFacts, 1);
    *facts = (SgFacts){sg_site_page_count(site), g_new0(SgPageFacts, sg_site_page_count(site)),
                       g_ptr_array_new_with_free_func((GDestroyNotify)g_string_chunk_free)};
    while (facts->texts->len < sg_thread_count(threads))
        g_ptr_array_add(facts->texts, g_string_chunk_new(1 << 16));
    g_autofree bool *has_link_without_text = find_links_without_text(site);
    Scan scan = {site, facts, has_link_without_text};
    return sg_site_visit_sources(site, NULL, 0, threads, read_page, &scan, error)
               ? g_steal_pointer(&facts)
               : NULL;
}

void sg_facts_free(SgFacts *facts) {
    if (!facts)
        return;
    for (uint32_t page = 0; page < facts->page_count; page++)
        sg_page_facts_clear(&facts->pages[page]);
    g_free(facts->pages);
    g_ptr_array_unref(facts->texts);
    g_free(facts);
}
