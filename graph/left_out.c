#include "graph/left_out.h"

#include "base/counts.h"
#include "graph/address.h"
#include "page/url/url_views.h"

enum { MIN_URLS_PER_SHAPE = 3 };

static bool is_left_out(const SgUrlRecord *record) {
    return record->kind == SG_URL_COPY || record->kind == SG_URL_TOOL;
}

static void split(const SgSite *site, uint32_t url, SgUrlPath *path) {
    sg_url_path_init(path, url == SG_NONE ? "" : sg_address_of(site->urls[url].url).path);
}

static SgUrlRelation relation_of(const SgSite *site, uint32_t url, uint32_t page) {
    g_auto(SgUrlPath) path;
    g_auto(SgUrlPath) page_path;
    split(site, url, &path);
    split(site, page, &page_path);
    return sg_url_relation(&path, &page_path);
}

/* For each URL that is left out, the page that it derives from, or SG_NONE. */
static uint32_t *find_base_pages(const SgSite *site) {
    enum { MAX_TRIES = 3 }; /* A log-in link is on every page, and derives from none. */
    uint32_t *pages = g_new(uint32_t, (size_t)site->url_count + 1);
    g_autofree uint8_t *tries = g_new0(uint8_t, (size_t)site->url_count + 1);
    for (uint32_t url = 0; url < site->url_count; url++)
        pages[url] = site->urls[url].kind == SG_URL_COPY ? site->urls[url].redirect : SG_NONE;
    for (size_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        if (is_left_out(&site->urls[link->target]) && pages[link->target] == SG_NONE &&
            tries[link->target] < MAX_TRIES) {
            tries[link->target]++;
            if (relation_of(site, link->target, link->source) != SG_URL_UNRELATED)
                pages[link->target] = link->source;
        }
    }
    return pages;
}

static const char *intern(GStringChunk *names, const char *shape) {
    g_autofree char *valid = g_utf8_make_valid(shape, -1);
    return g_string_chunk_insert_const(names, valid);
}

/* With "*" for the last segment of a path, or for each value in a query. */
static const char *generalised(GStringChunk *names, const char *shape) {
    g_autoptr(GRegex) names_of_pages =
        g_regex_new("(?<==)[^&]+|(?<=[/:])[^/:?]+(?=/?$)", G_REGEX_RAW, 0, NULL);
    g_autofree char *general = g_regex_replace_literal(names_of_pages, shape, -1, 0, "*", 0, NULL);
    return intern(names, general);
}

/* A list of hundreds of shapes with one URL each would say nothing. */
static void generalise_rare_shapes(const char **shapes, uint32_t url_count, GStringChunk *names) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) general_counts = g_hash_table_new(NULL, NULL);
    g_autofree const char **general = g_new0(const char *, (size_t)url_count + 1);
    for (uint32_t url = 0; url < url_count; url++)
        if (shapes[url])
            sg_count_up(counts, shapes[url]);
    for (uint32_t url = 0; url < url_count; url++)
        if (shapes[url] && sg_count_of(counts, shapes[url]) < MIN_URLS_PER_SHAPE)
            sg_count_up(general_counts, general[url] = generalised(names, shapes[url]));
    for (uint32_t url = 0; url < url_count; url++)
        if (general[url] && sg_count_of(general_counts, general[url]) >= MIN_URLS_PER_SHAPE)
            shapes[url] = general[url];
}

const char **sg_left_out_shapes(SgSite *site, GStringChunk *names, GError **error) {
    if (!sg_site_urls(site, error))
        return NULL;
    g_autofree const char **shapes = g_new0(const char *, (size_t)site->url_count + 1);
    uint32_t first = sg_site_page_count(site);
    while (first < site->url_count && !is_left_out(&site->urls[first]))
        first++;
    if (first == site->url_count)
        return g_steal_pointer(&shapes);
    if (!sg_site_links(site, error))
        return NULL;
    g_autofree uint32_t *pages = find_base_pages(site);
    for (uint32_t url = first; url < site->url_count; url++) {
        if (!is_left_out(&site->urls[url]))
            continue;
        g_auto(SgUrlPath) path;
        g_auto(SgUrlPath) page;
        split(site, url, &path);
        split(site, pages[url], &page);
        g_autofree char *shape = sg_view_shape(&path, &page);
        shapes[url] = intern(names, shape);
    }
    generalise_rare_shapes(shapes, site->url_count, names);
    return g_steal_pointer(&shapes);
}

typedef struct {
    const char *shape;
    const SgUrlRecord *example;
    int64_t urls;
    int64_t requested;
} ShapeCount;

static int most_urls_first(const void *left, const void *right) {
    const ShapeCount *a = left, *b = right;
    return (a->urls < b->urls) - (a->urls > b->urls);
}

static void count_shapes_of_kind(const SgSite *site, const char **shapes, SgUrlKind kind,
                                 GArray *shape_counts) {
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (uint32_t url = 0; url < site->url_count; url++) {
        const SgUrlRecord *record = &site->urls[url];
        if (record->kind != kind)
            continue;
        unsigned place = GPOINTER_TO_UINT(g_hash_table_lookup(places, shapes[url]));
        if (place == 0) {
            g_array_append_vals(shape_counts, &(ShapeCount){shapes[url], record, 0, 0}, 1);
            place = shape_counts->len;
            g_hash_table_insert(places, (char *)shapes[url], GUINT_TO_POINTER(place));
        }
        ShapeCount *count = &g_array_index(shape_counts, ShapeCount, place - 1);
        count->urls++;
        count->requested += record->status != 0;
    }
}

SgTable *sg_left_out_table(SgSite *site, GError **error) {
    g_autoptr(GStringChunk) names = g_string_chunk_new(1024);
    g_autofree const char **shapes = sg_left_out_shapes(site, names, error);
    if (!shapes)
        return NULL;
    g_autoptr(GArray) shape_counts = g_array_new(FALSE, FALSE, sizeof(ShapeCount));
    count_shapes_of_kind(site, shapes, SG_URL_COPY, shape_counts);
    count_shapes_of_kind(site, shapes, SG_URL_TOOL, shape_counts);
    g_array_sort(shape_counts, most_urls_first);

    SgTable *table = sg_table_new(0);
    sg_table_add(table, "kind", SG_TEXT);
    sg_table_add(table, "shape", SG_TEXT);
    sg_table_add(table, "urls", SG_INTEGER);
    sg_table_add(table, "requested", SG_INTEGER);
    sg_table_add(table, "example", SG_TEXT);
    for (unsigned i = 0; i < shape_counts->len; i++) {
        const ShapeCount *count = &g_array_index(shape_counts, ShapeCount, i);
        sg_table_append(table, (SgCell[]){{.text = sg_url_kind_names[count->example->kind]},
                                          {.text = count->shape},
                                          {.integer = count->urls},
                                          {.integer = count->requested},
                                          {.text = count->example->url}});
    }
    return table;
}
