/* Results for a whole site: its figures, its pages, the user's data, and files to download. */
#include "api/analysis/data_columns.h"
#include "api/analysis/sections_table.h"
#include "app/web/results/results.h"

static SgTable *pages(const SgResultTask *task, GError **error) {
    const SgTable *all = task->opened->pages;
    return sg_table_borrow(all, NULL, all->row_count, error);
}

/* Every internal URL, page or not. */
static SgTable *addresses(const SgResultTask *task, GError **error) {
    (void)error;
    const SgSite *site = task->opened->analysis->site;
    const SgUrlFilter *filter = task->opened->analysis->filter;
    SgTable *table = sg_table_new(0);
    sg_table_add(table, "url", SG_TEXT);
    sg_table_add(table, "kind", SG_TEXT);
    sg_table_add(table, "status", SG_INTEGER);
    sg_table_add(table, "reason", SG_TEXT);
    for (const SgUrlRecord *url = site->urls; url < site->urls + site->url_count; url++)
        if (url->kind != SG_URL_EXTERNAL && !(filter && sg_url_filter_refusal(filter, url->url)))
            sg_table_append(table,
                            (SgCell[]){{.text = url->url},
                                       {.text = sg_url_kind_names[url->kind]},
                                       {.integer = url->status ? url->status : SG_NULL_INTEGER},
                                       {.text = url->reason}});
    return sg_reword_column(table, "reason");
}

static SgTable *summary(const SgResultTask *task, GError **error) {
    g_autoptr(SgTable) table = sg_table_new(0);
    if (!sg_analysis_add_summary(task->opened->analysis, task->opened->name, table, error))
        return NULL;
    sg_reword_column(table, "filter");
    return sg_reword_column(g_steal_pointer(&table), "rendering");
}

static SgTable *sections(const SgResultTask *task, GError **error) {
    return sg_sections_table(task->opened->analysis, SG_GROUP_SECTION, false, error);
}

/* The user's columns of numbers, and which of them ranks the results. */
static SgTable *data_columns(const SgResultTask *task, GError **error) {
    (void)error;
    const SgAnalysis *analysis = task->opened->analysis;
    SgTable *table = sg_table_new(0);
    sg_table_add(table, "name", SG_TEXT);
    sg_table_add(table, "is_weight", SG_BOOLEAN);
    g_auto(GStrv) own_names = analysis->data ? sg_user_data_columns(analysis->data->data) : NULL;
    for (size_t i = 0; own_names && own_names[i]; i++) {
        const char *name = analysis->data_columns[i];
        bool is_weight = analysis->weights && g_str_equal(analysis->weights->name, own_names[i]);
        if (sg_table_find(task->opened->pages, name)->type != SG_TEXT)
            sg_table_append(table, (SgCell[]){{.text = name}, {.integer = is_weight}});
    }
    return table;
}

static SgTable *data_files(const SgResultTask *task, GError **error) {
    (void)error;
    const SgDataJoin *join = task->opened->analysis->data;
    SgTable *table = sg_table_new(0);
    sg_table_add(table, "file", SG_TEXT);
    sg_table_add(table, "rows", SG_INTEGER);
    sg_table_add(table, "unmatched", SG_INTEGER);
    sg_table_add(table, "other_host", SG_TEXT);
    for (size_t i = 0; join && i < join->file_count; i++) {
        const SgJoinedFile *joined = &join->files[i];
        sg_table_append(table, (SgCell[]){{.text = joined->file->name},
                                          {.integer = joined->row_count},
                                          {.integer = joined->unmatched_count},
                                          {.text = joined->other_host}});
    }
    return table;
}

static SgTable *unmatched(const SgResultTask *task, GError **error) {
    return sg_unmatched_table(task->opened->analysis, error);
}

static bool write_with(SgWriter *writer, const SgResultTask *task, FILE *stream, GError **error) {
    return writer(task->opened->analysis, &(SgOutputOptions){0}, task->kind->name, stream, error);
}

static bool write_map(const SgResultTask *task, FILE *stream, GError **error) {
    return write_with(sg_write_map, task, stream, error);
}

static bool write_report(const SgResultTask *task, FILE *stream, GError **error) {
    return write_with(sg_write_report, task, stream, error);
}

static bool write_export(const SgResultTask *task, FILE *stream, GError **error) {
    return write_with(sg_write_export, task, stream, error);
}

static bool write_workbook(const SgResultTask *task, FILE *stream, GError **error) {
    return write_with(sg_write_workbook, task, stream, error);
}

#define OPENING "Opening the site"
#define AT_ONCE .is_read_only = true, .is_interactive = true

const SgResultKind sg_site_results[] = {
    {"pages", OPENING, pages, AT_ONCE},
    {"addresses", OPENING, addresses, AT_ONCE},
    {"data-columns", OPENING, data_columns, AT_ONCE},
    {"data-files", OPENING, data_files, AT_ONCE},
    {"unmatched", OPENING, unmatched, AT_ONCE},
    {"summary", "Measuring the site", summary, .is_interactive = true},
    {"sections", "Measuring the sections", sections, .is_interactive = true},
    {"map.html", "Drawing the map", .write = write_map, .type = "text/html; charset=utf-8"},
    {"map.png", "Drawing the map", .write = write_map, .type = "image/png"},
    {"report.pdf", "Writing the report", .write = write_report, .type = "application/pdf"},
    {"site.gexf", "Laying out the graph", .write = write_export,
     .type = "application/octet-stream"},
    {"site.xlsx", "Writing the workbook", .write = write_workbook,
     .type = "application/octet-stream"},
    {"sitemap.xml", "Writing the sitemap", .write = write_export,
     .type = "application/octet-stream"},
    {0},
};
