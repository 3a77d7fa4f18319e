#include "crawl/empty_shell.h"

#include "graph/responses.h"
#include "page/script_shell.h"

void sg_mark_empty_shell(SgSite *site) {
    g_autoptr(SgResponseReader) reader = sg_response_reader_new();
    SgHtmlSource source;
    if (site->graph->node_count != 1 || site->info.incomplete ||
        !sg_response_read_source(reader, site, &site->urls[0], &source, NULL) ||
        !sg_is_script_shell(&source))
        return;
    site->info.incomplete =
        g_strdup("the start page is an empty JavaScript shell, and sitegraph runs no "
                 "scripts; crawl a server-rendered or pre-rendered version of the site");
}
