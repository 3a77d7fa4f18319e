#include "app/cli/import_run.h"

#include "app/cli/terminal.h"

static const SgOption import_options[] = {
    SG_OPTION(SgImportOptions, start, "start", "PAGE", text,
              "The start page (default: the site's root, if there is just one)"),
    SG_OPTION(SgImportOptions, undirected, "undirected", NULL, flag,
              "Take every edge of a graph file both ways"),
    {0},
};

const SgOptionGroup sg_import_group = {.title = "Importing", .options = import_options};

static void show_progress(void *data, const char *file, uint32_t pages) {
    (void)data;
    sg_show_progress("%u pages  %s", pages, file);
}

SgSite *sg_import_run(const SgImportOptions *settings, char **files, const char *store,
                      GError **error) {
    SgImportOptions options = *settings;
    options.now = g_get_real_time() / G_USEC_PER_SEC;
    options.notice = sg_say_notice;
    options.progress = show_progress;
    sg_show_progress("Reading %s", files[0]);
    return sg_import(&options, files, store, error);
}
