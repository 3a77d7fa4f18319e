#include "crawl/engine/documents.h"

#include "crawl/engine/admission.h"
#include "crawl/feeds/announced.h"

void sg_make_page_if_needed(SgCrawler *crawler, uint32_t url, SgResponse *response) {
    if (!response->converted)
        return;
    bool is_feed = sg_response_document_status(response) == SG_DOCUMENT_FEED;
    if (sg_crawler_is_discovery(crawler) ? !is_feed : !sg_crawler_state(crawler, url)->is_start)
        return;
    response->page = g_steal_pointer(&response->converted);
    response->size = sg_response_source_size(response);
    if (is_feed && response->assessment)
        response->assessment->judgement.page_class = SG_CLASS_HUB;
}

/* No link of the graph leads there, so a page that only a feed names is an orphan. */
static void admit_entries(SgCrawler *crawler, uint32_t feed, const SgPage *entries) {
    uint32_t depth = sg_crawler_state(crawler, feed)->depth;
    for (guint i = 0; i < entries->targets->len; i++) {
        const char *target = sg_page_text(entries, g_array_index(entries->targets, uint32_t, i));
        g_autofree char *identity = sg_scope_internal_url(crawler->scope, target, NULL);
        if (identity)
            sg_admit_named(crawler, sg_recorder_url(crawler->recorder, identity), 0,
                           depth + (depth != SG_UNLIMITED));
    }
}

static void admit_announced(SgCrawler *crawler, uint32_t page, const SgResponse *response) {
    g_auto(GStrv) feeds = sg_announced_feeds(response);
    for (char **address = feeds; *address; address++) {
        g_autofree char *identity = sg_scope_internal_url(crawler->scope, *address, NULL);
        if (!identity)
            continue;
        uint32_t feed = sg_recorder_url(crawler->recorder, identity);
        sg_crawler_state(crawler, feed)->is_trusted |=
            sg_crawler_is_discovery(crawler) && response->is_private;
        sg_admit_urgently(crawler, feed, SG_URGENCY_NEXT_RESULTS);
        sg_admit_named(crawler, feed, 0, sg_crawler_state(crawler, page)->depth);
    }
}

void sg_admit_feed_links(SgCrawler *crawler, uint32_t url, const SgResponse *response) {
    if (!sg_crawl_reads_documents(crawler->options) || crawler->checks_external)
        return;
    if (response->converted && sg_response_document_status(response) == SG_DOCUMENT_FEED)
        admit_entries(crawler, url, response->converted);
    /* A CMS announces a feed for each category and author, which a whole crawl has no need of. */
    bool is_promising =
        sg_crawler_is_discovery(crawler) && sg_crawler_record(crawler, url)->relevance > 0;
    if (response->page && (is_promising || sg_crawler_state(crawler, url)->is_start))
        admit_announced(crawler, url, response);
}
