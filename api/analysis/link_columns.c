#include "api/analysis/link_columns.h"

#include "base/error.h"
#include "page/page.h"
#include "page/regions.h"

static const char *const default_columns[] = {"source", "target",   "anchor",   "kind",
                                              "status", "nofollow", "template", NULL};

/* The row that a link leads to, or SG_NONE. */
static uint32_t target_row(const SgView *view, const SgLink *link) {
    uint32_t landing = sg_url_landing(view->site->urls, link->target);
    bool is_direct = view->rows[link->target] != SG_NONE || landing == SG_NONE;
    return view->rows[is_direct ? link->target : landing];
}

static SgCell name_of(const SgView *view, uint32_t row, uint32_t url) {
    return (SgCell){.text = view->groups ? view->groups[row] : view->site->urls[url].url};
}

static SgCell source_of(const SgAnalysis *analysis, const SgLink *link) {
    return name_of(analysis->view, analysis->view->rows[link->source], link->source);
}

static SgCell target_of(const SgAnalysis *analysis, const SgLink *link) {
    const SgView *view = analysis->view;
    return name_of(view, view->groups ? target_row(view, link) : SG_NONE, link->target);
}

static SgCell anchor_of(const SgAnalysis *analysis, const SgLink *link) {
    return (SgCell){.text = analysis->site->links->texts[link->anchor]};
}

static SgCell fragment_of(const SgAnalysis *analysis, const SgLink *link) {
    return (SgCell){.text = link->fragment ? analysis->site->links->texts[link->fragment] : NULL};
}

static SgCell kind_of(const SgAnalysis *analysis, const SgLink *link) {
    return (SgCell){.text = sg_url_kind_names[analysis->site->urls[link->target].kind]};
}

static SgCell status_of(const SgAnalysis *analysis, const SgLink *link) {
    uint16_t status = analysis->site->urls[link->target].status;
    return (SgCell){.integer = status ? status : SG_NULL_INTEGER};
}

static SgCell reason_of(const SgAnalysis *analysis, const SgLink *link) {
    const SgUrlRecord *target = &analysis->site->urls[link->target];
    /* For a page, `reason` explains its relevance, which does not concern the link. */
    return (SgCell){.text = *target->reason && target->kind != SG_URL_PAGE ? target->reason : NULL};
}

static SgCell destination_of(const SgAnalysis *analysis, const SgLink *link) {
    uint32_t landing = sg_url_landing(analysis->site->urls, link->target);
    return (SgCell){.text = landing == SG_NONE ? NULL : analysis->site->urls[landing].url};
}

static SgCell nofollow_of(const SgAnalysis *analysis, const SgLink *link) {
    (void)analysis;
    return (SgCell){.integer = (link->flags & SG_LINK_NOFOLLOW) != 0};
}

static SgCell by_script_of(const SgAnalysis *analysis, const SgLink *link) {
    (void)analysis;
    return (SgCell){.integer = link->by_script != 0};
}

static SgCell element_of(const SgAnalysis *analysis, const SgLink *link) {
    (void)analysis;
    const char *not_a_frame = link->flags & SG_LINK_REFRESH ? "refresh" : "link";
    return (SgCell){.text = link->flags & SG_LINK_FRAME ? "frame" : not_a_frame};
}

static SgCell region_of(const SgAnalysis *analysis, const SgLink *link) {
    (void)analysis;
    static const SgTag outermost_first[] = {SG_TAG_FOOTER, SG_TAG_HEADER, SG_TAG_ASIDE, SG_TAG_NAV};
    for (size_t i = 0; i < G_N_ELEMENTS(outermost_first); i++)
        if (link->flags & sg_region_of_tag(outermost_first[i]))
            return (SgCell){.text = sg_tags[outermost_first[i]].name.text};
    return (SgCell){.text = NULL};
}

static SgCell template_of(const SgAnalysis *analysis, const SgLink *link) {
    return (SgCell){.integer = analysis->template_links[link - analysis->site->links->items]};
}

static const struct {
    const char *name;
    SgType type;
    SgCell (*cell)(const SgAnalysis *analysis, const SgLink *link);
} columns[] = {
    {"source", SG_TEXT, source_of},
    {"target", SG_TEXT, target_of},
    {"anchor", SG_TEXT, anchor_of},
    {"fragment", SG_TEXT, fragment_of},
    {"kind", SG_TEXT, kind_of},
    {"status", SG_INTEGER, status_of},
    {"reason", SG_TEXT, reason_of},
    {"destination", SG_TEXT, destination_of},
    {"nofollow", SG_BOOLEAN, nofollow_of},
    {"element", SG_TEXT, element_of},
    {"region", SG_TEXT, region_of},
    {"template", SG_BOOLEAN, template_of},
    {"by_script", SG_BOOLEAN, by_script_of},
};

/* A filtered view shows the links among its rows, and their links to URLs that are not pages.
 * A grouped one shows the links between its groups. */
static bool is_shown(const SgAnalysis *analysis, const SgLink *link) {
    const SgView *view = analysis->view;
    uint32_t source = view->rows[link->source];
    if (source == SG_NONE)
        return false;
    if (view->groups)
        return target_row(view, link) != SG_NONE && target_row(view, link) != source;
    return !view->is_cut || target_row(view, link) != SG_NONE ||
           sg_url_landing(view->site->urls, link->target) >= sg_site_page_count(view->site);
}

static GArray *shown_links(const SgAnalysis *analysis) {
    const SgLinks *links = analysis->site->links;
    const bool *left_out = sg_analysis_ignored_links(analysis);
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < links->count; i++)
        if (!(left_out && left_out[i]) && is_shown(analysis, &links->items[i]))
            g_array_append_val(numbers, i);
    return numbers;
}

/* A new array of the places in `columns` of the NULL-terminated names. Loads what they need. */
static GArray *choose_columns(SgAnalysis *analysis, const char *const *names, GError **error) {
    const char *known[G_N_ELEMENTS(columns) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        known[i] = columns[i].name;
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(int));
    for (const char *const *name = names; *name; name++) {
        int index = sg_choose("column", *name, known, error);
        if (index < 0)
            return NULL;
        g_array_append_val(chosen, index);
    }
    bool is_loaded =
        sg_site_urls(analysis->site, error) && sg_site_links(analysis->site, error) &&
        (!g_strv_contains(names, "template") || sg_analysis_template_links(analysis, error));
    return is_loaded ? g_steal_pointer(&chosen) : NULL;
}

struct SgLinkRows {
    const SgAnalysis *analysis;
    GArray *columns; /* From choose_columns. */
    GArray *links;   /* The number of each row's link. */
};

void sg_link_rows_free(SgLinkRows *rows) {
    if (!rows)
        return;
    g_array_unref(rows->columns);
    g_array_unref(rows->links);
    g_free(rows);
}

static SgTable *make_part(const void *data, size_t first, size_t count) {
    const SgLinkRows *rows = data;
    const SgLink *links = rows->analysis->site->links->items;
    SgTable *table = sg_table_new(count);
    for (guint i = 0; i < rows->columns->len; i++) {
        int index = g_array_index(rows->columns, int, i);
        SgCell *cells = sg_table_add(table, columns[index].name, columns[index].type);
        for (size_t row = 0; row < count; row++)
            cells[row] = columns[index].cell(
                rows->analysis, &links[g_array_index(rows->links, uint32_t, first + row)]);
    }
    return table;
}

/* Only the columns that are sorted by get cells for all links. */
static bool sort_links(SgAnalysis *analysis, GArray *links, const SgTableOptions *options,
                       GError **error) {
    g_auto(GStrv) names = sg_table_sort_columns(options);
    g_autoptr(GArray) chosen = choose_columns(analysis, (const char *const *)names, error);
    g_autoptr(SgTable) keys =
        chosen ? make_part(&(SgLinkRows){analysis, chosen, links}, 0, links->len) : NULL;
    g_autofree size_t *order = keys ? sg_table_sorted_rows(keys, options, error) : NULL;
    if (!order)
        return false;
    g_autofree uint32_t *unsorted = g_memdup2(links->data, sizeof *unsorted * links->len);
    for (guint row = 0; row < links->len; row++)
        g_array_index(links, uint32_t, row) = unsorted[order[row]];
    return true;
}

SgLinkRows *sg_link_rows_new(SgAnalysis *analysis, const SgTableOptions *options, GError **error) {
    GArray *chosen =
        choose_columns(analysis, sg_table_shown_columns(options, default_columns), error);
    if (!chosen)
        return NULL;
    g_autoptr(SgLinkRows) rows = g_new(SgLinkRows, 1);
    *rows = (SgLinkRows){analysis, chosen, shown_links(analysis)};
    if (options->sort && !sort_links(analysis, rows->links, options, error))
        return NULL;
    g_array_set_size(rows->links, MIN(rows->links->len, options->limit));
    return g_steal_pointer(&rows);
}

SgTableSource sg_link_rows_source(const SgLinkRows *rows) {
    enum { ROWS_PER_PART = 4096 };
    return (SgTableSource){rows->links->len, ROWS_PER_PART, make_part, rows};
}

SgTable *sg_link_table(SgAnalysis *analysis, const SgTableOptions *options, GError **error) {
    g_autoptr(SgLinkRows) rows = sg_link_rows_new(analysis, options, error);
    return rows ? make_part(rows, 0, rows->links->len) : NULL;
}
