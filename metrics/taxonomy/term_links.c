/* A page links to its category, but a sidebar links every page to every category. So a page gets a
 * term when it has more links to it than nearly all pages have. */
#include "graph/address.h"
#include "metrics/roles/url_shape.h"
#include "metrics/taxonomy/sources.h"

#include <string.h>

static const double NEARLY_ALL = 0.9;
enum { MAX_MENUS = 4 }; /* That show the same link on one page. */

typedef struct {
    uint32_t pages_with[MAX_MENUS]; /* The pages with more than 0, 1, ... links to it. */
    uint32_t last_source;           /* Plus one. */
    uint32_t links_from_last;
    uint32_t name; /* The anchor text that names it, or 0. */
    uint32_t last_tried;
    const char *kept_name;
} Term;

typedef struct {
    const SgTaxonomyInput *input;
    const bool *is_term; /* By URL. */
    Term *terms;         /* Likewise. */
} Terms;

/* The term that a link from a chosen page leads to, with the link counted; or NULL. */
static Term *count_link(const Terms *all, const SgLink *link) {
    const SgView *view = all->input->view;
    uint32_t row = view->rows[link->source];
    if (row == SG_NONE || !all->input->chosen[row])
        return NULL;
    uint32_t target = sg_url_landing(view->site->urls, link->target);
    if (target == SG_NONE || target == link->source || !all->is_term[target])
        return NULL;
    Term *term = &all->terms[target];
    term->links_from_last = term->last_source == link->source + 1 ? term->links_from_last + 1 : 1;
    term->last_source = link->source + 1;
    return term;
}

/* "Hiking" names the page "Hiking Archives", and "More" or "Hiking (42)" does not. */
static void try_name(const SgSite *site, Term *term, const char *title, uint32_t anchor) {
    if (term->name || anchor == term->last_tried)
        return;
    term->last_tried = anchor;
    if (!*title || strstr(title, site->links->texts[anchor]))
        term->name = anchor;
}

static void count_term_links(const Terms *all) {
    const SgSite *site = all->input->view->site;
    for (size_t i = 0; i < site->links->count; i++) {
        Term *term = count_link(all, &site->links->items[i]);
        if (!term)
            continue;
        if (term->links_from_last <= MAX_MENUS)
            term->pages_with[term->links_from_last - 1]++;
        try_name(site, term, site->urls[term - all->terms].title, site->links->items[i].anchor);
    }
    for (uint32_t url = 0; url < site->url_count; url++)
        all->terms[url].last_source = 0;
}

static uint32_t links_in_menus(const Term *term, uint32_t chosen_count) {
    uint32_t count = 0;
    while (count < MAX_MENUS && term->pages_with[count] + 1 >= NEARLY_ALL * chosen_count)
        count++;
    return count;
}

/* An imported graph may have no anchor texts. */
static const char *name_of(const Terms *all, Term *term) {
    const SgSite *site = all->input->view->site;
    if (!term->kept_name) {
        g_autofree char *path =
            sg_decoded_url(sg_address_of(site->urls[term - all->terms].url).path);
        term->kept_name = g_string_chunk_insert_const(
            all->input->names, term->name ? site->links->texts[term->name] : path);
    }
    return term->kept_name;
}

/* Whether the page at `hub`, or a later page of it, links to `row`. */
static bool is_listed(const SgTaxonomyInput *input, uint32_t row, uint32_t hub) {
    const SgView *view = input->view;
    if (row >= view->graph->node_count)
        return true; /* Nothing lists an orphan. */
    const SgGraph *reversed = sg_graph_reversed(view->graph);
    if (input->roles->pages[hub].role != SG_ROLE_LISTING)
        return sg_graph_find_edge(reversed, row, view->rows[hub]) != SG_NONE;
    for (uint32_t edge = reversed->first[row]; edge < reversed->first[row + 1]; edge++)
        if (sg_first_page(input->roles, view->urls[reversed->target[edge]]) == hub)
            return true;
    return false;
}

/* With `needs_title_and_backlink`, the anchor text must be in the term's title, and the term must
 * link back. */
static GArray *assign_terms(const SgTaxonomyInput *input, const bool *is_term,
                            bool needs_title_and_backlink) {
    const SgView *view = input->view;
    const SgSite *site = view->site;
    GArray *assignments = g_array_new(FALSE, FALSE, sizeof(SgTermAssignment));
    if (!memchr(is_term, true, site->url_count))
        return assignments;
    g_autofree Term *terms = g_new0(Term, (size_t)site->url_count + 1);
    const Terms all = {input, is_term, terms};
    count_term_links(&all);
    uint32_t chosen_count = sg_count_chosen_pages(input);
    for (size_t i = 0; i < site->links->count; i++) {
        Term *term = count_link(&all, &site->links->items[i]);
        if (!term || term->links_from_last != links_in_menus(term, chosen_count) + 1)
            continue;
        uint32_t row = view->rows[site->links->items[i].source], hub = (uint32_t)(term - terms);
        /* The terms on a listing are those of its entries. */
        bool is_listing = sg_lists_pages(input->roles, site->links->items[i].source);
        if (needs_title_and_backlink ? term->name && is_listed(input, row, hub) : !is_listing)
            g_array_append_vals(assignments, &(SgTermAssignment){row, name_of(&all, term), hub}, 1);
    }
    return assignments;
}

GArray *sg_terms_from_links(const SgTaxonomyInput *input, SgListingKind kind) {
    const SgSite *site = input->view->site;
    g_autofree bool *is_term = g_new0(bool, (size_t)site->url_count + 1);
    SgUrlShape shape = kind == SG_BY_CATEGORY ? SG_SHAPE_CATEGORY : SG_SHAPE_TAG;
    /* A term needs no page: robots.txt may block it, and on a wiki nobody may have written it. */
    for (uint32_t url = 0; url < site->url_count; url++)
        is_term[url] = url < input->roles->page_count
                           ? input->roles->pages[url].listed_by == kind
                           : site->urls[url].kind != SG_URL_EXTERNAL &&
                                 sg_url_shape(site->urls[url].url) == shape;
    return assign_terms(input, is_term, false);
}

GArray *sg_terms_from_hubs(const SgTaxonomyInput *input) {
    const SgView *view = input->view;
    g_autofree bool *is_term = g_new0(bool, (size_t)view->site->url_count + 1);
    for (uint32_t page = 0; page < input->roles->page_count; page++) {
        const SgPageRole *role = &input->roles->pages[page];
        is_term[page] = view->rows[page] != SG_NONE && *view->site->urls[page].title &&
                        !sg_is_generated(role) && role->role != SG_ROLE_HOME;
    }
    return assign_terms(input, is_term, true);
}
