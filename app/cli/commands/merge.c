#include "api/collect/merging.h"
#include "api/option_groups.h"
#include "app/cli/command.h"
#include "app/cli/tables.h"
#include "app/cli/terminal.h"

typedef struct {
    char *store;
    char *reference;
    SgMergeOptions merge;
    SgTableOptions table;
} Settings;

static const SgOption options[] = {
    SG_OPTION(Settings, reference, "reference", "STORE", path,
              "Measure coverage against this crawl, not the URLs seen"),
    SG_OPTION(Settings, merge.include, "include", "REGEX", texts,
              "Keep only URLs that match one of these"),
    SG_OPTION(Settings, merge.exclude, "exclude", "REGEX", texts,
              "Keep no URL that matches one of these"),
    {0},
};
static const SgOptionGroup group = {.title = "Output", .options = options};

static SgExitStatus run(void *data, char **stores, GError **error) {
    Settings *settings = data;
    sg_show_progress("Merging into %s", settings->store);
    g_autoptr(SgTable) table =
        sg_merge_stores(stores, settings->store, settings->reference, &settings->merge, error);
    if (!table)
        return SG_EXIT_FAILED;
    const char *incomplete = sg_table_cells(table, "incomplete_reason")->text;
    if (incomplete)
        sg_say("%s is incomplete: %s", settings->store, incomplete);
    settings->table.transposed = true;
    return sg_table_show(table, &settings->table, NULL, error) ? SG_EXIT_DONE : SG_EXIT_FAILED;
}

const SgCommand sg_merge_command = {
    .name = "merge",
    .usage = "STORE... -o STORE",
    .summary = "Join the shards of a parallel crawl, or any stores, into one",
    .details = "For example: sitegraph merge shard-*.h5 -o site.h5",
    .topic = SG_TOPIC_COLLECT,
    .min_arguments = 1,
    .max_arguments = SG_ANY_NUMBER,
    .needs_output = true,
    .may_replace_input = true,
    .settings_size = sizeof(Settings),
    .groups = {{&sg_output_group, offsetof(Settings, store)},
               {&group, 0},
               {&sg_threads_group, offsetof(Settings, merge.threads)},
               {&sg_table_group, offsetof(Settings, table)}},
    .run = run,
};
