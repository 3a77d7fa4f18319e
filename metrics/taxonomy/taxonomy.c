#include "base/counts.h"
#include "graph/address.h"
#include "metrics/roles/url_shape.h"
#include "metrics/taxonomy/sources.h"

#include <string.h>

/* A term that holds this share of the filed pages, such as "Blog", divides nothing. */
static const double NEARLY_ALL = 0.9;
static const double LEAST_COVERAGE = 0.5;
/* Where each page is filed under many terms, these are its neighbours and not its place. */
static const double MOST_HUBS_A_PAGE = 3;
enum { FEWEST_IN_A_HUB = 3, MOST_FAMILIES = 8 };

static SgRole role_of(const SgTaxonomyInput *input, uint32_t row) {
    uint32_t url = input->view->urls[row];
    return url < input->roles->page_count ? input->roles->pages[url].role : SG_ROLE_CONTENT;
}

/* Gives each row the largest of its terms, which in a trail is the widest. Terms with fewer than
 * `fewest` pages do not count. Returns a new array, by row. */
static const char **choose_terms(const SgTaxonomyInput *input, const GArray *filings,
                                 uint32_t fewest) {
    const SgFiling *all = (SgFiling *)filings->data;
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    uint32_t filed = 0;
    for (guint i = 0; i < filings->len; i++) {
        sg_count_up(sizes, all[i].term);
        filed += i == 0 || all[i].row != all[i - 1].row;
    }
    const char **terms = g_new0(const char *, (size_t)input->view->row_count + 1);
    for (guint i = 0; i < filings->len; i++) {
        uint32_t row = all[i].row, size = sg_count_of(sizes, all[i].term);
        if (size >= fewest && size < NEARLY_ALL * filed && size > sg_count_of(sizes, terms[row]) &&
            role_of(input, row) != SG_ROLE_HOME)
            terms[row] = all[i].term;
    }
    /* A hub belongs with its pages, unless it is filed under a wider term itself. */
    for (guint i = 0; i < filings->len; i++) {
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
    return count >= 2 && 2 * count <= covered && coverage >= LEAST_COVERAGE ? coverage : 0;
}

/* Takes over `filings`. Returns the new terms of the rows, or NULL if they divide nothing. */
static const char **try_source(const SgTaxonomyInput *input, GArray *filings, uint32_t fewest) {
    g_autofree const char **terms = choose_terms(input, filings, fewest);
    g_array_unref(filings);
    return coverage_of(input, terms) > 0 ? g_steal_pointer(&terms) : NULL;
}

static GArray *file_by_declarations(const SgTaxonomyInput *input) {
    GArray *filings = g_array_new(FALSE, FALSE, sizeof(SgFiling));
    for (uint32_t row = 0; input->roles->declared && row < input->view->row_count; row++) {
        char **trail =
            input->chosen[row] ? input->roles->declared[input->view->urls[row]].trail : NULL;
        for (char **name = trail; name && *name; name++) {
            SgFiling filing = {row, g_string_chunk_insert_const(input->names, *name), SG_NONE};
            if (name == trail || !g_str_equal(*name, name[-1]))
                g_array_append_val(filings, filing);
        }
    }
    return filings;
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

/* Takes over `filings`, and parts them by the folder that their hubs lie in. */
static GPtrArray *families_of(const SgSite *site, GArray *filings) {
    GPtrArray *families = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_folder = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < filings->len; i++) {
        const SgFiling *filing = &g_array_index(filings, SgFiling, i);
        SgUrlSpan stem = sg_url_stem(site->urls[filing->hub].url);
        g_autofree char *folder = g_strndup(stem.start, stem.length - sg_stem_name(stem).length);
        GArray *family = g_hash_table_lookup(by_folder, folder);
        if (!family) {
            g_ptr_array_add(families, family = g_array_new(FALSE, FALSE, sizeof(SgFiling)));
            g_hash_table_insert(by_folder, g_steal_pointer(&folder), family);
        }
        g_array_append_vals(family, filing, 1);
    }
    g_array_unref(filings);
    g_ptr_array_sort(families, largest_first);
    return families;
}

/* Where no known word tells topics from authors and keywords, the best family of hubs files most
 * pages, files each once, and keeps together the pages that link to each other. */
static const char **try_hubs(const SgTaxonomyInput *input) {
    g_autoptr(GPtrArray) families = families_of(input->view->site, sg_file_by_hubs(input));
    const char **best = NULL;
    double best_score = 0;
    for (guint i = 0; i < MIN(families->len, MOST_FAMILIES); i++) {
        const GArray *family = families->pdata[i];
        g_autofree const char **terms = choose_terms(input, family, FEWEST_IN_A_HUB);
        double coverage = coverage_of(input, terms);
        if (coverage == 0)
            continue;
        double hubs_a_page = family->len / (coverage * sg_count_chosen_pages(input));
        double score = coverage / MAX(hubs_a_page, 1) * (1 + modularity_of(input, terms));
        if (hubs_a_page <= MOST_HUBS_A_PAGE && score > best_score) {
            best_score = score;
            g_free((void *)best);
            best = g_steal_pointer(&terms);
        }
    }
    return best;
}

/* A wiki's namespaces hold what is no article, such as its help, so they go beside any taxonomy. */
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
        if (size >= FEWEST_IN_A_HUB && size < NEARLY_ALL * view->row_count)
            terms[row] = namespaces[row];
    }
}

const char **sg_taxonomy_of(const SgTaxonomyInput *input, GError **error) {
    const char **terms = try_source(input, sg_file_by_term_links(input, SG_BY_CATEGORY), 1);
    if (!terms)
        terms = try_source(input, file_by_declarations(input), 1);
    if (!terms && input->is_flat)
        terms = try_hubs(input);
    if (!terms && input->is_flat) {
        GArray *filings = sg_file_by_menu(input, error);
        if (!filings)
            return NULL;
        terms = try_source(input, filings, 2);
    }
    if (!terms && input->is_flat)
        terms = try_source(input, sg_file_by_term_links(input, SG_BY_TAG), FEWEST_IN_A_HUB);
    if (!terms)
        terms = g_new0(const char *, (size_t)input->view->row_count + 1);
    add_namespaces(input, terms);
    return terms;
}
