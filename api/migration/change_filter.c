#include "api/migration/change_filter.h"

#include "base/error.h"

#include <string.h>

static bool keeps(const SgUrlFilter *filter, const char *url) {
    return url && !sg_url_filter_refusal(filter, url);
}

static int kind_at(const SgTable *table, size_t row) {
    return sg_choose("change", sg_table_cells(table, "change")[row].text, sg_change_names, NULL);
}

/* Moves the cells of row `from` up to row `to`. */
static void move_row(SgTable *table, size_t from, size_t to) {
    for (size_t i = 0; i < table->columns->len; i++)
        sg_table_at(table, i)->cells[to] = sg_table_at(table, i)->cells[from];
}

void sg_filter_changes(SgChanges *changes, const SgUrlFilter *filter) {
    if (!filter)
        return;
    SgTable *rows = changes->rows, *summary = changes->summary;
    const SgCell *old_urls = sg_table_cells(rows, "old_url");
    const SgCell *new_urls = sg_table_cells(rows, "new_url");
    memset(changes->counts, 0, sizeof changes->counts);
    size_t kept = 0;
    for (size_t row = 0; row < rows->row_count; row++) {
        if (keeps(filter, old_urls[row].text) || keeps(filter, new_urls[row].text)) {
            changes->counts[kind_at(rows, row)]++;
            move_row(rows, row, kept++);
        }
    }
    rows->row_count = kept;

    kept = 0;
    for (size_t row = 0; row < summary->row_count; row++) {
        size_t count = changes->counts[kind_at(summary, row)];
        sg_table_find(summary, "count")->cells[row].integer = (int64_t)count;
        if (count > 0)
            move_row(summary, row, kept++);
    }
    summary->row_count = kept;
}
