#include "api/option_groups.h"
#include "app/cli/command.h"
#include "app/cli/import_run.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"
#include "graph/store/writer.h"
#include "viz/wording.h"

typedef struct {
    char *store;
    SgImportOptions import;
} Settings;

/* `analyze` has this among the options of a crawl. */
static const SgOptionGroup archive_group = {
    .title = "Importing",
    .options = (const SgOption[]){SG_OPTION(SgImportOptions, raw, "raw", NULL, flag,
                                            "Keep the copies and tools of an archive as pages"),
                                  {0}}};

static SgExitStatus run(void *data, char **files, GError **error) {
    const Settings *settings = data;
    g_autoptr(SgSite) site = sg_import_run(&settings->import, files, settings->store, error);
    if (!site)
        return SG_EXIT_FAILED;
    sg_show_progress("Writing %s", settings->store);
    if (!sg_store_save(site, settings->store, settings->import.threads, error))
        return SG_EXIT_FAILED;
    sg_warn_of_crawl(site);
    sg_clear_progress();
    printf("%s: %s, %s\n", settings->store, sg_counted(site->graph->node_count, "page").text,
           sg_counted(site->graph->edge_count, "edge").text);
    return sg_print_left_out(site, true, error) ? SG_EXIT_DONE : SG_EXIT_FAILED;
}

const SgCommand sg_import_command = {
    .name = "import",
    .usage = "FILE... -o STORE",
    .summary = "Read web archives, edge lists or graph files into a store",
    .details =
        "FILE is a WARC, WACZ or WebBase archive, an edge list, Screaming Frog's all_inlinks.csv\n"
        "or internal_all.csv, or a GEXF, GraphML, GML, Pajek or Matrix Market file, plain or "
        "gzipped.\n"
        "For example: sitegraph import site.warc.gz -o site.h5",
    .topic = SG_TOPIC_COLLECT,
    .min_arguments = 1,
    .max_arguments = SG_ANY_NUMBER,
    .needs_output = true,
    .settings_size = sizeof(Settings),
    .groups = {{&sg_output_group, offsetof(Settings, store)},
               {&sg_threads_group, offsetof(Settings, import.threads)},
               {&sg_import_group, offsetof(Settings, import)},
               {&archive_group, offsetof(Settings, import)}},
    .run = run,
};
