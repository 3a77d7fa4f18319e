#include "restructure/suggest/suggest_sources.h"

/* A group is the pages of one section in one folder, and goes by the number of its first page. */
struct SgFolders {
    const SgSuggestInput *input;
    uint32_t *groups;      /* For each node. */
    uint32_t *group_above; /* For each group, the nearest of its section above it, or SG_NONE. */
    uint32_t *index_above; /* For a folder's index page, that of the next folder up; or SG_NONE. */
};

/* The length of the URL up to the last slash of its path. */
static size_t folder_length(const char *url, size_t length) {
    const char *slash = memrchr(url, '/', MIN(length, strcspn(url, "?")));
    return slash ? (size_t)(slash - url) + 1 : 0;
}

static bool is_index(const char *url) {
    const char *name = url + folder_length(url, SIZE_MAX);
    return name > url &&
           (*name == '\0' || (g_str_has_prefix(name, "index.") && !strchr(name, '?')));
}

/* The node under a folder's address and a tag; `node`, unless SG_NONE, is put there if none is. */
static uint32_t look_up(GHashTable *table, const char *url, size_t length, uint32_t tag,
                        uint32_t node) {
    g_autofree char *key = g_strdup_printf("%u %.*s", tag, (int)length, url);
    void *found;
    if (g_hash_table_lookup_extended(table, key, NULL, &found))
        return GPOINTER_TO_UINT(found);
    if (node != SG_NONE)
        g_hash_table_insert(table, g_steal_pointer(&key), GUINT_TO_POINTER(node));
    return node;
}

static uint32_t look_above(GHashTable *table, const char *url, uint32_t tag) {
    uint32_t found = SG_NONE;
    for (size_t length = folder_length(url, SIZE_MAX); length > 1 && found == SG_NONE;) {
        length = folder_length(url, length - 1);
        found = look_up(table, url, length, tag, SG_NONE);
    }
    return found;
}

/* Many sites give each article a folder of its own, which does not make it an index. */
static void exclude_articles_from_indexes(SgFolders *folders, GHashTable *table,
                                          uint32_t index_tag) {
    const SgSuggestInput *input = folders->input;
    g_autofree bool *has_pages = g_new0(bool, (size_t)input->graph->node_count + 1);
    for (uint32_t node = 0; node < input->graph->node_count; node++) {
        const char *url = input->urls[node].url;
        uint32_t index =
            is_index(url) ? folders->index_above[node]
                          : look_up(table, url, folder_length(url, SIZE_MAX), index_tag, SG_NONE);
        if (index != SG_NONE && input->eligible[node])
            has_pages[index] = true;
    }
    for (uint32_t node = 0; node < input->graph->node_count; node++)
        if (!has_pages[node] && input->roles[node].role == SG_ROLE_CONTENT)
            folders->index_above[node] = SG_NONE;
}

SgFolders *sg_folders_new(const SgSuggestInput *input) {
    const uint32_t count = input->graph->node_count, index_tag = SG_NONE;
    SgFolders *folders = g_new(SgFolders, 1);
    *folders =
        (SgFolders){input, g_new(uint32_t, count), g_new(uint32_t, count), g_new(uint32_t, count)};
    g_autoptr(GHashTable) table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t node = 0; node < count; node++) {
        const char *url = input->urls[node].url;
        size_t length = folder_length(url, SIZE_MAX);
        folders->groups[node] = look_up(table, url, length, input->sections[node], node);
        if (is_index(url) && input->eligible[node])
            look_up(table, url, length, index_tag, node);
    }
    for (uint32_t node = 0; node < count; node++) {
        const char *url = input->urls[node].url;
        bool is_group = folders->groups[node] == node;
        folders->group_above[node] =
            is_group ? look_above(table, url, input->sections[node]) : SG_NONE;
        folders->index_above[node] = is_index(url) ? look_above(table, url, index_tag) : SG_NONE;
    }
    if (input->roles)
        exclude_articles_from_indexes(folders, table, index_tag);
    return folders;
}

void sg_folders_free(SgFolders *folders) {
    if (!folders)
        return;
    g_free(folders->groups);
    g_free(folders->group_above);
    g_free(folders->index_above);
    g_free(folders);
}

/* Each group's shallowest eligible page; of several, the one with the most links, such as a list.
 */
static uint32_t *front_pages(const SgFolders *folders, const SgClickTree *tree) {
    const SgGraph *graph = folders->input->graph;
    uint32_t *fronts = g_new(uint32_t, graph->node_count);
    memset(fronts, 0xFF, sizeof *fronts * graph->node_count);
    for (uint32_t i = 0; i < tree->count; i++) {
        uint32_t node = tree->order[i], *front = &fronts[folders->groups[node]];
        if (folders->input->eligible[node] &&
            (*front == SG_NONE ||
             (tree->depths[node] == tree->depths[*front] &&
              sg_graph_outdegree(graph, node) > sg_graph_outdegree(graph, *front))))
            *front = node;
    }
    return fronts;
}

/* Each section's shallowest eligible category, which need not lie in the folder of its pages. */
static uint32_t *section_listings(const SgSuggestInput *input, const SgClickTree *tree) {
    uint32_t *listings = g_new(uint32_t, input->graph->node_count);
    memset(listings, 0xFF, sizeof *listings * input->graph->node_count);
    for (uint32_t i = tree->count; input->roles && i-- > 0;) {
        uint32_t node = tree->order[i];
        if (input->eligible[node] && input->roles[node].listed_by == SG_BY_CATEGORY)
            listings[input->sections[node]] = node;
    }
    return listings;
}

static void consider_source(SgLinkSource *best, const SgClickTree *tree, uint32_t node,
                            SgRelation relation) {
    if (node != SG_NONE && tree->depths[node] < tree->depths[best->node])
        *best = (SgLinkSource){node, relation};
}

SgLinkSource *sg_best_sources(const SgFolders *folders, const SgClickTree *tree) {
    const SgSuggestInput *input = folders->input;
    SgLinkSource *sources = g_new(SgLinkSource, input->graph->node_count);
    g_autofree uint32_t *fronts = front_pages(folders, tree);
    g_autofree uint32_t *listings = section_listings(input, tree);
    /* The first eligible page of a node's click path since that last entered its community. */
    g_autofree uint32_t *entrances = g_new(uint32_t, input->graph->node_count);
    for (uint32_t i = 0; i < tree->count; i++) {
        uint32_t node = tree->order[i], parent = tree->parents[node];
        bool stays = i > 0 && input->communities[parent] == input->communities[node];
        entrances[node] = stays ? entrances[parent] : SG_NONE;
        if (entrances[node] == SG_NONE && i > 0 && input->eligible[node])
            entrances[node] = node;

        SgLinkSource *best = &sources[node];
        *best = (SgLinkSource){.node = node};
        if (input->roles)
            consider_source(best, tree, listings[input->sections[node]], SG_RELATION_SECTION);
        for (uint32_t group = folders->groups[node]; group != SG_NONE;
             group = folders->group_above[group])
            consider_source(best, tree, fronts[group], SG_RELATION_SECTION);
        consider_source(best, tree, folders->index_above[node], SG_RELATION_SUBFOLDER);
        consider_source(best, tree, entrances[node], SG_RELATION_COMMUNITY);
    }
    return sources;
}
