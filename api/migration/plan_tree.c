#include "api/migration/plan_tree.h"

#include "metrics/roles/url_shape.h"

#include <string.h>

typedef struct {
    SgPlanTree *tree;
    const SgSite *old_site;
    uint32_t *old_parents; /* By old page, as pages. */
    GHashTable *heads;     /* For each folder, the planned page whose children belong there. */
} Builder;

static SgUrlSpan folder_around(const char *url) {
    return sg_stem_above(sg_url_stem(url));
}

static bool are_equal(SgUrlSpan a, SgUrlSpan b) {
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static char *as_folder(SgUrlSpan stem) {
    return g_strdup_printf("%.*s/", (int)stem.length, stem.start);
}

static uint32_t *parents_by_page(SgAnalysis *old, GError **error) {
    const uint32_t *by_row = sg_analysis_parents(old, error);
    if (!by_row)
        return NULL;
    uint32_t count = sg_site_page_count(old->site);
    uint32_t *parents = g_new(uint32_t, (size_t)count + 1);
    for (uint32_t page = 0; page < count; page++) {
        uint32_t row = old->view->rows[page];
        parents[page] =
            row == SG_NONE || by_row[row] == SG_NONE ? SG_NONE : old->view->urls[by_row[row]];
    }
    return parents;
}

/* Of several pages that were merged, the one that the others went into kept its title. */
static void find_origins(SgPlanTree *tree) {
    const SgSite *old = tree->old->site;
    memset(tree->origins, 0xFF, tree->page_count * sizeof(uint32_t));
    for (uint32_t page = 0; page < sg_site_page_count(old); page++) {
        uint32_t now = tree->planned->successors[page];
        if (now == SG_NONE)
            continue;
        const SgUrlRecord *record = &tree->site->urls[now];
        uint32_t known = tree->origins[now];
        if (known == SG_NONE || g_str_equal(old->urls[page].url, record->url) ||
            (!g_str_equal(old->urls[known].url, record->url) &&
             g_str_equal(old->urls[page].title, record->title)))
            tree->origins[now] = page;
    }
}

/* The first page to ask for a folder gets it. */
static bool claim_folder(const Builder *builder, uint32_t page, SgUrlSpan stem) {
    g_autofree char *folder = as_folder(stem);
    if (g_hash_table_contains(builder->heads, folder))
        return false;
    char *kept = g_string_chunk_insert(builder->tree->texts, folder);
    builder->tree->folders[page] = kept;
    return g_hash_table_insert(builder->heads, kept, GUINT_TO_POINTER(page));
}

/* A page's children belong under its own address, unless it is the front page of a folder and has
 * them beside it, as /java/util/package-summary.html does. */
static void find_folders(const Builder *builder) {
    SgPlanTree *tree = builder->tree;
    const SgUrlRecord *urls = tree->site->urls, *old_urls = builder->old_site->urls;
    for (uint32_t page = 0; page < tree->page_count; page++) {
        SgUrlSpan stem = sg_url_stem(urls[page].url);
        if (strchr(urls[page].url, '?') || !claim_folder(builder, page, stem)) {
            g_autofree char *folder = as_folder(stem);
            tree->folders[page] = g_string_chunk_insert(tree->texts, folder);
        }
    }
    for (uint32_t child = 0; child < sg_site_page_count(builder->old_site); child++) {
        uint32_t parent = builder->old_parents[child];
        uint32_t now = parent == SG_NONE ? SG_NONE : tree->planned->successors[parent];
        if (now != SG_NONE && tree->origins[now] == parent &&
            are_equal(folder_around(old_urls[child].url), folder_around(old_urls[parent].url)))
            claim_folder(builder, now, folder_around(urls[now].url));
    }
}

static uint32_t parent_by_address(const Builder *builder, uint32_t page) {
    SgUrlSpan stem = sg_url_stem(builder->tree->site->urls[page].url);
    for (SgUrlSpan above; (above = sg_stem_above(stem)).length < stem.length; stem = above) {
        g_autofree char *folder = as_folder(above);
        void *head;
        if (g_hash_table_lookup_extended(builder->heads, folder, NULL, &head) &&
            GPOINTER_TO_UINT(head) != page)
            return GPOINTER_TO_UINT(head);
    }
    return builder->tree->site->start;
}

/* What has become of its nearest old ancestor that is still there. */
static uint32_t former_parent(const Builder *builder, uint32_t page) {
    const SgPlanTree *tree = builder->tree;
    for (uint32_t above = builder->old_parents[tree->origins[page]]; above != SG_NONE;
         above = builder->old_parents[above]) {
        uint32_t now = tree->planned->successors[above];
        if (now != SG_NONE && now != page)
            return now;
    }
    return tree->site->start;
}

static bool has_new_url(const SgPlanTree *tree, uint32_t page) {
    return tree->origins[page] == SG_NONE ||
           !g_str_equal(tree->old->site->urls[tree->origins[page]].url, tree->site->urls[page].url);
}

bool sg_plan_tree_has_link(const SgPlanTree *tree, uint32_t source, uint32_t target) {
    const SgGraph *graph = tree->site->graph;
    return source < graph->node_count && sg_graph_find_edge(graph, source, target) != SG_NONE;
}

static uint32_t find_parent(const Builder *builder, uint32_t page) {
    const SgPlanTree *tree = builder->tree;
    uint32_t start = tree->site->start;
    uint32_t by_address = parent_by_address(builder, page);
    if (tree->origins[page] == SG_NONE)
        return by_address;
    uint32_t former = former_parent(builder, page);
    if (former == by_address || by_address == SG_NONE)
        return former;
    if (former == SG_NONE)
        return has_new_url(tree, page) || has_new_url(tree, by_address) ? by_address : SG_NONE;
    const char *old_url = builder->old_site->urls[tree->origins[page]].url;
    if (are_equal(folder_around(old_url), folder_around(tree->site->urls[page].url))) {
        bool is_new_hub =
            has_new_url(tree, by_address) &&
            !g_str_has_prefix(tree->site->urls[former].url, tree->folders[by_address]);
        return is_new_hub ? by_address : former;
    }
    /* A post whose address only loses its date stays in its category. */
    bool stays =
        by_address == start && !g_str_has_prefix(old_url, tree->folders[former]) &&
        (sg_plan_tree_has_link(tree, former, page) || !sg_plan_tree_has_link(tree, start, page));
    return stays ? former : by_address;
}

/* A plan may put a page under the address of its former child. */
static void break_cycles(SgPlanTree *tree) {
    g_autofree uint32_t *walks = g_new0(uint32_t, (size_t)tree->page_count + 1);
    for (uint32_t first = 0; first < tree->page_count; first++) {
        uint32_t page = first;
        for (; page != SG_NONE && !walks[page]; page = tree->parents[page])
            walks[page] = first + 1;
        if (page != SG_NONE && walks[page] == first + 1)
            tree->parents[page] = tree->site->start;
    }
}

SgPlanTree *sg_plan_tree_new(SgAnalysis *old, const SgPlannedSite *planned, GError **error) {
    g_autofree uint32_t *old_parents = parents_by_page(old, error);
    if (!old_parents)
        return NULL;
    const SgSite *site = planned->analysis->site;
    uint32_t count = sg_site_page_count(site);
    SgPlanTree *tree = g_new(SgPlanTree, 1);
    *tree = (SgPlanTree){old,
                         planned,
                         site,
                         count,
                         g_new(uint32_t, (size_t)count + 1),
                         g_new(uint32_t, (size_t)count + 1),
                         g_new(const char *, (size_t)count + 1),
                         g_string_chunk_new(4096)};
    g_autoptr(GHashTable) heads = g_hash_table_new(g_str_hash, g_str_equal);
    Builder builder = {tree, old->site, old_parents, heads};
    find_origins(tree);
    find_folders(&builder);
    for (uint32_t page = 0; page < count; page++)
        tree->parents[page] = page == site->start ? SG_NONE : find_parent(&builder, page);
    break_cycles(tree);
    return tree;
}

void sg_plan_tree_free(SgPlanTree *tree) {
    if (!tree)
        return;
    g_free(tree->origins);
    g_free(tree->parents);
    g_free((void *)tree->folders);
    g_string_chunk_free(tree->texts);
    g_free(tree);
}

bool sg_plan_tree_is_within(const SgPlanTree *tree, uint32_t page, uint32_t top) {
    while (page != SG_NONE && page != top)
        page = tree->parents[page];
    return page == top;
}
