#include "app/cli/file_command.h"

#include "app/cli/terminal.h"
#include "app/cli/warnings.h"

SgExitStatus sg_file_command_run(SgWriter *writer, const SgFileCommandSettings *settings,
                                 const char *store, GError **error) {
    sg_show_progress("Writing %s", settings->path);
    g_autoptr(SgAnalysis) analysis = sg_analysis_open(store, &settings->analysis, error);
    if (!analysis || !sg_save(writer, analysis, &settings->output, settings->path, error))
        return SG_EXIT_FAILED;
    sg_warn_of_columns_and_scope(analysis);
    if (g_str_has_suffix(settings->path, ".gexf"))
        sg_warn_if_large_for_gephi(analysis);

    return SG_EXIT_DONE;
}
