/* Rows are given out one at a time, to the branch whose next child matters most. Large branches
 * come first, so the structure is shown before any list of single pages. Those lists then grow with
 * the square root of their length. */
#include "viz/map/outline.h"

#include "viz/layout/groups.h"

enum { MAX_LEVELS = 6 };

/* Where the site does not fit, a long list of single pages would only hide its structure. */
enum { MAX_LIST_LENGTH = 15 };

/* Up to this share of the rows, the branches of the root go before all others. */
static const double top_level_share = 0.6;

/* A generated page counts for this much of another. */
static const double generated_weight = 0.001;

/* Items are the nodes, then one for each section, and last the top, which is the root's place. */
typedef struct {
    const SgScene *scene;
    const SgCell *ranks;
    uint32_t top;
    SgGroups children;
    double *weights; /* By item: its pages, of which generated ones count little. */
    uint32_t *shown; /* By item: how many of its children have a row. */
    SgOutline *outline;
    uint32_t listed; /* How much of `outline->pages` is filled. */
} Tree;

/* An item that has a row and children. */
typedef struct {
    uint32_t item;
    uint32_t level; /* Of its children. */
} Branch;

static uint32_t *children_of(const Tree *tree, uint32_t item) {
    return tree->children.members + tree->children.first[item];
}

/* A new array by item. Those that are not in the tree get the parent `top + 1`. */
static uint32_t *parents_of_items(const SgScene *scene, uint32_t top, uint32_t root) {
    const SgCategories *sections = scene->sections;
    const uint32_t *parents = scene->map->parents;
    g_autofree uint32_t *top_pages = g_new0(uint32_t, sections->count + 1);
    for (uint32_t node = 0; node < scene->node_count; node++)
        top_pages[sections->of_row[node]] += node != root && parents[node] == root;
    uint32_t *items = g_new0(uint32_t, (size_t)top + 1);
    for (uint32_t section = 0; section < sections->count; section++)
        items[scene->node_count + section] =
            top_pages[section] > 1 && sections->count > 1 ? top : top + 1;
    for (uint32_t node = 0; node < scene->node_count; node++) {
        uint32_t section = scene->node_count + sections->of_row[node];
        if (node == root)
            items[node] = top + 1;
        else if (parents[node] != root)
            items[node] = parents[node];
        else
            items[node] = items[section] == top ? section : top;
    }
    return items;
}

/* Writes the `count` items at `queue` and all their descendants into it, by level. Returns how many
 * they are. */
static uint32_t add_descendants(const Tree *tree, uint32_t *queue, uint32_t count) {
    for (uint32_t next = 0; next < count; next++)
        for (uint32_t i = 0; i < sg_groups_size(&tree->children, queue[next]); i++)
            queue[count++] = children_of(tree, queue[next])[i];
    return count;
}

static void weigh(Tree *tree, const uint32_t *parents) {
    g_autofree uint32_t *order = g_new0(uint32_t, (size_t)tree->top + 1);
    order[0] = tree->top;
    for (uint32_t i = add_descendants(tree, order, 1); i-- > 1;) {
        uint32_t item = order[i];
        if (item < tree->scene->node_count)
            tree->weights[item] += sg_scene_is_generated(tree->scene, item) ? generated_weight : 1;
        tree->weights[parents[item]] += tree->weights[item];
    }
}

static int compare_items(const void *a, const void *b, void *unused G_GNUC_UNUSED) {
    return *(const uint32_t *)a < *(const uint32_t *)b ? -1 : 1;
}

/* An article is no larger for its attachments, so weights are compared as whole pages. */
static int larger_first(const void *a, const void *b, void *data) {
    const Tree *tree = data;
    double difference =
        floor(tree->weights[*(const uint32_t *)b]) - floor(tree->weights[*(const uint32_t *)a]);
    return (difference > 0) - (difference < 0);
}

static int more_important_first(const void *a, const void *b, void *data) {
    const Tree *tree = data;
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    int order = larger_first(a, b, data);
    if (order != 0 || MAX(left, right) >= tree->scene->node_count)
        return order;
    return (tree->ranks[left].real < tree->ranks[right].real) -
           (tree->ranks[left].real > tree->ranks[right].real);
}

static void sort_children(Tree *tree, uint32_t item, uint32_t count, GCompareDataFunc compare) {
    g_qsort_with_data(children_of(tree, item), (int)count, sizeof(uint32_t), compare, tree);
}

static void add_branch(Tree *tree, GArray *branches, Branch branch) {
    uint32_t count = sg_groups_size(&tree->children, branch.item);
    if (count == 0 || branch.level == MAX_LEVELS)
        return;
    sort_children(tree, branch.item, count, more_important_first);
    g_array_append_val(branches, branch);
}

/* The rows that a branch takes to show `shown` of its children. A last child needs no more than
 * the row that would say that it is left out. */
static uint32_t rows_for(const Tree *tree, uint32_t item, uint32_t shown) {
    return shown == 0 ? 0 : MIN(shown + 1, sg_groups_size(&tree->children, item));
}

/* 0 for a branch that cannot show another child in `spare` rows. */
static double priority_of(const Tree *tree, Branch branch, uint32_t spare, uint32_t max_rows) {
    uint32_t shown = tree->shown[branch.item];
    if (shown == sg_groups_size(&tree->children, branch.item))
        return 0;
    uint32_t cost = rows_for(tree, branch.item, shown + 1) - rows_for(tree, branch.item, shown);
    if (cost > spare)
        return 0;
    if (cost == 0 || (branch.level == 0 && shown < top_level_share * max_rows))
        return INFINITY;
    double weight = tree->weights[children_of(tree, branch.item)[shown]];
    bool is_large_site = tree->scene->node_count > max_rows;
    if (is_large_site && branch.level > 0 &&
        (weight < 1 || (weight < 2 && shown >= MAX_LIST_LENGTH)))
        return 0;
    if (weight < 1)
        return generated_weight / (shown + 1) / (branch.level + 1);
    return (floor(weight) - 1 + sqrt(tree->weights[branch.item]) / (shown + 1)) /
           sqrt(branch.level + 1);
}

static void unfold(Tree *tree, uint32_t max_rows) {
    g_autoptr(GArray) branches = g_array_new(false, false, sizeof(Branch));
    add_branch(tree, branches, (Branch){tree->top, 0});
    for (uint32_t spare = max_rows;;) {
        Branch best = {0};
        double highest = 0;
        for (guint i = 0; i < branches->len; i++) {
            Branch branch = g_array_index(branches, Branch, i);
            double priority = priority_of(tree, branch, spare, max_rows);
            best = priority > highest ? branch : best;
            highest = MAX(priority, highest);
        }
        if (highest == 0)
            return;
        uint32_t shown = tree->shown[best.item]++;
        spare -= rows_for(tree, best.item, shown + 1) - rows_for(tree, best.item, shown);
        add_branch(tree, branches, (Branch){children_of(tree, best.item)[shown], best.level + 1});
    }
}

/* Lists the pages among some items and their descendants, which get no rows. */
static void list_folded(Tree *tree, const uint32_t *items, uint32_t count) {
    uint32_t *queue = tree->outline->pages + tree->listed;
    memcpy(queue, items, count * sizeof *items);
    count = add_descendants(tree, queue, count);
    for (uint32_t i = 0; i < count; i++)
        if (queue[i] < tree->scene->node_count)
            tree->outline->pages[tree->listed++] = queue[i];
}

static guint begin_row(Tree *tree, SgOutlineKind kind, uint32_t level) {
    SgOutlineRow row = {kind, level, .pages = tree->outline->pages + tree->listed};
    return g_array_append_val(tree->outline->rows, row)->len - 1;
}

static void end_row(Tree *tree, guint index) {
    SgOutlineRow *row = &g_array_index(tree->outline->rows, SgOutlineRow, index);
    row->page_count = (uint32_t)(tree->outline->pages + tree->listed - row->pages);
    row->node = row->pages[0];
}

/* Shown children are in order of size, and then of address. */
static void list_children(Tree *tree, uint32_t item, uint32_t level) {
    uint32_t shown = tree->shown[item], count = sg_groups_size(&tree->children, item);
    const uint32_t *children = children_of(tree, item);
    sort_children(tree, item, shown, compare_items);
    sort_children(tree, item, shown, larger_first);
    for (uint32_t i = 0; i < shown; i++) {
        bool is_page = children[i] < tree->scene->node_count;
        guint row = begin_row(tree, is_page ? SG_OUTLINE_PAGE : SG_OUTLINE_SECTION, level);
        if (is_page)
            tree->outline->pages[tree->listed++] = children[i];
        list_children(tree, children[i], level + 1);
        end_row(tree, row);
    }
    bool has_rest = shown > 0 && shown < count;
    guint rest = has_rest ? begin_row(tree, SG_OUTLINE_REST, level) : 0;
    list_folded(tree, children + shown, count - shown);
    if (has_rest)
        end_row(tree, rest);
}

/* The one page without a parent, if there is only one. */
static uint32_t find_root(const SgScene *scene) {
    uint32_t root = SG_NONE, count = 0;
    for (uint32_t node = 0; node < scene->node_count; node++)
        if (scene->map->parents[node] == SG_NONE) {
            root = node;
            count++;
        }
    return count == 1 ? root : SG_NONE;
}

SgOutline *sg_outline_new(const SgScene *scene, uint32_t max_rows) {
    uint32_t top = scene->node_count + scene->sections->count;
    SgOutline *outline = g_new(SgOutline, 1);
    *outline = (SgOutline){find_root(scene), g_array_new(false, false, sizeof(SgOutlineRow)),
                           g_new0(uint32_t, (size_t)top + 1)};
    g_autofree uint32_t *parents = parents_of_items(scene, top, outline->root);
    g_auto(SgGroups) children = sg_groups_of(parents, top, top + 2);
    g_autofree double *weights = g_new0(double, (size_t)top + 1);
    g_autofree uint32_t *shown = g_new0(uint32_t, (size_t)top + 1);
    Tree tree = {scene,   sg_table_cells(scene->map->nodes, "pagerank"),
                 top,     children,
                 weights, shown,
                 outline, 0};
    weigh(&tree, parents);
    unfold(&tree, max_rows);
    list_children(&tree, top, 0);
    return outline;
}

void sg_outline_free(SgOutline *outline) {
    if (!outline)
        return;
    g_array_unref(outline->rows);
    g_free(outline->pages);
    g_free(outline);
}
