#include "metrics/roles/indexes.h"

#include "base/large_array.h"
#include "metrics/roles/evidence.h"

#include <string.h>

enum {
    MIN_DESCENDANTS = 3,
    MAX_TEASER_WORDS = 60, /* For each page beneath the front page of a folder. */
    MIN_ITEMS = 5,
    MAX_SUMMARY_WORDS = 30, /* For each member. */
    /* Any other index has this share of links among its own words, and among all its words. */
    MIN_OWN_PERCENT = 50,
    MIN_PERCENT = 25,
};

/* The links in a page's own text. */
typedef struct {
    uint32_t items;       /* The other pages that they lead to. */
    uint32_t descendants; /* Those whose URLs are below the page's own. */
    uint32_t members;     /* Those that link back, and have fewer inlinks. */
    uint64_t words;
} OwnLinks;

static bool is_member(const SgGraph *graph, uint32_t page, uint32_t index) {
    const SgGraph *reversed = sg_graph_reversed(graph);
    return page < graph->node_count && index < graph->node_count &&
           sg_graph_outdegree(reversed, page) < sg_graph_outdegree(reversed, index) &&
           sg_graph_find_edge(graph, page, index) != SG_NONE;
}

/* What is known of the target and anchor of a later link, and what that points to for a nearer. */
SG_PREFETCHER void prefetch_links(const SgSite *site, const SgLink *link) {
    const SgLink *far = link + SG_PREFETCH_AHEAD, *near = link + SG_PREFETCH_AHEAD / 2;
    const SgGraph *graph = site->graph;
    __builtin_prefetch(&site->urls[far->target].url);
    __builtin_prefetch(&site->urls[far->target].redirect);
    __builtin_prefetch((const void *)&site->links->texts[far->anchor]);
    __builtin_prefetch(&graph->first[MIN(far->target, graph->node_count)]);
    __builtin_prefetch(site->urls[near->target].url);
    __builtin_prefetch(site->links->texts[near->anchor]);
    __builtin_prefetch(&graph->target[graph->first[MIN(near->target, graph->node_count)]]);
}

static OwnLinks *count_own_links(const SgSite *site, uint32_t page_count, const bool *is_template) {
    OwnLinks *all = g_new0(OwnLinks, (size_t)page_count + 1);
    g_autofree uint32_t *last_sources = g_new(uint32_t, (size_t)page_count + 1);
    memset(last_sources, 0xFF, sizeof *last_sources * page_count);
    SgUrlSpan stem = {0};
    for (size_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        if (site->links->count - i > SG_PREFETCH_AHEAD)
            prefetch_links(site, link);
        uint32_t target = is_template[i] ? SG_NONE : sg_url_landing(site->urls, link->target);
        if (target >= page_count || link->source >= page_count || target == link->source)
            continue;
        OwnLinks *own = &all[link->source];
        const char *anchor = site->links->texts[link->anchor];
        own->words += sg_count_words(anchor, strlen(anchor));
        if (last_sources[target] == link->source)
            continue;
        last_sources[target] = link->source;
        const char *address = site->urls[link->source].url;
        if (own->items++ == 0) /* No URL is below /?p=7, though all are below its path. */
            stem = strchr(address, '?') ? (SgUrlSpan){0} : sg_url_stem(address);
        own->members += is_member(site->graph, target, link->source);
        const char *url = site->urls[target].url;
        own->descendants += stem.length > 0 && strncmp(url, stem.start, stem.length) == 0 &&
                            url[stem.length] == '/';
    }
    return all;
}

static bool is_index(const OwnLinks *own, const SgPageContent *text) {
    if (own->descendants >= MIN_DESCENDANTS && 2 * own->descendants >= own->items &&
        text->own_words <= (uint64_t)MAX_TEASER_WORDS * own->descendants)
        return true;
    if (!text->is_read || own->items < MIN_ITEMS)
        return false;
    if (own->members >= MIN_ITEMS && 2 * own->members >= own->items &&
        text->own_words <= (uint64_t)MAX_SUMMARY_WORDS * own->members)
        return true;
    return 100 * own->words >= (uint64_t)MIN_OWN_PERCENT * text->own_words &&
           100 * own->words >= (uint64_t)MIN_PERCENT * text->words;
}

/* Open Graph's "article" is informative only on a site where some pages lack it. */
static SgPageType min_type_for_content(const SgRoles *roles) {
    uint32_t undeclared = 0;
    for (uint32_t page = 0; page < roles->page_count; page++)
        undeclared += sg_declared_type(roles, page) == SG_DECLARES_NOTHING &&
                      roles->pages[page].role != SG_ROLE_HOME;
    return undeclared > 0 ? SG_DECLARES_OPEN_GRAPH_ARTICLE : SG_DECLARES_CONTENT;
}

bool *sg_find_indexes(const SgSite *site, const SgRoles *roles, const SgContent *content,
                      const bool *is_template) {
    g_autofree OwnLinks *own = count_own_links(site, roles->page_count, is_template);
    SgPageType min_type = min_type_for_content(roles);
    bool *indexes = g_new0(bool, (size_t)roles->page_count + 1);
    for (uint32_t page = 0; page < roles->page_count; page++)
        indexes[page] = roles->pages[page].role == SG_ROLE_CONTENT &&
                        sg_declared_type(roles, page) < min_type &&
                        is_index(&own[page], &content->pages[page]);
    return indexes;
}
