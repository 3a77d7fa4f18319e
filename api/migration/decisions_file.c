#include "api/migration/decisions_file.h"

#include "base/error.h"
#include "base/output.h"
#include "export/csv_field.h"
#include "graph/readers/rows.h"

#include <string.h>

enum { OLD_URL, DECISION, TARGET, NEW_URL, COLUMN_COUNT };

static const char *const column_names[] = {"old_url", "decision", "target", "new_url", NULL};

typedef struct {
    GPtrArray *cells;
    size_t line;
} Row;

/* The file with all its cells, so that the user's own columns and comments outlast a rewrite. */
typedef struct {
    GArray *rows;
    guint first_row;              /* After the header, and any title above it. */
    size_t columns[COLUMN_COUNT]; /* SIZE_MAX for one that it lacks. */
} Sheet;

static void row_clear(void *row) {
    g_ptr_array_unref(((Row *)row)->cells);
}

static void sheet_clear(Sheet *sheet) {
    g_array_unref(sheet->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

static Sheet empty_sheet(void) {
    Sheet sheet = {g_array_new(FALSE, FALSE, sizeof(Row)), .columns = {0, 1, 2, SIZE_MAX}};
    g_array_set_clear_func(sheet.rows, row_clear);
    return sheet;
}

/* "Old URL" is old_url too. */
static size_t find_column(const SgRows *rows, const char *name) {
    for (size_t column = 0; column < rows->count; column++) {
        g_autofree char *cell = g_ascii_strdown(sg_rows_cell(rows, column), -1);
        if (g_str_equal(g_strdelimit(cell, " -", '_'), name))
            return column;
    }
    return SIZE_MAX;
}

static bool is_header(const SgRows *rows) {
    return rows->count > 1 && find_column(rows, column_names[DECISION]) != SIZE_MAX;
}

static bool read_sheet(Sheet *sheet, const char *path, GError **error) {
    g_autoptr(SgInput) input = sg_input_open(path, error);
    if (!input)
        return false;
    sg_input_begin_text(input);
    g_auto(SgRows) rows;
    sg_rows_begin(&rows, input, is_header);
    rows.has_no_comments = true;
    for (sg_rows_rewind(&rows, false); sg_rows_next(&rows);) {
        g_array_append_vals(sheet->rows, (&(Row){sg_rows_copy(&rows), rows.line}), 1);
        if (sheet->first_row > 0 || *sg_rows_cell(&rows, 0) == '#' || !is_header(&rows))
            continue;
        sheet->first_row = sheet->rows->len;
        for (size_t i = 0; i < COLUMN_COUNT; i++)
            sheet->columns[i] = find_column(&rows, column_names[i]);
        if (sheet->columns[OLD_URL] == SIZE_MAX)
            sg_rows_fail(&rows, "the header has no column old_url");
    }
    return sg_lines_end(&rows.lines, error);
}

static const char *cell_of(const Sheet *sheet, guint row, int column) {
    const GPtrArray *cells = g_array_index(sheet->rows, Row, row).cells;
    return sheet->columns[column] < cells->len ? cells->pdata[sheet->columns[column]] : "";
}

static bool is_comment(const Sheet *sheet, guint row) {
    return *(char *)g_array_index(sheet->rows, Row, row).cells->pdata[0] == '#';
}

static bool parse_decision(const char *old_url, const char *word, const char *target,
                           SgDecision *decision, GError **error) {
    g_autofree char *lower = g_ascii_strdown(word, -1);
    int kind = sg_choose("decision", lower, sg_decision_names, error);
    if (kind < 0)
        return false;
    if (!*old_url)
        return sg_fail_usage(error, "the old URL is missing");
    if (kind == SG_DECISION_REDIRECT && !*target)
        return sg_fail_usage(error, "a redirect of %s needs a target", old_url);
    decision->kind = (SgDecisionKind)kind;
    decision->old_url = g_strdup(old_url);
    decision->target = *target && kind != SG_DECISION_GONE ? g_strdup(target) : NULL;
    return true;
}

static void decision_clear(void *decision) {
    g_free(((SgDecision *)decision)->old_url);
    g_free(((SgDecision *)decision)->target);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgDecision, decision_clear)

GArray *sg_read_decisions(const char *path, GError **error) {
    g_auto(Sheet) sheet = empty_sheet();
    if (!read_sheet(&sheet, path, error))
        return NULL;
    g_autoptr(GArray) decisions = g_array_new(FALSE, FALSE, sizeof(SgDecision));
    g_array_set_clear_func(decisions, decision_clear);
    for (guint row = sheet.first_row; row < sheet.rows->len; row++) {
        const char *word = cell_of(&sheet, row, DECISION), *target = cell_of(&sheet, row, TARGET);
        if (is_comment(&sheet, row) || (!*word && !*target))
            continue;
        SgDecision decision = {.line = g_array_index(sheet.rows, Row, row).line};
        if (!parse_decision(cell_of(&sheet, row, OLD_URL), *word ? word : "redirect",
                            *target ? target : cell_of(&sheet, row, NEW_URL), &decision, error)) {
            g_prefix_error(error, "%s:%zu: ", path, decision.line);
            return NULL;
        }
        g_array_append_val(decisions, decision);
    }
    return g_steal_pointer(&decisions);
}

static void set_cell(GPtrArray *cells, size_t column, const char *text) {
    while (cells->len <= column)
        g_ptr_array_add(cells, g_strdup(""));
    g_free(cells->pdata[column]);
    cells->pdata[column] = g_strdup(text);
}

static GPtrArray *add_row(Sheet *sheet) {
    Row row = {.cells = g_ptr_array_new_with_free_func(g_free)};
    g_array_append_val(sheet->rows, row);
    return row.cells;
}

/* Gives a new file its header, and an edited redirect map its column of targets. */
static void complete_header(Sheet *sheet) {
    if (sheet->rows->len == 0) {
        GPtrArray *header = add_row(sheet);
        for (size_t i = OLD_URL; i <= TARGET; i++)
            set_cell(header, i, column_names[i]);
        sheet->first_row = 1;
    } else if (sheet->columns[TARGET] == SIZE_MAX) {
        GPtrArray *header = g_array_index(sheet->rows, Row, sheet->first_row - 1).cells;
        sheet->columns[TARGET] = header->len;
        set_cell(header, header->len, column_names[TARGET]);
    }
}

/* Clears every decision on `from`. Returns the cells of its first row, or NULL. */
static GPtrArray *clear_decisions(const Sheet *sheet, const SgVersion *old, const char *from) {
    GPtrArray *first = NULL;
    for (guint row = sheet->first_row; row < sheet->rows->len; row++) {
        g_autofree char *path = sg_decided_path(old, cell_of(sheet, row, OLD_URL));
        if (is_comment(sheet, row) || g_strcmp0(path, from) != 0)
            continue;
        GPtrArray *cells = g_array_index(sheet->rows, Row, row).cells;
        set_cell(cells, sheet->columns[DECISION], "");
        set_cell(cells, sheet->columns[TARGET], "");
        first = first ? first : cells;
    }
    return first;
}

static bool save_sheet(const Sheet *sheet, const char *path, GError **error) {
    g_autoptr(SgOutput) output = sg_output_open(path, error);
    if (!output)
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint row = 0; row < sheet->rows->len; row++) {
        const GPtrArray *cells = g_array_index(sheet->rows, Row, row).cells;
        for (guint i = 0; i < cells->len; i++) {
            if (*(char *)cells->pdata[i])
                sg_append_csv_field(text, cells->pdata[i]);
            g_string_append_c(text, i + 1 < cells->len ? ',' : '\n');
        }
    }
    fputs(text->str, output->stream);
    return sg_output_commit(output, error);
}

bool sg_record_decision(const SgPairing *pairing, const char *path, const char *old_url,
                        const char *decision, const char *target, GError **error) {
    g_auto(SgDecision) parsed = {0};
    g_autofree char *from = sg_decided_path(pairing->old, old_url);
    g_autofree char *to = NULL;
    bool is_undo = !decision || !*decision;
    if (!is_undo && !(parse_decision(old_url, decision, target ? target : "", &parsed, error) &&
                      sg_check_decision(pairing, &parsed, &to, error)))
        return false;
    g_auto(Sheet) sheet = empty_sheet();
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !read_sheet(&sheet, path, error))
        return false;
    complete_header(&sheet);
    GPtrArray *cells = from ? clear_decisions(&sheet, pairing->old, from) : NULL;
    if (!is_undo) {
        cells = cells ? cells : add_row(&sheet);
        set_cell(cells, sheet.columns[OLD_URL], *from == '/' ? from : old_url);
        set_cell(cells, sheet.columns[DECISION], sg_decision_names[parsed.kind]);
        set_cell(cells, sheet.columns[TARGET], to ? to : "");
    }
    return save_sheet(&sheet, path, error);
}
