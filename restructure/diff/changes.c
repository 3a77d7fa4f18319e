#include "restructure/diff/changes.h"

#include "restructure/diff/change_log.h"

static const char *const row_columns[] = {"change", "old_url", "new_url", "detail",
                                          "before", "after",   NULL};

static SgTable *new_rows(void) {
    SgTable *rows = sg_table_new(0);
    for (size_t i = 0; row_columns[i]; i++)
        sg_table_add(rows, row_columns[i], i < 4 ? SG_TEXT : SG_REAL);
    sg_table_add(rows, "kind", SG_INTEGER);
    return rows;
}

static SgTable *sorted_rows(const SgTable *rows) {
    const SgSortKey keys[] = {{.column = sg_table_find(rows, "kind")},
                              {.column = sg_table_find(rows, "old_url")},
                              {.column = sg_table_find(rows, "new_url")}};
    g_autofree size_t *order = sg_table_order(rows, keys, G_N_ELEMENTS(keys));
    return sg_table_select(rows, row_columns, order, rows->row_count, NULL);
}

static SgTable *summarise(const size_t *counts) {
    SgTable *summary = sg_table_new(0);
    sg_table_add(summary, "change", SG_TEXT);
    sg_table_add(summary, "count", SG_INTEGER);
    sg_table_add(summary, "meaning", SG_TEXT);
    for (SgChangeKind kind = 0; kind < SG_CHANGE_KIND_COUNT; kind++)
        if (counts[kind] > 0)
            sg_table_append(summary, (SgCell[]){{.text = sg_change_names[kind]},
                                                {.integer = (int64_t)counts[kind]},
                                                {.text = sg_change_meanings[kind]}});
    return summary;
}

SgChanges *sg_changes_new(const SgPairing *pairing, GError **error) {
    g_autoptr(SgChanges) changes = g_new0(SgChanges, 1);
    SgTable *rows = changes->found = new_rows();
    SgChangeLog log = {pairing, rows};
    sg_log_page_changes(&log);
    if (!sg_log_link_changes(&log, error) || !sg_log_url_changes(&log, error))
        return NULL;
    const SgCell *kinds = sg_table_cells(rows, "kind");
    for (size_t row = 0; row < rows->row_count; row++)
        changes->counts[kinds[row].integer]++;
    changes->rows = sorted_rows(rows);
    changes->summary = summarise(changes->counts);
    return g_steal_pointer(&changes);
}

void sg_changes_free(SgChanges *changes) {
    if (!changes)
        return;
    sg_table_free(changes->rows);
    sg_table_free(changes->summary);
    sg_table_free(changes->found);
    g_free(changes);
}
