#include "graph/responses.h"
#include "metrics/taxonomy/sources.h"
#include "page/menu.h"

enum { MAX_SKIPPED = 500 }; /* Links between one entry of a list and the next. */

static void read_menu(uint32_t url G_GNUC_UNUSED, const SgHtmlSource *source, SgHtmlParser *parser,
                      unsigned worker G_GNUC_UNUSED, void *data) {
    *(GArray **)data = sg_menu_read(parser, source);
}

/* The start page's next link from `from` on that has this text, or SIZE_MAX. Its links come first.
 */
static size_t find_link(const SgSite *site, size_t from, const char *anchor) {
    const SgLinks *links = site->links;
    for (size_t i = from; i < MIN(links->count, from + MAX_SKIPPED); i++)
        if (links->items[i].source == site->start &&
            g_str_equal(links->texts[links->items[i].anchor], anchor))
            return i;
    return SIZE_MAX;
}

GArray *sg_terms_from_menu(const SgTaxonomyInput *input, GError **error) {
    const SgView *view = input->view;
    SgSite *site = view->site;
    g_autoptr(GArray) menu = NULL;
    if (site->start != SG_NONE &&
        !sg_site_visit_sources(site, &site->start, 1, 1, read_menu, (void *)&menu, error))
        return NULL;
    GArray *assignments = g_array_new(FALSE, FALSE, sizeof(SgTermAssignment));
    g_autofree bool *is_assigned = g_new0(bool, (size_t)view->row_count + 1);
    for (size_t i = 0, next = 0; menu && i < menu->len; i++) {
        const SgMenuLink *entry = &g_array_index(menu, SgMenuLink, i);
        size_t link = *entry->heading ? find_link(site, next, entry->anchor) : SIZE_MAX;
        if (link == SIZE_MAX)
            continue;
        next = link + 1;
        uint32_t page = sg_url_landing(site->urls, site->links->items[link].target);
        uint32_t row = page == SG_NONE ? SG_NONE : view->rows[page];
        if (row == SG_NONE || !input->chosen[row] || is_assigned[row])
            continue;
        is_assigned[row] = true;
        SgTermAssignment assignment = {
            row, g_string_chunk_insert_const(input->names, entry->heading), SG_NONE};
        g_array_append_val(assignments, assignment);
    }
    return assignments;
}
