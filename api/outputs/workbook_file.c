#include "api/outputs/workbook_file.h"

#include "api/analysis/data_columns.h"
#include "api/analysis/redirects_table.h"
#include "api/analysis/sections_table.h"
#include "api/audit/tasks_table.h"
#include "api/outputs/drawing.h"
#include "api/outputs/workbook_summary.h"
#include "base/strv.h"
#include "export/xlsx.h"
#include "viz/wording.h"

/* A spreadsheet of more rows is slow to write and to use. The CSV files have them all. */
enum { MAX_ROWS = 50000, MAX_SHEETS = 8, SUMMARY_PARTS = 2 };

typedef struct {
    const SgAnalysis *analysis;
    SgSheet sheets[MAX_SHEETS];
    SgSheetPart parts[MAX_SHEETS];
    size_t sheet_count;
    SgSheetPart summary[SUMMARY_PARTS];
    char **notes;
    GPtrArray *tables;
    GPtrArray *headers;
} Workbook;

static void workbook_clear(Workbook *workbook) {
    g_strfreev(workbook->notes);
    g_ptr_array_unref(workbook->tables);
    g_ptr_array_unref(workbook->headers);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Workbook, workbook_clear)

static char **page_column_names(const SgAnalysis *analysis) {
    static const char *const first[] = {"url", "title", NULL};
    static const char *const rest[] = {"status",   "indexable",       "indexable_reason",
                                       "role",     "section",         "depth",
                                       "inlinks",  "content_inlinks", "outlinks",
                                       "pagerank", "words",           "in_sitemap",
                                       "kind",     "canonical",       NULL};
    char **names = NULL;
    sg_strv_extend(&names, (char *const *)first);
    sg_strv_extend(&names, analysis->data_columns);
    sg_strv_extend(&names, (char *const *)rest);
    g_auto(GStrv) shown = sg_shown_page_columns(analysis);
    for (char **name = shown; *name; name++)
        if (!g_strv_contains((const char *const *)names, *name))
            sg_strv_take(&names, g_strdup(*name));
    return names;
}

bool sg_require_workbook_columns(SgAnalysis *analysis, GError **error) {
    g_auto(GStrv) names = page_column_names(analysis);
    return sg_analysis_require(analysis, (const char *const *)names, error);
}

static char *header_for(const Workbook *workbook, const char *name) {
    const SgWeights *weights = workbook->analysis->weights;
    if (g_str_equal(name, "sentence"))
        return g_strdup("What to do");
    if (g_str_equal(name, "gain"))
        return g_strdup("Clicks saved");
    return sg_column_title(weights && g_str_equal(name, "weight") ? weights->name : name);
}

/* Takes ownership of `table`. */
static SgSheetPart part_of(Workbook *workbook, SgTable *table) {
    char **headers = g_new0(char *, table->columns->len + 1);
    for (size_t i = 0; i < table->columns->len; i++)
        headers[i] = header_for(workbook, sg_table_at(table, i)->name);
    g_ptr_array_add(workbook->tables, table);
    g_ptr_array_add(workbook->headers, headers);
    return (SgSheetPart){.table = table, .headers = (const char *const *)headers};
}

static void add_note(Workbook *workbook, const char *sheet, size_t shown, size_t all,
                     const char *noun) {
    if (shown < all)
        sg_strv_take(&workbook->notes, g_strdup_printf("The sheet “%s” has the first %s of %s.",
                                                       sheet, sg_whole((double)shown).text,
                                                       sg_counted((double)all, noun).text));
}

/* Takes ownership of `table`. */
static SgSheet *add_sheet(Workbook *workbook, const char *name, SgTable *table) {
    add_note(workbook, name, MAX_ROWS, table->row_count, "row");
    table->row_count = MIN(table->row_count, MAX_ROWS);
    size_t index = workbook->sheet_count++;
    workbook->parts[index] = part_of(workbook, table);
    workbook->sheets[index] = (SgSheet){name, &workbook->parts[index], .part_count = 1};
    return &workbook->sheets[index];
}

static void add_tasks(Workbook *workbook, const SgFindings *findings) {
    enum { MAX_TASKS = 10000 };
    SgTable *table = sg_tasks_table(findings, MAX_TASKS);
    if (table->row_count > 0)
        add_note(workbook, "Tasks",
                 (size_t)sg_table_at(table, 0)->cells[table->row_count - 1].integer,
                 findings->findings->len, "finding");
    add_sheet(workbook, "Tasks", table)->wraps = true;
}

/* The pages that matter most come first: by weight, or else by their depth and rank. */
static void add_pages(Workbook *workbook) {
    const SgAnalysis *analysis = workbook->analysis;
    const SgTable *pages = analysis->pages;
    g_autofree SgCell *weights = g_new0(SgCell, pages->row_count + 1);
    for (size_t row = 0; analysis->weights && row < pages->row_count; row++)
        weights[row].real = analysis->weights->of_url[analysis->view->urls[row]];
    const SgSortKey keys[] = {{&(SgColumn){.type = SG_REAL, .cells = weights}, true},
                              {sg_table_find(pages, "depth"), false},
                              {sg_table_find(pages, "pagerank"), true}};
    g_autofree size_t *rows = sg_table_order(pages, keys, G_N_ELEMENTS(keys));
    g_auto(GStrv) names = page_column_names(analysis);
    add_note(workbook, "Pages", MAX_ROWS, pages->row_count, "row");
    add_sheet(workbook, "Pages",
              sg_table_select(pages, (const char *const *)names, rows,
                              MIN(pages->row_count, MAX_ROWS), NULL));
}

static void add_suggestions(Workbook *workbook, const char *name, const SgTable *suggestions) {
    if (suggestions && suggestions->row_count > 0)
        add_sheet(workbook, name, sg_table_borrow(suggestions, NULL, suggestions->row_count, NULL));
}

static void add_unmatched(Workbook *workbook) {
    g_autoptr(SgTable) table =
        workbook->analysis->data ? sg_unmatched_table(workbook->analysis, NULL) : NULL;
    if (table && table->row_count > 0)
        add_sheet(workbook, "Unmatched data", g_steal_pointer(&table));
}

static void fill_summary(Workbook *workbook, const SgReportData *report_data, const char *title) {
    SgSheetPart *parts = workbook->summary;
    parts[0] = part_of(workbook, sg_workbook_figures(workbook->analysis, report_data));
    parts[0].heading = "The site in figures";
    parts[0].is_transposed = true;
    parts[1] = part_of(workbook, sg_workbook_checks(report_data));
    parts[1].heading = "Findings, the most urgent first";
    workbook->sheets[0] = (SgSheet){"Summary", parts, parts[1].table->row_count > 0 ? 2 : 1,
                                    .title = title, .notes = workbook->notes};
}

bool sg_workbook_write(const SgReportData *report_data, SgAnalysis *analysis,
                       const SgOutputOptions *options, FILE *stream, GError **error) {
    g_auto(SgDrawing) drawing = {0};
    if (!sg_drawing_fill(&drawing, analysis, options, error))
        return false;
    g_auto(Workbook) workbook = {
        .analysis = analysis,
        .sheet_count = 1, /* The summary is filled last, since it tells of the other sheets. */
        .notes = sg_workbook_notes(analysis, drawing.scope),
        .tables = g_ptr_array_new_with_free_func((GDestroyNotify)sg_table_free),
        .headers = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
    };
    add_tasks(&workbook, report_data->audit);
    add_pages(&workbook);
    if (!analysis->view->groups) {
        SgTable *sections = sg_sections_table(analysis, SG_GROUP_SECTION, false, error);
        if (!sections)
            return false;
        add_sheet(&workbook, "Sections", sections);
    }
    add_sheet(&workbook, "Redirects", sg_redirects_table(analysis));
    add_suggestions(&workbook, "Shortcuts to add", report_data->suggestions);
    add_suggestions(&workbook, "Links to add in the text", report_data->topic_links);
    if (report_data->topic_pages > 0 && report_data->topic_links->row_count > 0)
        sg_strv_take(
            &workbook.notes,
            g_strdup_printf("The links to add in the text are those among the %s main pages.",
                            sg_whole(report_data->topic_pages).text));
    add_unmatched(&workbook);
    fill_summary(&workbook, report_data, drawing.site.name);
    return sg_xlsx_write(workbook.sheets, workbook.sheet_count, analysis->site->info.time, stream,
                         error);
}

bool sg_write_workbook(SgAnalysis *analysis, const SgOutputOptions *options,
                       const char *path G_GNUC_UNUSED, FILE *stream, GError **error) {
    g_auto(SgReportData) report_data = {0};
    return sg_report_data_prepare(&report_data, analysis, error) &&
           sg_require_workbook_columns(analysis, error) &&
           sg_report_data_finish(&report_data, analysis, error) &&
           sg_workbook_write(&report_data, analysis, options, stream, error);
}
