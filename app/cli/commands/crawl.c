#include "api/option_groups.h"
#include "app/cli/crawl_run.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"
#include "graph/documents.h"
#include "viz/wording.h"

typedef struct {
    char *store;
    SgCrawlJob crawl;
} Settings;

static SgExitStatus run(void *data, char **sources, GError **error) {
    const Settings *settings = data;
    g_autoptr(SgSite) site =
        sg_crawl_run_and_save(&settings->crawl, sources, settings->store, error);
    if (!site)
        return SG_EXIT_FAILED;
    uint32_t broken = 0;
    for (uint32_t url = 0; url < site->url_count; url++)
        broken += site->urls[url].kind == SG_URL_BROKEN;
    sg_warn_of_crawl(site);
    sg_clear_progress();
    printf("%s: %s, %s, %s, %s", settings->store, sg_counted(site->graph->node_count, "page").text,
           sg_counted(site->graph->edge_count, "edge").text,
           sg_counted(site->info.orphan_count - site->info.unreached_count, "orphan").text,
           sg_counted(broken, "broken URL").text);
    uint32_t documents = sg_site_document_count(site);
    if (documents > 0)
        printf(", %s read", sg_counted(documents, "document").text);
    printf("\n");
    sg_print_crawl_work(site);
    return sg_print_left_out(site, true, error) ? SG_EXIT_DONE : SG_EXIT_FAILED;
}

const SgCommand sg_crawl_command = {
    .name = "crawl",
    .usage = "SOURCE... -o STORE",
    .summary = "Crawl a site or a folder of HTML into a store",
    .details = "For example: sitegraph crawl https://example.org -o site.h5 --max-depth 3",
    .topic = SG_TOPIC_COLLECT,
    .min_arguments = 1,
    .max_arguments = SG_ANY_NUMBER,
    .needs_output = true,
    .settings_size = sizeof(Settings),
    .groups = {{&sg_output_group, offsetof(Settings, store)},
               {&sg_threads_group, offsetof(Settings, crawl.options.threads)},
               SG_CRAWL_GROUPS(offsetof(Settings, crawl)),
               {&sg_focus_group, offsetof(Settings, crawl)},
               {&sg_worker_group, offsetof(Settings, crawl)}},
    .list_files = sg_crawl_list_files,
    .run = run,
};
