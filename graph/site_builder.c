#include "graph/site_builder.h"

#include "base/large_array.h"
#include "page/page.h"
#include "page/strings.h"
#include "page/url/public_url.h"

#include <string.h>

SgSiteBuilder *sg_site_builder_new(void) {
    SgSiteBuilder *builder = g_new(SgSiteBuilder, 1);
    *builder = (SgSiteBuilder){
        .urls = g_array_sized_new(FALSE, FALSE, sizeof(SgUrlRecord), 64),
        .links = g_array_sized_new(FALSE, FALSE, sizeof(SgLink), 64),
        .texts = g_ptr_array_new(),
        .url_numbers = g_hash_table_new(sg_string_hash, g_str_equal),
        .text_numbers = g_hash_table_new(sg_string_hash, g_str_equal),
        .strings = g_string_chunk_new(1 << 16),
    };
    g_ptr_array_add(builder->texts, "");
    return builder;
}

void sg_site_builder_free(SgSiteBuilder *builder) {
    if (!builder)
        return;
    g_clear_pointer(&builder->urls, g_array_unref);
    g_clear_pointer(&builder->links, g_array_unref);
    g_clear_pointer(&builder->weights, g_array_unref);
    g_clear_pointer(&builder->url_numbers, g_hash_table_unref);
    g_clear_pointer(&builder->text_numbers, g_hash_table_unref);
    g_clear_pointer(&builder->resources, g_array_unref);
    g_clear_pointer(&builder->sitemap_alternates, g_array_unref);
    g_clear_pointer(&builder->strings, g_string_chunk_free);
    g_ptr_array_unref(builder->texts);
    g_free(builder);
}

uint32_t sg_site_builder_find(const SgSiteBuilder *builder, const char *url) {
    void *number;
    bool found = g_hash_table_lookup_extended(builder->url_numbers, url, NULL, &number);
    return found ? GPOINTER_TO_UINT(number) : SG_NONE;
}

SgUrlRecord sg_blank_url_record(const char *url) {
    return (SgUrlRecord){
        .url = url,
        .title = "",
        .reason = "",
        .content_type = "",
        .redirect = SG_NONE,
        .canonical = SG_NONE,
        .kind = SG_URL_SKIPPED,
    };
}

uint32_t sg_site_builder_url(SgSiteBuilder *builder, const char *url) {
    uint32_t number = sg_site_builder_find(builder, url);
    if (number != SG_NONE)
        return number;
    char *kept = g_string_chunk_insert(builder->strings, url);
    SgUrlRecord record = sg_blank_url_record(kept);
    g_hash_table_insert(builder->url_numbers, kept, GUINT_TO_POINTER(builder->urls->len));
    g_array_append_val(builder->urls, record);
    return builder->urls->len - 1;
}

void sg_site_builder_forget(SgSiteBuilder *builder, uint32_t url) {
    SgUrlRecord *record = sg_site_builder_record(builder, url);
    *record = sg_blank_url_record(record->url);
}

GArray *sg_site_builder_take_urls(SgSiteBuilder *builder) {
    GArray *urls = builder->urls;
    builder->urls = g_array_sized_new(FALSE, FALSE, sizeof(SgUrlRecord), urls->len);
    g_hash_table_remove_all(builder->url_numbers);
    return urls;
}

uint32_t sg_site_builder_text(SgSiteBuilder *builder, const char *text) {
    if (!*text)
        return 0;
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(builder->text_numbers, text));
    if (number == 0) {
        number = builder->texts->len;
        char *kept = g_string_chunk_insert(builder->strings, text);
        g_ptr_array_add(builder->texts, kept);
        g_hash_table_insert(builder->text_numbers, kept, GUINT_TO_POINTER(number));
    }
    return number;
}

const char *sg_site_builder_keep(SgSiteBuilder *builder, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    uint32_t number = sg_site_builder_text(builder, valid);
    return builder->texts->pdata[number];
}

void sg_site_builder_keep_texts(SgSiteBuilder *builder, SgUrlRecord *record) {
    record->title = sg_site_builder_keep(builder, record->title);
    record->reason = sg_site_builder_keep(builder, record->reason);
    record->content_type = sg_site_builder_keep(builder, record->content_type);
}

SgLink *sg_site_builder_add_link(SgSiteBuilder *builder, uint32_t weight) {
    if (weight != 1 && !builder->weights) {
        builder->weights = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        for (uint32_t one = 1; builder->weights->len < builder->links->len;)
            g_array_append_val(builder->weights, one);
    }
    if (builder->weights)
        g_array_append_val(builder->weights, weight);
    GArray *links = g_array_set_size(builder->links, builder->links->len + 1);
    return &g_array_index(links, SgLink, links->len - 1);
}

void sg_site_builder_expect_resources(SgSiteBuilder *builder) {
    if (!builder->resources)
        builder->resources = g_array_new(FALSE, FALSE, sizeof(SgResource));
}

/* `urls` have spaces between them. */
static const char *keep_public(SgSiteBuilder *builder, const char *urls) {
    g_autoptr(GString) text = g_string_new(urls);
    g_string_replace(text, SG_MADE_UP_ORIGIN "/", "/", 0);
    return sg_site_builder_keep(builder, text->str);
}

void sg_site_builder_add_resource(SgSiteBuilder *builder, const SgResource *resource) {
    SgResource kept = *resource;
    kept.url = keep_public(builder, resource->url);
    kept.redirect = keep_public(builder, resource->redirect);
    kept.imports = keep_public(builder, resource->imports);
    kept.uses = keep_public(builder, resource->uses);
    kept.reason = sg_site_builder_keep(builder, resource->reason);
    kept.content_type = sg_site_builder_keep(builder, resource->content_type);
    sg_site_builder_expect_resources(builder);
    g_array_append_val(builder->resources, kept);
}

void sg_site_builder_add_alternate(SgSiteBuilder *builder, const SgSitemapAlternate *alternate) {
    SgSitemapAlternate kept = {keep_public(builder, alternate->page),
                               sg_site_builder_keep(builder, alternate->language),
                               keep_public(builder, alternate->target)};
    if (!builder->sitemap_alternates)
        builder->sitemap_alternates = g_array_new(FALSE, FALSE, sizeof kept);
    g_array_append_val(builder->sitemap_alternates, kept);
}

typedef enum { START, NODE, ORPHAN, OTHER, DISCARDED } Group;

typedef struct {
    const SgUrlRecord *urls;
    uint32_t count;
    uint32_t *pages;  /* The page that a link to each URL counts for, or SG_NONE. */
    uint8_t *groups;  /* Group */
    uint32_t *order;  /* The old number of each new one. */
    uint32_t *number; /* The new number of each old one. */
} Numbering;

static void numbering_clear(Numbering *numbering) {
    g_free(numbering->pages);
    g_free(numbering->groups);
    g_free(numbering->order);
    g_free(numbering->number);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Numbering, numbering_clear)

/* The places of each URL's links: those of one source stand together. */
static size_t *first_links(const GArray *links, uint32_t url_count) {
    size_t *first = g_new(size_t, (size_t)url_count + 1);
    memset(first, 0xFF, sizeof *first * url_count);
    for (size_t i = links->len; i-- > 0;)
        first[g_array_index(links, SgLink, i).source] = i;
    return first;
}

/* For later pages of a queue: where their links are, and the first few of those. */
SG_PREFETCHER void prefetch_links(const GArray *links, const size_t *first, const uint32_t *pages) {
    enum { LINKS = 24, LINKS_PER_CACHE_LINE = 64 / sizeof(SgLink) };
    __builtin_prefetch(&first[pages[SG_PREFETCH_AHEAD]]);
    size_t begin = MIN(first[pages[SG_PREFETCH_AHEAD / 4]], links->len);
    for (size_t i = begin; i < MIN(begin + LINKS, links->len); i += LINKS_PER_CACHE_LINE)
        __builtin_prefetch(&g_array_index(links, SgLink, i));
}

static void mark_reachable(Numbering *numbering, const GArray *links, const size_t *first,
                           uint32_t root) {
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_val(queue, root);
    numbering->groups[root] = MIN(numbering->groups[root], NODE);
    for (guint head = 0; head < queue->len; head++) {
        const uint32_t *pages = &g_array_index(queue, uint32_t, head);
        const SgLink *items = (SgLink *)links->data;
        if (queue->len - head > SG_PREFETCH_AHEAD)
            prefetch_links(links, first, pages);
        uint32_t page = *pages;
        for (size_t i = first[page]; i < links->len && items[i].source == page; i++) {
            uint32_t next = numbering->pages[items[i].target];
            if (next != SG_NONE && numbering->groups[next] == ORPHAN) {
                numbering->groups[next] = NODE;
                g_array_append_val(queue, next);
            }
        }
    }
}

static int compare_urls(const void *a, const void *b, void *data) {
    const Numbering *numbering = data;
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    int by_group = numbering->groups[left] - numbering->groups[right];
    return by_group ? by_group : strcmp(numbering->urls[left].url, numbering->urls[right].url);
}

static Numbering start_numbering(const GArray *records, bool keep_all) {
    const SgUrlRecord *urls = (SgUrlRecord *)records->data;
    Numbering numbering = {
        .urls = urls,
        .count = records->len,
        .pages = g_new0(uint32_t, records->len + 1),
        .groups = g_new0(uint8_t, records->len + 1),
        .order = g_new0(uint32_t, records->len + 1),
        .number = sg_new_large0(uint32_t, records->len + 1),
    };
    for (uint32_t url = 0; url < numbering.count; url++) {
        uint32_t end = sg_url_landing(urls, url);
        numbering.pages[url] = end != SG_NONE && urls[end].kind == SG_URL_PAGE ? end : SG_NONE;
        numbering.groups[url] = urls[url].kind != SG_URL_PAGE ? OTHER : keep_all ? NODE : ORPHAN;
        if (urls[url].kind == SG_URL_DISCARDED)
            numbering.groups[url] = DISCARDED;
        numbering.order[url] = url;
    }
    return numbering;
}

static uint32_t renumbered(const Numbering *numbering, uint32_t url) {
    return url == SG_NONE ? SG_NONE : numbering->number[url];
}

static SgUrlRecord *ordered_urls(const Numbering *numbering) {
    SgUrlRecord *urls = sg_new_large0(SgUrlRecord, numbering->count + 1);
    for (uint32_t url = 0; url < numbering->count; url++) {
        urls[url] = numbering->urls[numbering->order[url]];
        sg_url_record_renumber(&urls[url], sg_number_in_array, numbering->number);
    }
    return urls;
}

/* Texts are numbered by first use, which unlike the order of arrival is the same in every crawl. */
static uint32_t renumber_text(const SgSiteBuilder *builder, SgLinks *links, uint32_t *numbers,
                              uint32_t text) {
    if (text != 0 && numbers[text] == 0) {
        numbers[text] = links->text_count++;
        links->texts[numbers[text]] = builder->texts->pdata[text];
    }
    return numbers[text];
}

static void renumber_texts(const SgSiteBuilder *builder, SgLinks *links) {
    links->texts = g_new(const char *, builder->texts->len);
    links->texts[links->text_count++] = "";
    g_autofree uint32_t *numbers = sg_new_large0(uint32_t, builder->texts->len);
    for (size_t i = 0; builder->texts->len > 1 && i < links->count; i++) {
        SgLink *link = &links->items[i];
        link->anchor = renumber_text(builder, links, numbers, link->anchor);
        link->fragment = renumber_text(builder, links, numbers, link->fragment);
    }
}

/* How often each link stands in the site, or NULL for once. */
static const uint32_t *copies_of_links(const GArray *weights) {
    if (!weights)
        return NULL;
    uint64_t total = 0;
    for (unsigned i = 0; i < weights->len; i++)
        total += g_array_index(weights, uint32_t, i);
    bool are_counts = total <= MIN(16 * (uint64_t)weights->len + 100000, INT32_MAX);
    return are_counts ? (uint32_t *)weights->data : NULL;
}

/* A counting sort by source, which keeps the order within each. It takes the links. */
static SgLinks *ordered_links(SgSiteBuilder *builder, const Numbering *numbering) {
    enum { LINKS_PER_RELEASE = 1 << 17 };
    size_t count;
    g_autofree SgLink *items = g_array_steal(builder->links, &count);
    const uint32_t *copies = copies_of_links(builder->weights);
    g_autofree uint32_t *next =
        sg_new_large0(uint32_t, numbering->count + 1); /* By the old number. */
    for (size_t i = 0; i < count; i++)
        next[items[i].source] += copies ? copies[i] : 1;
    SgLinks *links = g_new0(SgLinks, 1);
    for (uint32_t url = 0; url < numbering->count; url++) {
        uint32_t *place = &next[numbering->order[url]];
        links->count += *place;
        *place = (uint32_t)links->count;
    }
    links->items = sg_new_large(SgLink, links->count + 1);
    /* From the end, so that the old array can shrink while the new one fills. */
    for (size_t i = count; i-- > 0;) {
        SgLink link = items[i];
        link.source = numbering->number[link.source];
        link.target = numbering->number[link.target];
        for (uint32_t left = copies ? copies[i] : 1; left > 0; left--)
            links->items[--next[items[i].source]] = link;
        if (i > 0 && i % LINKS_PER_RELEASE == 0)
            items = g_renew(SgLink, items, i);
    }
    renumber_texts(builder, links);
    return links;
}

static SgGraph *page_graph(const SgSite *site, const Numbering *numbering, uint32_t node_count) {
    g_autofree uint32_t *nodes = g_new(uint32_t, site->url_count + 1);
    for (uint32_t url = 0; url < site->url_count; url++) {
        uint32_t page = renumbered(numbering, numbering->pages[numbering->order[url]]);
        nodes[url] = page < node_count ? page : SG_NONE;
    }
    return sg_graph_of_links(site->links, nodes, nodes, node_count, NULL);
}

static SgGraph *weighted_graph(const SgSiteBuilder *builder, const Numbering *numbering,
                               uint32_t node_count) {
    g_autofree SgEdge *edges = g_new(SgEdge, builder->links->len + 1);
    size_t count = 0;
    for (size_t i = 0; i < builder->links->len; i++) {
        const SgLink *link = &g_array_index(builder->links, SgLink, i);
        edges[count] = (SgEdge){renumbered(numbering, numbering->pages[link->source]),
                                renumbered(numbering, numbering->pages[link->target]),
                                g_array_index(builder->weights, uint32_t, i)};
        count += MAX(edges[count].source, edges[count].target) < node_count;
    }
    return sg_graph_new(node_count, edges, count);
}

SgSite *sg_site_builder_finish(SgSiteBuilder *builder, const uint32_t *roots, size_t root_count,
                               bool keep_all) {
    g_clear_pointer(&builder->url_numbers, g_hash_table_unref);
    g_clear_pointer(&builder->text_numbers, g_hash_table_unref);
    SgSite *site = sg_site_new();
    g_auto(Numbering) numbering = start_numbering(builder->urls, keep_all);
    g_autofree size_t *first = keep_all ? NULL : first_links(builder->links, numbering.count);
    for (size_t i = 0; i < root_count; i++) {
        uint32_t root = numbering.pages[roots[i]];
        if (root == SG_NONE)
            continue;
        if (site->start == SG_NONE)
            numbering.groups[root] = START;
        site->start = 0;
        if (!keep_all)
            mark_reachable(&numbering, builder->links, first, root);
    }
    g_qsort_with_data(numbering.order, (int)numbering.count, sizeof(uint32_t), compare_urls,
                      &numbering);
    uint32_t node_count = 0;
    for (uint32_t url = 0; url < numbering.count; url++) {
        numbering.number[numbering.order[url]] = url;
        node_count += numbering.groups[url] <= NODE;
        site->info.orphan_count += numbering.groups[url] == ORPHAN;
        site->url_count += numbering.groups[url] != DISCARDED;
    }

    site->urls = ordered_urls(&numbering);
    for (uint32_t page = 0; page < node_count; page++)
        site->urls[page].flags &= (uint16_t)~SG_URL_UNREACHED;
    for (uint32_t page = node_count; page < node_count + site->info.orphan_count; page++)
        site->info.unreached_count += sg_url_is_unreached_page(&site->urls[page]);
    if (builder->weights)
        site->graph = weighted_graph(builder, &numbering, node_count);
    site->links = ordered_links(builder, &numbering);
    g_clear_pointer(&builder->links, g_array_unref);
    g_clear_pointer(&builder->weights, g_array_unref);
    if (!site->graph)
        site->graph = page_graph(site, &numbering, node_count);
    if ((site->resources = g_steal_pointer(&builder->resources)))
        sg_resources_sort(site->resources);
    if ((site->sitemap_alternates = g_steal_pointer(&builder->sitemap_alternates)))
        sg_sitemap_alternates_sort(site->sitemap_alternates);
    site->info.start_url = g_strdup(site->start == SG_NONE ? "" : site->urls[0].url);
    g_ptr_array_add(site->memory,
                    g_bytes_new_with_free_func(NULL, 0, (GDestroyNotify)g_string_chunk_free,
                                               g_steal_pointer(&builder->strings)));
    return site;
}
