#include "viz/report/listing.h"

#include "graph/address.h"
#include "viz/shapes.h"
#include "viz/wording.h"

static const double cell_size = 8.5;
static const double padding = 2.8;
static const double gutter = 9;

typedef struct {
    const SgListingColumn *look;
    const SgColumn *values;
    double x, width;
    double largest;
    SgAlign align;
    SgTypeset text; /* Of the row in hand. */
} Column;

typedef struct {
    SgFlow *flow;
    Column *columns;
    size_t count;
} Listing;

static Listing lay_out(SgFlow *flow, const SgTable *table, const SgListingColumn *looks) {
    Listing listing = {.flow = flow};
    double spare = flow->area.width + gutter;
    double sharers = 0;
    for (; looks[listing.count].name; listing.count++) {
        spare -= looks[listing.count].width + gutter;
        sharers += looks[listing.count].width == 0;
    }
    listing.columns = g_new0(Column, listing.count);
    double x = flow->area.x;
    for (size_t i = 0; i < listing.count; i++) {
        Column *column = &listing.columns[i];
        *column = (Column){.look = &looks[i],
                           .values = sg_table_find(table, looks[i].name),
                           .x = x,
                           .width = looks[i].width > 0 ? looks[i].width : spare / sharers};
        if (column->values->type != SG_TEXT || looks[i].show == SG_SHOW_FIGURE)
            column->align = SG_RIGHT;
        for (size_t row = 0; row < table->row_count; row++)
            column->largest = fmax(column->largest, sg_column_number(column->values, row));
        x += column->width + gutter;
    }
    return listing;
}

static double anchor_of(const Column *column) {
    return column->x + (column->align == SG_RIGHT ? column->width : 0);
}

static void draw_headings(const Listing *listing) {
    SgFlow *flow = listing->flow;
    if (!listing->columns[0].look->heading) {
        sg_draw_rule(flow->canvas, flow->area.x, flow->y, flow->area.width, SG_RULE);
        return;
    }
    SgBox box = sg_flow_take(flow, sg_line_height(SG_SMALL_SIZE) + 2 * padding);
    for (const Column *column = listing->columns; column < listing->columns + listing->count;
         column++)
        sg_draw_text(flow->canvas, column->look->heading, anchor_of(column), box.y + padding,
                     (SgTextStyle){SG_SMALL_SIZE, SG_INK_SOFT, true, column->align,
                                   .width = column->width + gutter / 2});
    sg_draw_rule(flow->canvas, box.x, box.y + box.height, box.width, SG_INK_SOFT);
}

static char *cell_text(const SgFlow *flow, const Column *column, size_t row) {
    SgShow show = column->look->show;
    double number = sg_column_number(column->values, row);
    if (show == SG_SHOW_BAR || show == SG_SHOW_SWATCH)
        return NULL;
    if (column->values->type == SG_TEXT) {
        const char *text = column->values->cells[row].text;
        if (text && show == SG_SHOW_DETAIL)
            return sg_with_decoded_urls(text);
        return text && show == SG_SHOW_URL ? sg_short_url(flow->site, text) : g_strdup(text);
    }
    if (show == SG_SHOW_PERCENT)
        return g_strdup(sg_percent(number).text);
    return g_strdup((column->values->type == SG_REAL ? sg_decimal : sg_whole)(number).text);
}

static SgTypeset set_cell(const SgFlow *flow, const Column *column, size_t row) {
    const SgListingColumn *look = column->look;
    bool is_url = look->show == SG_SHOW_URL;
    bool is_link = is_url && sg_is_web_address(column->values->cells[row].text);
    g_autofree char *text = cell_text(flow, column, row);
    return sg_typeset(flow->canvas, text,
                      (SgTextStyle){cell_size, is_link ? SG_ACCENT : SG_INK, false, column->align,
                                    column->width, look->lines, .is_path = is_url});
}

static void draw_cell(SgCanvas *canvas, const Column *column, size_t row, double y) {
    SgCell cell = column->values->cells[row];
    double middle = y + sg_line_height(cell_size) / 2;
    double share = sg_column_number(column->values, row) / column->largest;
    SgBox text = sg_draw_typeset(canvas, &column->text, anchor_of(column), y);
    if (column->look->show == SG_SHOW_URL)
        sg_canvas_link(canvas, text, cell.text);
    else if (column->look->show == SG_SHOW_SWATCH)
        sg_fill_disc(canvas, (SgDisc){column->x + column->width / 2, middle, 3.5},
                     (SgColor)cell.integer);
    else if (column->look->show == SG_SHOW_BAR && share > 0)
        sg_fill_box(canvas, (SgBox){column->x, middle - 3, MAX(share * column->width, 0.5), 6},
                    sg_color_mix(SG_ACCENT, SG_PAPER_WHITE, 0.35));
}

static void draw_row(const Listing *listing, size_t row) {
    SgFlow *flow = listing->flow;
    double height = 0;
    for (size_t i = 0; i < listing->count; i++) {
        listing->columns[i].text = set_cell(flow, &listing->columns[i], row);
        height = MAX(height, listing->columns[i].text.height + 2 * padding);
    }
    if (sg_flow_need(flow, height))
        draw_headings(listing);
    SgBox box = sg_flow_take(flow, height);
    for (size_t i = 0; i < listing->count; i++) {
        draw_cell(flow->canvas, &listing->columns[i], row, box.y + padding);
        sg_typeset_clear(&listing->columns[i].text);
    }
    sg_draw_rule(flow->canvas, box.x, box.y + height, box.width, SG_RULE);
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

void sg_flow_listing(SgFlow *flow, const SgTable *table, const SgListingColumn *columns,
                     size_t most_rows) {
    Listing listing = lay_out(flow, table, columns);
    sg_flow_need(flow, SG_LISTING_START / 2.0);
    if (table->row_count == most_rows + 1)
        most_rows++; /* "… and 1 more" would take the same room. */
    draw_headings(&listing);
    for (size_t row = 0; row < MIN(table->row_count, most_rows); row++)
        draw_row(&listing, row);
    flow->y += padding;
    if (table->row_count > most_rows) {
        g_autofree char *rest =
            g_strdup_printf("… and %s more", sg_whole((double)(table->row_count - most_rows)).text);
        sg_flow_text(flow, rest, (SgTextStyle){.size = SG_SMALL_SIZE, .color = SG_INK_SOFT});
    }
    g_free(listing.columns);
}
