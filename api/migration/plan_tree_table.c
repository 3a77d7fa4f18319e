/* The tree of a plan as a table. */
#include "api/migration/plan_tree.h"

#include "viz/titles.h"

static const char *id_of(const SgPlanTree *tree, uint32_t page, SgTable *table) {
    if (page == SG_NONE)
        return "top";
    if (tree->origins[page] != SG_NONE)
        return tree->old->site->urls[tree->origins[page]].url;
    g_autofree char *id = g_strconcat("new ", tree->site->urls[page].url, NULL);
    return sg_table_keep(table, id);
}

static SgCell depth_of(const SgAnalysis *analysis, uint32_t page) {
    uint32_t row = page == SG_NONE ? SG_NONE : analysis->view->rows[page];
    return row == SG_NONE ? (SgCell){.integer = SG_NULL_INTEGER}
                          : sg_table_cells(analysis->pages, "depth")[row];
}

static void describe_pages(const SgPlanTree *tree, SgTable *table) {
    SgCell *ids = sg_table_add(table, "id", SG_TEXT);
    SgCell *parents = sg_table_add(table, "parent", SG_TEXT);
    SgCell *urls = sg_table_add(table, "url", SG_TEXT);
    SgCell *titles = sg_table_add(table, "title", SG_TEXT);
    SgCell *changes = sg_table_add(table, "change", SG_TEXT);
    SgCell *depths = sg_table_add(table, "depth", SG_INTEGER);
    SgCell *old_depths = sg_table_add(table, "old_depth", SG_INTEGER);
    for (uint32_t page = 0; page < tree->page_count; page++) {
        ids[page].text = id_of(tree, page, table);
        parents[page].text = id_of(tree, tree->parents[page], table);
        urls[page].text = tree->site->urls[page].url;
        titles[page].text = tree->site->urls[page].title;
        if (!g_str_equal(ids[page].text, urls[page].text))
            changes[page].text = tree->origins[page] == SG_NONE ? "new" : "moved";
        depths[page] = depth_of(tree->planned->analysis, page);
        old_depths[page] = depth_of(tree->old, tree->origins[page]);
    }
}

static void add_names(const SgPlanTree *tree, SgTable *table) {
    g_autoptr(SgTitles) titles = sg_titles_new(&tree->site->info, table);
    SgCell *names = sg_table_add(table, "name", SG_TEXT);
    for (uint32_t page = 0; page < tree->page_count; page++) {
        const char *title = tree->site->urls[page].title;
        g_autofree char *name = title && *title ? sg_titles_name(titles, page) : NULL;
        names[page].text = name ? sg_table_keep(table, name) : NULL;
    }
}

static void add_up_branches(const SgPlanTree *tree, const GArray *shown, SgTable *table) {
    const SgWeights *weights = tree->planned->analysis->weights;
    bool has_amounts = weights && weights->is_amount;
    SgCell *is_branch = sg_table_add(table, "is_branch", SG_BOOLEAN);
    SgCell *children = sg_table_add(table, "children", SG_INTEGER);
    SgCell *pages = sg_table_add(table, "pages", SG_INTEGER);
    SgCell *orphans = sg_table_add(table, "orphans", SG_INTEGER);
    SgCell *sums = sg_table_add(table, "weight", SG_REAL);
    for (uint32_t page = 0; page < tree->page_count; page++) {
        is_branch[page].integer = children[page].integer = 0;
        pages[page].integer = orphans[page].integer = 0;
        sums[page].real = has_amounts ? 0 : NAN;
    }
    for (guint i = 0; i < shown->len; i++) {
        uint32_t page = (uint32_t)g_array_index(shown, size_t, i);
        uint32_t parent = tree->parents[page];
        if (parent != SG_NONE) {
            is_branch[parent].integer = true;
            children[parent].integer++;
        }
        SgCell *counts = page < tree->site->graph->node_count ? pages : orphans;
        for (uint32_t above = page; above != SG_NONE; above = tree->parents[above]) {
            counts[above].integer++;
            sums[above].real += has_amounts ? weights->of_url[page] : 0;
        }
    }
}

SgTable *sg_plan_tree_table(const SgPlanTree *tree, GError **error) {
    static const char *const depth[] = {"depth", NULL};
    SgAnalysis *planned = tree->planned->analysis;
    if (!sg_analysis_require(tree->old, depth, error) ||
        !sg_analysis_require(planned, depth, error))
        return NULL;
    g_autoptr(GArray) shown = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t page = 0; page < tree->page_count; page++)
        if (planned->view->rows[page] != SG_NONE || tree->parents[page] == SG_NONE)
            g_array_append_val(shown, page);
    g_autoptr(SgTable) all = sg_table_new(tree->page_count);
    describe_pages(tree, all);
    add_names(tree, all);
    add_up_branches(tree, shown, all);
    g_autoptr(SgTable) table = sg_table_select(all, NULL, (size_t *)shown->data, shown->len, NULL);
    SgSortKey keys[] = {{sg_table_find(table, "is_branch"), true},
                        {sg_table_find(table, "url"), false}};
    g_autofree size_t *rows = sg_table_order(table, keys, G_N_ELEMENTS(keys));
    return sg_table_copy(table, rows, table->row_count);
}
