#include "api/outputs/bundle.h"

#include "api/analysis/data_columns.h"
#include "api/outputs/drawing.h"
#include "api/outputs/report_file.h"
#include "api/outputs/workbook_file.h"
#include "base/output.h"
#include "base/parallel.h"
#include "export/table_printer.h"
#include "graph/responses.h"
#include "graph/store/writer.h"

/* Three groups of files are written concurrently: the store, which needs nothing of the analysis;
 * the files that need its columns; and those that also need the audit. Within a group, the slowest
 * come first. On a large site, or with one thread, they are written one after another. */
enum {
    STORE,
    MAP_PNG,
    GEXF,
    MAP_HTML,
    PAGES,
    REPORT_PDF,
    WORKBOOK,
    REPORT_PNG,
    FINDINGS,
    FILE_COUNT
};
enum { FIRST_BEFORE_AUDIT = MAP_PNG, FIRST_AFTER_AUDIT = REPORT_PDF };

static const struct {
    const char *name;
    SgWriter *write;
} files[FILE_COUNT] = {
    [STORE] = {.name = SG_BUNDLE_STORE},     [MAP_PNG] = {"map.png", sg_write_map},
    [GEXF] = {"site.gexf", sg_write_export}, [MAP_HTML] = {"map.html", sg_write_map},
    [PAGES] = {"pages.csv", sg_write_pages}, [REPORT_PDF] = {.name = "report.pdf"},
    [REPORT_PNG] = {.name = "report.png"},   [FINDINGS] = {.name = "findings.csv"},
    [WORKBOOK] = {.name = "site.xlsx"},
};

typedef struct {
    SgAnalysis *analysis;
    const SgOutputOptions *options;
    SgReportData report_data;
    SgOutput *outputs[FILE_COUNT];
    GError *errors[FILE_COUNT];
} Bundle;

static void bundle_clear(Bundle *bundle) {
    sg_report_data_clear(&bundle->report_data);
    for (size_t i = 0; i < FILE_COUNT; i++) {
        sg_output_free(bundle->outputs[i]);
        g_clear_error(&bundle->errors[i]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bundle, bundle_clear)

static void *write_store(void *data) {
    Bundle *bundle = data;
    const SgAnalysis *analysis = bundle->analysis;
    g_autoptr(SgTable) matches =
        analysis->matches ? sg_matches_table(analysis->matches, false) : NULL;
    if (sg_store_write(analysis->site, matches, bundle->outputs[STORE], analysis->options.threads,
                       &bundle->errors[STORE]))
        sg_output_finish(bundle->outputs[STORE], &bundle->errors[STORE]);
    return NULL;
}

static void write_before_audit(size_t item, unsigned worker G_GNUC_UNUSED, void *data) {
    Bundle *bundle = data;
    size_t file = FIRST_BEFORE_AUDIT + item;
    SgOutput *output = bundle->outputs[file];
    GError **error = &bundle->errors[file];
    if (files[file].write(bundle->analysis, bundle->options, output->path, output->stream, error))
        sg_output_finish(output, error);
    sg_analysis_end_step(bundle->analysis);
}

static void print_findings(const SgFindings *findings, FILE *stream) {
    g_autoptr(SgTable) table = sg_findings_table(findings);
    sg_table_print(table, &(SgPrintOptions){.format = SG_FORMAT_CSV}, stream);
}

static void write_after_audit(size_t item, unsigned worker G_GNUC_UNUSED, void *data) {
    Bundle *bundle = data;
    size_t file = FIRST_AFTER_AUDIT + item;
    SgOutput *output = bundle->outputs[file];
    GError **error = &bundle->errors[file];
    if (file == FINDINGS)
        print_findings(bundle->report_data.audit, output->stream);
    else if (file == WORKBOOK)
        sg_workbook_write(&bundle->report_data, bundle->analysis, bundle->options, output->stream,
                          error);
    else
        sg_report_data_write(&bundle->report_data, bundle->analysis, NULL, bundle->options,
                             file == REPORT_PDF ? SG_PICTURE_PDF : SG_PICTURE_PNG, output->stream,
                             error);
    if (!*error)
        sg_output_finish(output, error);
    sg_analysis_end_step(bundle->analysis);
}

static void *audit_and_write(void *data) {
    Bundle *bundle = data;
    if (sg_report_data_finish(&bundle->report_data, bundle->analysis, &bundle->errors[FINDINGS]))
        sg_parallel_for(FILE_COUNT - FIRST_AFTER_AUDIT, bundle->analysis->options.threads,
                        write_after_audit, bundle);
    return NULL;
}

static bool write_concurrently(Bundle *bundle, GError **error) {
    SgAnalysis *analysis = bundle->analysis;
    GThread *store = g_thread_new("store", write_store, bundle);
    /* After this the analysis is only read, so the threads can share it. */
    bool computed = sg_report_data_prepare(&bundle->report_data, analysis, error) &&
                    sg_require_workbook_columns(analysis, error) &&
                    sg_analysis_require(analysis, sg_handover_columns, error) &&
                    sg_require_web_columns(analysis, error);
    if (computed) {
        GThread *audit = g_thread_new("audit", audit_and_write, bundle);
        sg_parallel_for(FIRST_AFTER_AUDIT - FIRST_BEFORE_AUDIT, analysis->options.threads,
                        write_before_audit, bundle);
        g_thread_join(audit);
    }
    g_thread_join(store);
    return computed;
}

/* Each result is made as late, and freed as early, as it can be. The columns come in the same order
 * as above, which is theirs in the interactive map. */
static bool write_in_turn(Bundle *bundle, GError **error) {
    SgAnalysis *analysis = bundle->analysis;
    write_store(bundle);
    if (!sg_report_data_prepare(&bundle->report_data, analysis, error) ||
        !sg_report_data_finish(&bundle->report_data, analysis, error))
        return false;
    sg_analysis_end_step(analysis);
    if (!sg_require_workbook_columns(analysis, error))
        return false;
    sg_parallel_for(FILE_COUNT - FIRST_AFTER_AUDIT, 1, write_after_audit, bundle);
    sg_report_data_clear(&bundle->report_data);
    bundle->report_data = (SgReportData){0};
    sg_analysis_forget_text(analysis);
    if (!sg_require_web_columns(analysis, error))
        return false;
    sg_parallel_for(FIRST_AFTER_AUDIT - FIRST_BEFORE_AUDIT, 1, write_before_audit, bundle);
    return true;
}

static bool write_all(Bundle *bundle, GError **error) {
    sg_analysis_keep_data(bundle->analysis);
    bool computed = sg_analysis_is_sequential(bundle->analysis) ? write_in_turn(bundle, error)
                                                                : write_concurrently(bundle, error);
    for (size_t i = 0; computed && i < FILE_COUNT; i++) {
        if (bundle->errors[i]) {
            g_propagate_error(error, g_steal_pointer(&bundle->errors[i]));
            return false;
        }
    }
    return computed;
}

char **sg_bundle_write(SgAnalysis *analysis, const SgOutputOptions *options, const char *folder,
                       GError **error) {
    g_auto(Bundle) bundle = {analysis, options, .report_data.workbook = files[WORKBOOK].name};
    g_auto(GStrv) names = g_new0(char *, FILE_COUNT + 1);
    for (size_t i = 0; i < FILE_COUNT; i++) {
        g_autofree char *path = g_build_filename(folder, files[i].name, NULL);
        names[i] = g_strdup(files[i].name);
        bool is_private = i == STORE && sg_site_is_private(analysis->site);
        if (!(bundle.outputs[i] = sg_output_open_as(path, is_private, error)))
            return NULL;
    }
    if (!write_all(&bundle, error))
        return NULL;
    for (size_t i = 0; i < FILE_COUNT; i++)
        if (!sg_output_commit(bundle.outputs[i], error))
            return NULL;
    return g_steal_pointer(&names);
}

const char *sg_bundle_file_name(size_t index) {
    return index < FILE_COUNT ? files[index].name : NULL;
}
