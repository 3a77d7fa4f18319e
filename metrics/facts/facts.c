#include "metrics/facts/facts.h"

#include "base/parallel.h"
#include "graph/responses.h"
#include "page/link_flags.h"

void sg_facts_read_page(SgFacts *facts, uint32_t url, const SgHtmlSource *source,
                        SgHtmlParser *parser, unsigned worker) {
    SgUrlRecord headers_only = facts->site->urls[url];
    headers_only.source_length = 0;
    g_autoptr(GString) headers = g_string_new(NULL);
    /* The headers were read a moment ago, along with the source. */
    if (!sg_response_read_stored(facts->site, &headers_only, headers, NULL))
        g_string_truncate(headers, 0);
    facts->pages[url] = sg_page_facts_read(parser, source,
                                           &(SgFactsInput){headers_only.url, headers->str,
                                                           facts->has_link_without_text[url],
                                                           facts->texts->pdata[worker]});
}

static bool *find_links_without_text(const SgSite *site) {
    bool *found = g_new0(bool, (size_t)site->url_count + 1);
    for (size_t i = 0; site->links && i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        found[link->source] |= link->anchor == 0 && link->target != link->source &&
                               !(link->flags & (SG_LINK_FRAME | SG_LINK_REFRESH));
    }
    return found;
}

SgFacts *sg_facts_new(const SgSite *site, unsigned threads) {
    SgFacts *facts = g_new(SgFacts, 1);
    *facts =
        (SgFacts){site, sg_site_page_count(site), g_new0(SgPageFacts, sg_site_page_count(site)),
                  g_ptr_array_new_with_free_func((GDestroyNotify)g_string_chunk_free),
                  find_links_without_text(site)};
    while (facts->texts->len < sg_thread_count(threads))
        g_ptr_array_add(facts->texts, g_string_chunk_new(1 << 16));
    return facts;
}

static void read_page(uint32_t url, const SgHtmlSource *source, SgHtmlParser *parser,
                      unsigned worker, void *facts) {
    if (source->length > 0)
        sg_facts_read_page(facts, url, source, parser, worker);
}

SgFacts *sg_facts_scan(SgSite *site, unsigned threads, GError **error) {
    if (!sg_site_urls(site, error) || !sg_site_links(site, error))
        return NULL;
    g_autoptr(SgFacts) facts = sg_facts_new(site, threads);
    return sg_site_visit_sources(site, NULL, 0, threads, read_page, facts, error)
               ? g_steal_pointer(&facts)
               : NULL;
}

void sg_facts_free(SgFacts *facts) {
    if (!facts)
        return;
    for (uint32_t page = 0; page < facts->page_count; page++)
        sg_page_facts_clear(&facts->pages[page]);
    g_free(facts->pages);
    g_free(facts->has_link_without_text);
    g_ptr_array_unref(facts->texts);
    g_free(facts);
}
