#include "app/cli/tables.h"

#include "app/cli/terminal.h"

#include <unistd.h>

bool sg_table_source_show(const SgTableSource *source, const SgTableOptions *options,
                          GError **error) {
    if (options->output)
        return sg_table_source_save(source, options, error);
    unsigned width = sg_terminal_width(STDOUT_FILENO);
    SgPrintOptions print = {(SgTableFormat)MAX(options->format, 0), width, width > 0,
                            options->transposed};
    sg_clear_progress();
    sg_table_source_print(source, &print, stdout);
    return true;
}

bool sg_table_show_whole(const SgTable *table, const SgTableOptions *options, GError **error) {
    SgTableSource source = sg_table_source_of(table);
    return sg_table_source_show(&source, options, error);
}

bool sg_table_show(const SgTable *table, const SgTableOptions *options,
                   const char *const *default_columns, GError **error) {
    g_autoptr(SgTable) shown = sg_table_apply_options(table, options, default_columns, error);
    return shown && sg_table_show_whole(shown, options, error);
}

bool sg_table_is_for_humans(const SgTableOptions *options) {
    return options->format <= SG_FORMAT_TABLE && !options->output;
}
bool sg_table_is_on_terminal(const SgTableOptions *options) {
    return sg_table_is_for_humans(options) && isatty(STDOUT_FILENO);
}
