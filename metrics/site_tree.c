/* The addresses of each section form a tree of folders. From the deepest folder up, the pages in a
 * folder go under its front page. Those of a folder without one move on to the folder above. */
#include "metrics/site_tree.h"

#include "metrics/roles/url_shape.h"

#include <string.h>

/* A page that is not at its folder's address heads it only if it links to this much of it, and to
 * nearly as much as any other page does. */
enum { MIN_LINKED_PAGES = 3, MIN_LINKED_PERCENT = 30, MIN_PERCENT_OF_MOST = 80 };

typedef struct Folder {
    const char *section;
    SgUrlSpan stem;       /* Empty for the section as a whole. */
    struct Folder *above; /* NULL for the section as a whole. */
    uint32_t index;       /* The row at the folder's own address, or SG_NONE. */
    uint32_t members;     /* The first of the rows in it that have no parent yet, or SG_NONE. */
    bool holds_root;
} Folder;

typedef struct {
    const SgView *view;
    const SgRoles *roles;
    uint32_t *parents;
    uint32_t *depths;       /* By node. */
    GHashTable *known;      /* The set of folders. */
    GPtrArray *folders;     /* Each comes after the one above it. */
    uint32_t *next_members; /* By row. */
    const Folder **places;  /* By row: the folder that it is a member of now. */
    bool *has_moved;        /* By row: its address lies in a subfolder of that one. */
} TreeBuilder;

static guint hash_folder(const void *key) {
    const Folder *folder = key;
    guint hash = g_direct_hash(folder->section);
    for (size_t i = 0; i < folder->stem.length; i++)
        hash = hash * 33 + (unsigned char)folder->stem.start[i];
    return hash;
}

static gboolean are_same_folder(const void *a, const void *b) {
    const Folder *x = a, *y = b;
    return x->section == y->section && x->stem.length == y->stem.length &&
           memcmp(x->stem.start, y->stem.start, x->stem.length) == 0;
}

/* Adds the folder and those above it where they are new. */
static Folder *folder_at(TreeBuilder *builder, const char *section, SgUrlSpan stem) {
    Folder key = {section, stem, .index = SG_NONE, .members = SG_NONE};
    Folder *folder = g_hash_table_lookup(builder->known, &key);
    if (folder)
        return folder;
    if (stem.length > 0) {
        SgUrlSpan above = sg_stem_above(stem);
        above.length = above.length < stem.length ? above.length : 0;
        key.above = folder_at(builder, section, above);
    }
    folder = g_memdup2(&key, sizeof key);
    g_hash_table_add(builder->known, folder);
    g_ptr_array_add(builder->folders, folder);
    return folder;
}

static void add_member(TreeBuilder *builder, Folder *folder, uint32_t row) {
    builder->next_members[row] = folder->members;
    builder->places[row] = folder;
    folder->members = row;
}

/* NULL for a row that is no page. */
static const SgPageRole *role_of(const TreeBuilder *builder, uint32_t row) {
    uint32_t url = builder->view->urls[row];
    return url < builder->roles->page_count ? &builder->roles->pages[url] : NULL;
}

static void place_row(TreeBuilder *builder, const char *const *sections, uint32_t row) {
    const SgView *view = builder->view;
    const SgPageRole *role = role_of(builder, row);
    uint32_t owner = role && role->parent != SG_NONE ? view->rows[role->parent] : SG_NONE;
    if (owner < view->graph->node_count && sections[owner] == sections[row]) {
        builder->parents[row] = owner;
        return;
    }
    const char *url = view->site->urls[view->urls[row]].url;
    Folder *folder = folder_at(builder, sections[row], sg_url_stem(url));
    if (role && row < view->graph->node_count && folder->index == SG_NONE && !strchr(url, '?'))
        folder->index = row;
    else
        add_member(builder, folder, row);
}

/* How well a page would head its folder. The fields are in order of importance. */
typedef struct {
    bool is_obvious; /* See is_obvious_front. */
    uint32_t depth;
    uint32_t inlinks;
    uint32_t linked; /* The other members that it links to. */
} Fitness;

static int compare_fitness(Fitness a, Fitness b) {
    if (a.is_obvious != b.is_obvious)
        return a.is_obvious ? 1 : -1;
    if (a.depth != b.depth)
        return a.depth < b.depth ? 1 : -1;
    if (a.inlinks != b.inlinks)
        return a.inlinks > b.inlinks ? 1 : -1;
    return (a.linked > b.linked) - (a.linked < b.linked);
}

static bool can_head(const TreeBuilder *builder, uint32_t row) {
    const SgPageRole *role = role_of(builder, row);
    return role && !sg_is_generated(role) && row < builder->view->graph->node_count;
}

static bool is_listing(const TreeBuilder *builder, uint32_t row) {
    return can_head(builder, row) && role_of(builder, row)->role == SG_ROLE_LISTING;
}

static uint32_t count_linked_members(const TreeBuilder *builder, uint32_t row) {
    const SgGraph *graph = builder->view->graph;
    uint32_t count = 0;
    for (uint32_t edge = graph->first[row]; edge < graph->first[row + 1]; edge++)
        count += builder->places[graph->target[edge]] == builder->places[row];
    return count;
}

typedef struct {
    uint64_t size;
    uint64_t own_pages; /* Those that lie in no subfolder. */
    uint64_t listings;
    uint64_t most_linked; /* The most members that one of its own pages links to. */
} MemberCounts;

static MemberCounts count_members(const TreeBuilder *builder, const Folder *folder) {
    MemberCounts counts = {0};
    for (uint32_t row = folder->members; row != SG_NONE; row = builder->next_members[row]) {
        counts.size++;
        counts.own_pages += !builder->has_moved[row];
        counts.listings += is_listing(builder, row);
        if (!builder->has_moved[row] && can_head(builder, row))
            counts.most_linked = MAX(counts.most_linked, count_linked_members(builder, row));
    }
    return counts;
}

/* Whether it is its folder's only listing or only own page, or the section is named after it. */
static bool is_obvious_front(const TreeBuilder *builder, MemberCounts counts, uint32_t row) {
    const char *title = builder->view->site->urls[builder->view->urls[row]].title;
    return (counts.listings == 1 && is_listing(builder, row)) ||
           (counts.listings == 0 && counts.own_pages == 1 && !builder->has_moved[row]) ||
           g_str_equal(title, builder->places[row]->section);
}

/* The member that serves as the front page of a folder without an index, or SG_NONE. Where several
 * are equally fit, as the entries of a menu are, none does. */
static uint32_t find_front_page(const TreeBuilder *builder, const Folder *folder) {
    const SgGraph *inlinks = sg_graph_reversed(builder->view->graph);
    MemberCounts counts = count_members(builder, folder);
    uint32_t front = SG_NONE;
    Fitness best = {.depth = SG_NONE};
    for (uint32_t row = folder->members; row != SG_NONE; row = builder->next_members[row]) {
        if (!can_head(builder, row))
            continue;
        bool is_obvious = is_obvious_front(builder, counts, row);
        if (builder->has_moved[row] && folder->above && !is_obvious)
            continue;
        uint32_t linked = count_linked_members(builder, row);
        Fitness fitness = {is_obvious, builder->depths[row], sg_graph_outdegree(inlinks, row),
                           linked};
        bool links_to_enough =
            linked >= MIN_LINKED_PAGES &&
            100 * (uint64_t)linked >=
                MAX(MIN_LINKED_PERCENT * counts.size, MIN_PERCENT_OF_MOST * counts.most_linked);
        bool is_fit = links_to_enough || (is_obvious && linked > 0);
        int order = is_fit ? compare_fitness(fitness, best) : -1;
        if (order >= 0) {
            front = order > 0 ? row : SG_NONE;
            best = fitness;
        }
    }
    return front;
}

/* Whether it is /2031/, /2031/03/ or /2031/03/04/. No article heads the others of its day. */
static bool is_date_folder(const Folder *folder) {
    while (folder->above && sg_stem_name(folder->stem).length <= 2)
        folder = folder->above;
    return sg_is_date(sg_stem_name(folder->stem));
}

static void close_folder(TreeBuilder *builder, Folder *folder) {
    uint32_t front = folder->index;
    /* The pages beside the start page are its own children. */
    if (front == SG_NONE && folder->holds_root)
        return;
    if (front == SG_NONE && !is_date_folder(folder))
        front = find_front_page(builder, folder);
    for (uint32_t row = folder->members, next; row != SG_NONE; row = next) {
        next = builder->next_members[row];
        builder->has_moved[row] = true;
        if (front == SG_NONE && folder->above)
            add_member(builder, folder->above, row);
        else if (front != SG_NONE && front != row)
            builder->parents[row] = front;
    }
    if (front != SG_NONE && folder->above)
        add_member(builder, folder->above, front);
}

static bool holds_all_pages(const SgView *view, uint32_t row) {
    SgUrlSpan stem = sg_url_stem(view->site->urls[view->urls[row]].url);
    for (uint32_t other = 0; other < view->graph->node_count; other++)
        if (strncmp(view->site->urls[view->urls[other]].url, stem.start, stem.length) != 0)
            return false;
    return true;
}

/* Depth may count from another page, as with `around`, but the tree keeps its root. A view without
 * the start page has a root only if it is one branch of the site. */
static uint32_t root_of(const SgView *view) {
    if (view->site->start == SG_NONE)
        return view->start;
    uint32_t start = view->rows[view->site->start];
    return start == SG_NONE && view->start != SG_NONE && holds_all_pages(view, view->start)
               ? view->start
               : start;
}

uint32_t *sg_site_tree(const SgView *view, const SgRoles *roles, const char *const *sections) {
    size_t room = (size_t)view->row_count + 1;
    uint32_t root = root_of(view);
    uint32_t *parents = g_new(uint32_t, room);
    for (uint32_t row = 0; row < view->row_count; row++)
        parents[row] = row == root ? SG_NONE : root;
    if (view->groups)
        return parents;

    g_autofree uint32_t *depths = sg_graph_depths(view->graph, root, NULL);
    g_autoptr(GHashTable) known = g_hash_table_new(hash_folder, are_same_folder);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_autofree uint32_t *next_members = g_new(uint32_t, room);
    g_autofree const Folder **places = g_new0(const Folder *, room);
    g_autofree bool *has_moved = g_new0(bool, room);
    TreeBuilder builder = {view,    roles,        parents, depths,   known,
                           folders, next_members, places,  has_moved};
    for (uint32_t row = 0; row < view->row_count; row++)
        if (row != root)
            place_row(&builder, sections, row);
    if (root != SG_NONE) {
        SgUrlSpan stem = sg_url_stem(view->site->urls[view->urls[root]].url);
        for (Folder *folder = folder_at(&builder, sections[root], stem); folder;
             folder = folder->above)
            folder->holds_root = true;
    }
    for (guint i = folders->len; i-- > 0;)
        close_folder(&builder, folders->pdata[i]);
    return parents;
}
