/* The pages with the highest PageRank. */
#include "viz/report/parts.h"
#include "viz/report/table.h"
#include "viz/wording.h"

enum { MAX_ROWS = 20 };

void sg_report_top_pages(SgFlow *flow, const SgReport *report, const SgScene *scene) {
    static const char *const names[] = {"url", "depth", "inlinks", "outlinks", "pagerank", NULL};
    g_autofree char *weight = report->weight ? sg_column_title(report->weight) : NULL;
    const SgReportColumn columns[] = {
        {"name", "Page", 122, .lines = 2},
        {"url", "URL", .show = SG_SHOW_URL, .lines = 2},
        {"depth", "Depth", .width = 26},
        {"inlinks", "Inlinks", .width = 36},
        {"outlinks", "Outlinks", .width = 36},
        {"pagerank", "PageRank", 42, .show = SG_SHOW_PERCENT},
        {"pagerank", "", 24, .show = SG_SHOW_BAR},
        sg_weight_column(weight),
        {0},
    };
    const SgTable *nodes = report->map->nodes;
    g_autofree size_t *order = sg_table_order(
        nodes, &(SgSortKey){sg_table_find(nodes, "pagerank"), .descending = true}, 1);
    size_t count = 0, skipped = 0;
    for (size_t rank = 0; rank < nodes->row_count && count < MAX_ROWS; rank++) {
        if (sg_scene_is_generated(scene, (uint32_t)order[rank]))
            skipped++;
        else
            order[count++] = order[rank];
    }
    g_autoptr(SgTable) table = sg_table_select(nodes, names, order, count, NULL);
    const SgColumn *weights = weight ? sg_table_at(report->page_weights, 0) : NULL;
    SgCell *cells = weights ? sg_table_add(table, "weight", weights->type) : NULL;
    for (size_t row = 0; weights && row < count; row++)
        cells[row] = weights->cells[order[row]];
    SgCell *titles = sg_table_add(table, "name", SG_TEXT);
    for (size_t row = 0; row < count; row++) {
        g_autofree char *name = sg_titles_name(scene->titles, order[row]);
        titles[row].text = sg_table_keep(table, name);
    }
    g_autoptr(GString) intro =
        g_string_new("The site's own links make these pages the most prominent, by PageRank. If "
                     "they are not the pages that matter most, the links need to change.");
    if (skipped > 0)
        g_string_append_printf(intro,
                               " The list leaves out %s of this rank, such as archives and tags.",
                               sg_counted((double)skipped, "generated page").text);
    sg_flow_table(flow, &(SgHeading){.title = "Top pages", .intro = intro->str}, table, columns,
                  count);
}
