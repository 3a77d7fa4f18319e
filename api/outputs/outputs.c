#include "api/outputs/outputs.h"

#include "api/analysis/page_columns.h"
#include "base/error.h"
#include "base/output.h"
#include "base/strv.h"
#include "export/table_printer.h"

#include <string.h>

const char *const sg_handover_columns[] = {"role", "status", "indexable", "indexable_reason", NULL};

int sg_choose_extension(const char *path, const char *const *known, GError **error) {
    const char *extension = strrchr(path, '.');
    for (int i = 0; extension && known[i]; i++)
        if (g_ascii_strcasecmp(extension, known[i]) == 0)
            return i;
    g_autofree char *all = g_strjoinv(", ", (char **)known);
    sg_fail_usage(error, "cannot tell a format from the name %s; end it in one of %s", path, all);
    return -1;
}

bool sg_write_pages(SgAnalysis *analysis, const SgOutputOptions *options, const char *path,
                    FILE *stream, GError **error) {
    (void)options;
    (void)path;
    g_auto(GStrv) names = sg_shown_page_columns(analysis);
    sg_strv_extend(&names, (char *const *)sg_handover_columns);
    if (!sg_analysis_require(analysis, (const char *const *)names, error))
        return false;
    const SgTable *pages = analysis->pages;
    g_autoptr(SgTable) table =
        sg_table_borrow(pages, (const char *const *)names, pages->row_count, NULL);
    sg_table_print(table, &(SgPrintOptions){.format = SG_FORMAT_CSV}, stream);
    return true;
}

bool sg_save(SgWriter *writer, SgAnalysis *analysis, const SgOutputOptions *options,
             const char *path, GError **error) {
    g_autoptr(SgOutput) output = sg_output_open(path, error);
    SgOutputOptions of_file = *options;
    of_file.may_write_more_files = true;
    return output && writer(analysis, &of_file, path, output->stream, error) &&
           sg_output_commit(output, error);
}
