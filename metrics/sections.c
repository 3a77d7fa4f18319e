#include "metrics/sections.h"

#include "base/counts.h"
#include "graph/address.h"
#include "metrics/roles/url_shape.h"
#include "metrics/taxonomy/taxonomy.h"
#include "metrics/topics.h"

#include <string.h>

static const double NEARLY_ALL = 0.8;
static const double MOSTLY = 2.0 / 3;
enum { MIN_PAGES_TO_DIVIDE = 12, MIN_PAGES_FOR_TAXONOMY = 6, MAX_FOLDER_DEPTH = 16 };

typedef struct {
    const SgSite *site;
    const SgView *view;
    const SgRoles *roles;
    GStringChunk *names;
    const char **sections;
    const char **paths; /* By row. A row is open, and has a path, while its section may be split. */
    uint32_t pages;     /* The original pages among the rows that have a path. */
} Division;

static const SgUrlRecord *record_of(const Division *division, uint32_t row) {
    return &division->site->urls[division->view->urls[row]];
}

/* NULL for a row that is no page. */
static const SgPageRole *role_of(const Division *division, uint32_t row) {
    uint32_t url = division->view->urls[row];
    return url < division->roles->page_count ? &division->roles->pages[url] : NULL;
}

/* The page whose section a row shares, or SG_NONE: its parent, or else the page of the same title
 * that it names as canonical. */
static uint32_t parent_of(const Division *division, uint32_t row) {
    const SgPageRole *role = role_of(division, row);
    if (!role || role->parent != SG_NONE)
        return role ? role->parent : SG_NONE;
    const SgUrlRecord *record = record_of(division, row);
    uint32_t canonical = record->canonical;
    bool is_variant = canonical < division->roles->page_count &&
                      canonical != division->site->start &&
                      canonical != division->view->urls[row] &&
                      g_str_equal(division->site->urls[canonical].title, record->title);
    return is_variant ? canonical : SG_NONE;
}

/* The pages that sections are to divide: not those that software derives from them. */
static bool is_original(const Division *division, uint32_t row) {
    const SgPageRole *role = role_of(division, row);
    return role && !sg_is_generated(role) && role->listed_by != SG_BY_CATEGORY &&
           parent_of(division, row) == SG_NONE;
}

/* An article does not become a folder by its attachments, its variants or its further pages. */
static bool counts_for_folder(const Division *division, uint32_t row) {
    const SgPageRole *role = role_of(division, row);
    return role && (parent_of(division, row) == SG_NONE ||
                    sg_lists_pages(division->roles, division->view->urls[row]));
}

static const char *intern(GStringChunk *names, GString *scratch, const char *text, size_t length) {
    g_string_append_len(g_string_truncate(scratch, 0), text, (gssize)length);
    return g_string_chunk_insert_const(names, scratch->str);
}

const char **sg_hosts_of(const SgSite *site, const SgView *view, GStringChunk *names) {
    const char **hosts = g_new0(const char *, (size_t)view->row_count + 1);
    g_autoptr(GString) scratch = g_string_new(NULL);
    const char *own = g_string_chunk_insert_const(names, site->info.name ? site->info.name : "");
    for (uint32_t row = 0; row < view->row_count; row++) {
        SgAddress address = sg_address_of(site->urls[view->urls[row]].url);
        hosts[row] =
            address.host_length ? intern(names, scratch, address.host, address.host_length) : own;
    }
    return hosts;
}

/* The number of pages with each label. Labels are interned, given by row, and may be NULL. */
typedef struct {
    GHashTable *sizes;
    const char *largest;
    uint32_t singletons; /* Labels of one page. */
} LabelCounts;

static uint32_t size_of(const LabelCounts *counts, const char *label) {
    return sg_count_of(counts->sizes, label);
}

typedef bool RowTest(const Division *division, uint32_t row);

static LabelCounts count_labels(const Division *division, const char *const *labels,
                                RowTest *is_counted) {
    LabelCounts counts = {.sizes = g_hash_table_new(NULL, NULL)};
    for (uint32_t row = 0, max_size = 0; row < division->view->row_count; row++) {
        if (!labels[row] || !is_counted(division, row))
            continue;
        uint32_t size = sg_count_up(counts.sizes, labels[row]);
        counts.singletons += size == 1;
        counts.singletons -= size == 2;
        if (size > max_size) {
            max_size = size;
            counts.largest = labels[row];
        }
    }
    return counts;
}

static void label_counts_clear(LabelCounts *counts) {
    g_hash_table_unref(counts->sizes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LabelCounts, label_counts_clear)

/* Every host is a section, but for one that holds nearly everything: that is left to divide. */
static void divide_by_host(Division *division) {
    division->sections = sg_hosts_of(division->site, division->view, division->names);
    g_auto(LabelCounts) counts = count_labels(division, division->sections, is_original);
    uint32_t all = 0;
    for (uint32_t row = 0; row < division->view->row_count; row++)
        all += is_original(division, row);
    division->pages = size_of(&counts, counts.largest);
    /* Where each page is a host, as in a graph of blogs, hosts group nothing. */
    bool hosts_are_singletons = all >= MIN_PAGES_TO_DIVIDE && counts.singletons >= MOSTLY * all;
    if (hosts_are_singletons)
        division->pages = all;
    for (uint32_t row = 0; row < division->view->row_count; row++) {
        const char *url = record_of(division, row)->url;
        if (hosts_are_singletons)
            division->paths[row] = "";
        else if (division->sections[row] == counts.largest && division->pages >= NEARLY_ALL * all)
            division->paths[row] = sg_address_of(url).path;
    }
}

/* The subfolder of `folder` that each open row lies in, in a new array. /news counts as /news/
 * if there is such a folder. A date is no subfolder. */
static const char **subfolders_of(const Division *division, const char *folder) {
    const char **subfolders = g_new0(const char *, (size_t)division->view->row_count + 1);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) name = g_string_new(NULL);
    size_t skipped = strlen(folder);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t row = 0; row < division->view->row_count; row++) {
            const char *path = division->paths[row];
            if (subfolders[row] || !path || !g_str_has_prefix(path, folder))
                continue;
            size_t end = skipped + strcspn(path + skipped, "/?#");
            if (end == skipped || (pass == 0 && path[end] != '/') ||
                sg_is_date((SgUrlSpan){path + skipped, end - skipped}))
                continue;
            g_string_append_c(g_string_append_len(g_string_truncate(name, 0), path, (gssize)end),
                              '/');
            subfolders[row] = g_hash_table_lookup(known, name->str);
            if (!subfolders[row] && pass == 0) {
                subfolders[row] = g_string_chunk_insert_const(division->names, name->str);
                g_hash_table_add(known, (void *)subfolders[row]);
            }
        }
    }
    return subfolders;
}

/* A script is no folder, though all of a wiki may lie under /index.php/. */
static const char *name_of_folder(const Division *division, const char *folder) {
    const char *script = strstr(folder, "/index.php/");
    g_autofree char *name =
        g_strndup(folder, script ? (size_t)(script - folder) + 1 : strlen(folder));
    return g_string_chunk_insert_const(division->names, name);
}

/* Gives the open rows, which lie in `folder`, their sections. Returns the subfolder that holds
 * nearly all of them and is left open, or else NULL with the rows outside any subfolder open. */
static const char *divide_folder(Division *division, const char *folder) {
    g_autofree const char **subfolders = subfolders_of(division, folder);
    g_auto(LabelCounts) counts = count_labels(division, subfolders, counts_for_folder);
    g_auto(LabelCounts) originals = count_labels(division, subfolders, is_original);
    uint32_t largest = size_of(&originals, originals.largest);
    const char *inner = largest >= NEARLY_ALL * division->pages ? originals.largest : NULL;
    const char *outer = name_of_folder(division, folder);
    const char *other = g_string_chunk_insert_const(division->names, "other");
    uint32_t min_size = 2;
    /* Below the root, small siblings of the dominant folder get no section of their own. */
    if (inner && strcmp(folder, "/") != 0)
        min_size = MAX(min_size, division->pages / 50);
    for (uint32_t row = 0; row < division->view->row_count; row++) {
        if (!division->paths[row])
            continue;
        bool is_unassigned = size_of(&counts, subfolders[row]) < min_size;
        const char *fallback = *division->paths[row] == '/' ? outer : other;
        division->sections[row] = is_unassigned ? fallback : subfolders[row];
        if (inner ? subfolders[row] != inner : !is_unassigned)
            division->paths[row] = NULL;
    }
    if (inner)
        division->pages = largest;
    return inner;
}

/* The term of more than half of the pages that a listing links to and that have one, or NULL. */
static const char *section_of_items(const SgGraph *graph, uint32_t listing, const char **terms) {
    g_autoptr(GHashTable) votes = g_hash_table_new(NULL, NULL);
    const char *winner = NULL;
    uint32_t all = 0, max_size = 0;
    for (uint32_t edge = graph->first[listing]; edge < graph->first[listing + 1]; edge++) {
        const char *term = terms[graph->target[edge]];
        if (!term || sg_is_linked_everywhere(graph, graph->target[edge]))
            continue;
        uint32_t count = sg_count_up(votes, term);
        all++;
        winner = count > max_size ? term : winner;
        max_size = MAX(max_size, count);
    }
    return 2 * max_size > all ? winner : NULL;
}

/* Makes each page's term its section, and puts category listings with their entries. Returns how
 * many `unassigned` rows got a section. */
static uint32_t assign_terms(Division *division, const char **terms, bool *unassigned) {
    const SgGraph *graph = division->view->graph;
    uint32_t count = 0;
    for (uint32_t row = 0; row < division->view->row_count; row++) {
        const SgPageRole *role = role_of(division, row);
        const char *term = terms[row];
        if (!term && row < graph->node_count && role && role->role == SG_ROLE_LISTING &&
            (role->listed_by == SG_BY_CATEGORY || unassigned[row]))
            term = section_of_items(graph, row, terms);
        if (!term)
            continue;
        division->sections[row] = term;
        count += unassigned[row];
        unassigned[row] = false;
    }
    return count;
}

static bool is_most_of(const Division *division, uint32_t count) {
    return count >= MIN_PAGES_TO_DIVIDE && count >= MOSTLY * division->pages;
}

/* Divides the pages that lie in no subfolder. */
static bool divide_unassigned_pages(Division *division, bool *is_by_taxonomy, GError **error) {
    const SgView *view = division->view;
    g_autofree bool *unassigned = g_new0(bool, (size_t)view->row_count + 1);
    uint32_t count = 0;
    for (uint32_t row = 0; row < view->row_count; row++) {
        unassigned[row] = division->paths[row] && is_original(division, row);
        count += unassigned[row];
    }
    if (count < MIN_PAGES_FOR_TAXONOMY)
        return true;
    SgTaxonomyInput input = {view, division->roles, unassigned, is_most_of(division, count),
                             division->names};
    g_autofree const char **terms = sg_taxonomy_of(&input, error);
    if (!terms)
        return false;
    uint32_t assigned = assign_terms(division, terms, unassigned);
    *is_by_taxonomy |= 2 * assigned >= count;
    return !is_most_of(division, count - assigned) ||
           sg_name_topics(division->site, view, unassigned, division->names, division->sections,
                          error);
}

/* The section of a generated listing that lies in no folder, or NULL for any other page. */
static const char *archives_of(const SgPageRole *role) {
    switch (role ? role->listed_by : SG_BY_OTHER) {
    case SG_BY_DATE:
        return "Date archives";
    case SG_BY_TAG:
        return "Tag archives";
    case SG_BY_AUTHOR:
        return "Author archives";
    default:
        return NULL;
    }
}

/* Archives would otherwise swell the section of the home page. */
static void place_generated_pages(const Division *division) {
    const SgView *view = division->view;
    for (uint32_t row = 0; row < view->row_count; row++) {
        const char *archives = archives_of(role_of(division, row));
        if (archives && division->paths[row])
            division->sections[row] = g_string_chunk_insert_const(division->names, archives);
    }
    for (uint32_t row = 0; row < view->row_count; row++) {
        uint32_t parent = parent_of(division, row);
        if (parent != SG_NONE && view->rows[parent] != SG_NONE)
            division->sections[row] = division->sections[view->rows[parent]];
    }
}

bool sg_divide_site(const SgView *view, const SgRoles *roles, GStringChunk *names,
                    const char **sections, bool *is_by_taxonomy, GError **error) {
    g_autofree const char **paths = g_new0(const char *, (size_t)view->row_count + 1);
    Division division = {
        .site = view->site, .view = view, .roles = roles, .names = names, .paths = paths};
    divide_by_host(&division);
    g_autofree const char **by_row = division.sections;
    const char *folder = g_string_chunk_insert_const(names, "/");
    for (int level = 0; folder && level < MAX_FOLDER_DEPTH; level++)
        folder = divide_folder(&division, folder);
    if (!divide_unassigned_pages(&division, is_by_taxonomy, error))
        return false;
    place_generated_pages(&division);
    for (uint32_t row = 0; row < view->row_count; row++)
        sections[view->urls[row]] = by_row[row];
    return true;
}

void sg_apply_section_rules(const SgSectionRules *rules, const SgView *view, const SgRoles *roles,
                            GStringChunk *names, const char **sections) {
    const SgUrlRecord *urls = view->site->urls;
    for (uint32_t row = 0; row < view->row_count; row++) {
        uint32_t url = view->urls[row];
        uint32_t parent = url < roles->page_count ? roles->pages[url].parent : SG_NONE;
        int own = sg_section_rule_of(rules, urls[url].url);
        int inherited = parent == SG_NONE ? -1 : sg_section_rule_of(rules, urls[parent].url);
        int first = own < 0 || inherited < 0 ? MAX(own, inherited) : MIN(own, inherited);
        if (first >= 0)
            sections[url] = g_string_chunk_insert_const(names, rules->names->pdata[first]);
    }
}
