#include "viz/report/table.h"

#include "graph/address.h"
#include "viz/shapes.h"
#include "viz/wording.h"

static const double cell_size = 8.5;
static const double padding = 2.8;
static const double gutter = 9;

typedef struct {
    const SgReportColumn *spec;
    const SgColumn *values;
    double x, width;
    double largest;
    SgAlign align;
} Column;

typedef struct {
    SgFlow *flow;
    Column *columns;
    size_t count;
    size_t shown; /* How many rows. */
    size_t left_out;
    SgTypeset *texts; /* By row and column. */
} TableLayout;

static void table_layout_clear(TableLayout *layout) {
    for (size_t i = 0; i < layout->shown * layout->count; i++)
        sg_typeset_clear(&layout->texts[i]);
    g_free(layout->texts);
    g_free(layout->columns);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TableLayout, table_layout_clear)

static TableLayout lay_out_columns(SgFlow *flow, const SgTable *table,
                                   const SgReportColumn *specs) {
    TableLayout layout = {.flow = flow};
    double spare = flow->area.width + gutter;
    double flexible_columns = 0;
    for (; specs[layout.count].name; layout.count++) {
        spare -= specs[layout.count].width + gutter;
        flexible_columns += specs[layout.count].width == 0;
    }
    layout.columns = g_new0(Column, layout.count);
    double x = flow->area.x;
    for (size_t i = 0; i < layout.count; i++) {
        Column *column = &layout.columns[i];
        *column = (Column){.spec = &specs[i],
                           .values = sg_table_find(table, specs[i].name),
                           .x = x,
                           .width = specs[i].width > 0 ? specs[i].width : spare / flexible_columns};
        if (column->values->type != SG_TEXT || specs[i].show == SG_SHOW_FIGURE)
            column->align = SG_RIGHT;
        for (size_t row = 0; row < table->row_count; row++)
            column->largest = fmax(column->largest, sg_column_number(column->values, row));
        x += column->width + gutter;
    }
    return layout;
}

static double anchor_of(const Column *column) {
    return column->x + (column->align == SG_RIGHT ? column->width : 0);
}

static double headings_height(const TableLayout *layout) {
    return layout->columns[0].spec->heading ? sg_line_height(SG_SMALL_SIZE) + 2 * padding : 0;
}

static void draw_headings(const TableLayout *layout) {
    SgFlow *flow = layout->flow;
    if (!layout->columns[0].spec->heading) {
        sg_draw_rule(flow->canvas, flow->area.x, flow->y, flow->area.width, SG_COLOR_RULE);
        return;
    }
    SgBox box = sg_flow_allocate(flow, headings_height(layout));
    for (const Column *column = layout->columns; column < layout->columns + layout->count; column++)
        sg_draw_text(flow->canvas, column->spec->heading, anchor_of(column), box.y + padding,
                     (SgTextStyle){SG_SMALL_SIZE, SG_COLOR_MUTED, true, column->align,
                                   .width = column->width + gutter / 2});
    sg_draw_rule(flow->canvas, box.x, box.y + box.height, box.width, SG_COLOR_MUTED);
}

static char *cell_text(const SgFlow *flow, const Column *column, size_t row) {
    SgCellFormat show = column->spec->show;
    double number = sg_column_number(column->values, row);
    if (show == SG_SHOW_BAR || show == SG_SHOW_SWATCH)
        return NULL;
    if (column->values->type == SG_TEXT) {
        const char *text = column->values->cells[row].text;
        if (!text || show == SG_SHOW_PLAIN || show == SG_SHOW_FIGURE)
            return g_strdup(text);
        g_autofree char *decoded =
            show == SG_SHOW_URL ? sg_short_url(flow->site, text) : sg_with_decoded_urls(text);
        return sg_with_home_page_named(decoded);
    }
    if (show == SG_SHOW_PERCENT)
        return g_strdup(sg_percent(number).text);
    return g_strdup((column->values->type == SG_REAL ? sg_decimal : sg_whole)(number).text);
}

static SgTypeset typeset_cell(const SgFlow *flow, const Column *column, size_t row) {
    const SgReportColumn *spec = column->spec;
    bool is_url = spec->show == SG_SHOW_URL;
    bool is_link = is_url && sg_is_web_address(column->values->cells[row].text);
    g_autofree char *text = cell_text(flow, column, row);
    return sg_typeset(flow->canvas, text,
                      (SgTextStyle){cell_size, is_link ? SG_COLOR_ACCENT : SG_COLOR_TEXT, false,
                                    column->align, column->width, spec->lines, .is_path = is_url,
                                    .has_breaks = spec->show == SG_SHOW_LINES});
}

static TableLayout lay_out(SgFlow *flow, const SgTable *table, const SgReportColumn *specs,
                           size_t max_rows) {
    TableLayout layout = lay_out_columns(flow, table, specs);
    /* "… and 1 more" would take the room of the last row. */
    layout.shown = table->row_count <= max_rows + 1 ? table->row_count : max_rows;
    layout.left_out = table->row_count - layout.shown;
    layout.texts = g_new(SgTypeset, layout.shown * layout.count);
    for (size_t row = 0; row < layout.shown; row++)
        for (size_t i = 0; i < layout.count; i++)
            layout.texts[row * layout.count + i] = typeset_cell(flow, &layout.columns[i], row);
    return layout;
}

/* The last row stays with the line that says how many are left out. */
static double height_after(const TableLayout *layout, size_t row) {
    return row + 1 == layout->shown && layout->left_out > 0
               ? padding + sg_line_height(SG_SMALL_SIZE)
               : 0;
}

static double row_height(const TableLayout *layout, size_t row) {
    double height = 0;
    for (size_t i = 0; i < layout->count; i++)
        height = MAX(height, layout->texts[row * layout->count + i].height);
    return height + 2 * padding;
}

/* What stays with the table's heading: all of a short table, and the first rows of a long one. */
static double opening_height(const TableLayout *layout) {
    double height = headings_height(layout);
    for (size_t row = 0; row < layout->shown && height < SG_TABLE_START_HEIGHT; row++)
        height += row_height(layout, row) + height_after(layout, row);
    return height;
}

static void draw_cell(SgCanvas *canvas, const Column *column, const SgTypeset *set, size_t row,
                      double y) {
    SgCell cell = column->values->cells[row];
    double middle = y + sg_line_height(cell_size) / 2;
    double share = sg_column_number(column->values, row) / column->largest;
    SgBox text = sg_draw_typeset(canvas, set, anchor_of(column), y);
    if (column->spec->show == SG_SHOW_URL)
        sg_canvas_link(canvas, text, cell.text);
    else if (column->spec->show == SG_SHOW_SWATCH)
        sg_fill_disc(canvas, (SgDisc){column->x + column->width / 2, middle, 3.5},
                     (SgColor)cell.integer);
    else if (column->spec->show == SG_SHOW_BAR && share > 0)
        sg_fill_box(canvas, (SgBox){column->x, middle - 3, MAX(share * column->width, 0.5), 6},
                    sg_color_mix(SG_COLOR_ACCENT, SG_COLOR_WHITE, 0.35));
}

static void draw_row(const TableLayout *layout, size_t row) {
    SgFlow *flow = layout->flow;
    double height = row_height(layout, row);
    if (sg_flow_ensure_space(flow, height + height_after(layout, row)))
        draw_headings(layout);
    SgBox box = sg_flow_allocate(flow, height);
    for (size_t i = 0; i < layout->count; i++)
        draw_cell(flow->canvas, &layout->columns[i], &layout->texts[row * layout->count + i], row,
                  box.y + padding);
    sg_draw_rule(flow->canvas, box.x, box.y + height, box.width, SG_COLOR_RULE);
}

SgReportColumn sg_weight_column(const char *heading) {
    return (SgReportColumn){heading ? "weight" : NULL, heading, .width = 50};
}

SgTable *sg_rows_where(const SgTable *table, const char *column, const char *value) {
    const SgCell *cells = sg_table_cells(table, column);
    g_autofree size_t *rows = g_new(size_t, table->row_count + 1);
    size_t count = 0;
    for (size_t row = 0; row < table->row_count; row++)
        if (g_strcmp0(cells[row].text, value) == 0)
            rows[count++] = row;
    return sg_table_select(table, NULL, rows, count, NULL);
}

static void draw_table(const TableLayout *layout) {
    SgFlow *flow = layout->flow;
    draw_headings(layout);
    for (size_t row = 0; row < layout->shown; row++)
        draw_row(layout, row);
    flow->y += padding;
    if (layout->left_out > 0) {
        g_autofree char *rest =
            g_strdup_printf("… and %s more", sg_whole((double)layout->left_out).text);
        sg_flow_text(flow, rest, (SgTextStyle){.size = SG_SMALL_SIZE, .color = SG_COLOR_MUTED});
    }
}

void sg_flow_table(SgFlow *flow, const SgHeading *heading, const SgTable *table,
                   const SgReportColumn *columns, size_t max_rows) {
    g_auto(TableLayout) layout = lay_out(flow, table, columns, max_rows);
    double opening = opening_height(&layout);
    if (!heading)
        sg_flow_ensure_space(flow, opening);
    else if (heading->count_text)
        sg_flow_subheading(flow, heading, opening);
    else
        sg_flow_heading(flow, heading->title, heading->intro, opening);
    draw_table(&layout);
}
