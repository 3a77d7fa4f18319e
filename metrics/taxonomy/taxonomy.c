#include "metrics/taxonomy/taxonomy.h"

#include "base/counts.h"
#include "graph/address.h"
#include "metrics/roles/url_shape.h"
#include "metrics/taxonomy/sources.h"

#include <string.h>

/* A term that has this share of the assigned pages, such as "Blog", divides nothing. */
static const double NEARLY_ALL = 0.9;
static const double MIN_COVERAGE = 0.5;
/* Where each page links to many hubs, they are related pages and not its categories. */
static const double MAX_HUBS_PER_PAGE = 3;
enum { MIN_PAGES_PER_HUB = 3, MAX_HUB_GROUPS = 8 };

static SgRole role_of(const SgTaxonomyInput *input, uint32_t row) {
    uint32_t url = input->view->urls[row];
    return url < input->roles->page_count ? input->roles->pages[url].role : SG_ROLE_CONTENT;
}

/* Gives each row the largest of its terms, which in a breadcrumb trail is the most general. Terms
 * with fewer than `min_size` pages do not count. Returns a new array, by row. */
static const char **choose_terms(const SgTaxonomyInput *input, const GArray *assignments,
                                 uint32_t min_size) {
    const SgTermAssignment *all = (SgTermAssignment *)assignments->data;
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    uint32_t assigned = 0;
    for (guint i = 0; i < assignments->len; i++) {
        sg_count_up(sizes, all[i].term);
        assigned += i == 0 || all[i].row != all[i - 1].row;
    }
    const char **terms = g_new0(const char *, (size_t)input->view->row_count + 1);
    for (guint i = 0; i < assignments->len; i++) {
        uint32_t row = all[i].row, size = sg_count_of(sizes, all[i].term);
        if (size >= min_size && size < NEARLY_ALL * assigned &&
            size > sg_count_of(sizes, terms[row]) && role_of(input, row) != SG_ROLE_HOME)
            terms[row] = all[i].term;
    }
    /* A hub joins the section of its pages, unless it has a larger term itself. */
    for (guint i = 0; i < assignments->len; i++) {
        uint32_t hub = all[i].hub == SG_NONE ? SG_NONE : input->view->rows[all[i].hub];
        if (hub != SG_NONE && (input->chosen[hub] || role_of(input, hub) == SG_ROLE_LISTING) &&
            terms[all[i].row] == all[i].term &&
            sg_count_of(sizes, all[i].term) > sg_count_of(sizes, terms[hub]))
            terms[hub] = all[i].term;
    }
    return terms;
}

/* The share of the chosen pages that have a term, or 0 unless these divide them sensibly. */
static double coverage_of(const SgTaxonomyInput *input, const char *const *terms) {
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    uint32_t covered = 0;
    for (uint32_t row = 0; row < input->view->row_count; row++)
        covered += input->chosen[row] && terms[row] && sg_count_up(sizes, terms[row]);
    double coverage = (double)covered / sg_count_chosen_pages(input);
    guint count = g_hash_table_size(sizes);
    return count >= 2 && 2 * count <= covered && coverage >= MIN_COVERAGE ? coverage : 0;
}

/* Takes over `assignments`. Returns the new terms of the rows, or NULL if they divide nothing. */
static const char **try_source(const SgTaxonomyInput *input, GArray *assignments,
                               uint32_t min_size) {
    g_autofree const char **terms = choose_terms(input, assignments, min_size);
    g_array_unref(assignments);
    return coverage_of(input, terms) > 0 ? g_steal_pointer(&terms) : NULL;
}

static GArray *terms_from_structured_data(const SgTaxonomyInput *input) {
    GArray *assignments = g_array_new(FALSE, FALSE, sizeof(SgTermAssignment));
    for (uint32_t row = 0; input->roles->declared && row < input->view->row_count; row++) {
        char **trail =
            input->chosen[row] ? input->roles->declared[input->view->urls[row]].trail : NULL;
        for (char **name = trail; name && *name; name++) {
            SgTermAssignment assignment = {row, g_string_chunk_insert_const(input->names, *name),
                                           SG_NONE};
            if (name == trail || !g_str_equal(*name, name[-1]))
                g_array_append_val(assignments, assignment);
        }
    }
    return assignments;
}

/* The modularity of the terms, on the edges among the chosen pages that have one: the share of
 * these that stay within a term, less the share that chance would give. */
static double modularity_of(const SgTaxonomyInput *input, const char *const *terms) {
    const SgGraph *graph = input->view->graph;
    g_autoptr(GHashTable) ends = g_hash_table_new(NULL, NULL);
    double inner = 0, all = 0, squares = 0;
    for (uint32_t v = 0; v < graph->node_count; v++) {
        for (uint32_t edge = graph->first[v]; edge < graph->first[v + 1]; edge++) {
            uint32_t w = graph->target[edge];
            if (!input->chosen[v] || !input->chosen[w] || !terms[v] || !terms[w])
                continue;
            all++;
            inner += terms[v] == terms[w];
            squares += 2.0 * sg_count_up(ends, terms[v]) - 1; /* n² - (n - 1)² */
        }
    }
    return all > 0 ? inner / all - squares / (all * all) : 0;
}

static int largest_first(const void *left, const void *right) {
    const GArray *a = *(GArray *const *)left, *b = *(GArray *const *)right;
    return (a->len < b->len) - (a->len > b->len);
}

/* Takes over `assignments`, and groups them by the folder that their hubs lie in. */
static GPtrArray *group_by_hub_folder(const SgSite *site, GArray *assignments) {
    GPtrArray *hub_groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_folder = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < assignments->len; i++) {
        const SgTermAssignment *assignment = &g_array_index(assignments, SgTermAssignment, i);
        SgUrlSpan stem = sg_url_stem(site->urls[assignment->hub].url);
        g_autofree char *folder = g_strndup(stem.start, stem.length - sg_stem_name(stem).length);
        GArray *hub_group = g_hash_table_lookup(by_folder, folder);
        if (!hub_group) {
            g_ptr_array_add(hub_groups,
                            hub_group = g_array_new(FALSE, FALSE, sizeof(SgTermAssignment)));
            g_hash_table_insert(by_folder, g_steal_pointer(&folder), hub_group);
        }
        g_array_append_vals(hub_group, assignment, 1);
    }
    g_array_unref(assignments);
    g_ptr_array_sort(hub_groups, largest_first);
    return hub_groups;
}

/* Without a keyword that tells categories from authors and tags, the best group of hubs covers most
 * pages, covers each once, and keeps together the pages that link to each other. */
static const char **try_hubs(const SgTaxonomyInput *input) {
    g_autoptr(GPtrArray) hub_groups =
        group_by_hub_folder(input->view->site, sg_terms_from_hubs(input));
    const char **best = NULL;
    double best_score = 0;
    for (guint i = 0; i < MIN(hub_groups->len, MAX_HUB_GROUPS); i++) {
        const GArray *hub_group = hub_groups->pdata[i];
        g_autofree const char **terms = choose_terms(input, hub_group, MIN_PAGES_PER_HUB);
        double coverage = coverage_of(input, terms);
        if (coverage == 0)
            continue;
        double hubs_per_page = hub_group->len / (coverage * sg_count_chosen_pages(input));
        double score = coverage / MAX(hubs_per_page, 1) * (1 + modularity_of(input, terms));
        if (hubs_per_page <= MAX_HUBS_PER_PAGE && score > best_score) {
            best_score = score;
            g_free((void *)best);
            best = g_steal_pointer(&terms);
        }
    }
    return best;
}

/* A wiki's namespaces hold its other pages, such as its help, so they become sections beside any
 * taxonomy. */
static void add_namespaces(const SgTaxonomyInput *input, const char **terms) {
    const SgView *view = input->view;
    g_autofree const char **namespaces = g_new0(const char *, (size_t)view->row_count + 1);
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    for (uint32_t row = 0; row < view->row_count; row++) {
        const char *path = sg_address_of(view->site->urls[view->urls[row]].url).path;
        if (!input->chosen[row] || terms[row] || *path != '/' || !strpbrk(path, ":%"))
            continue;
        g_autofree char *decoded = sg_decoded_url(path);
        SgUrlSpan span = sg_url_namespace(decoded);
        g_autofree char *name = g_strdelimit(g_strndup(span.start, span.length), "_", ' ');
        if (*name)
            sg_count_up(sizes, namespaces[row] = g_string_chunk_insert_const(input->names, name));
    }
    for (uint32_t row = 0; row < view->row_count; row++) {
        uint32_t size = sg_count_of(sizes, namespaces[row]);
        if (size >= MIN_PAGES_PER_HUB && size < NEARLY_ALL * view->row_count)
            terms[row] = namespaces[row];
    }
}

const char **sg_taxonomy_of(const SgTaxonomyInput *input, GError **error) {
    const char **terms = try_source(input, sg_terms_from_links(input, SG_BY_CATEGORY), 1);
    if (!terms)
        terms = try_source(input, terms_from_structured_data(input), 1);
    if (!terms && input->is_flat)
        terms = try_hubs(input);
    if (!terms && input->is_flat) {
        GArray *assignments = sg_terms_from_menu(input, error);
        if (!assignments)
            return NULL;
        terms = try_source(input, assignments, 2);
    }
    if (!terms && input->is_flat)
        terms = try_source(input, sg_terms_from_links(input, SG_BY_TAG), MIN_PAGES_PER_HUB);
    if (!terms)
        terms = g_new0(const char *, (size_t)input->view->row_count + 1);
    add_namespaces(input, terms);
    return terms;
}
