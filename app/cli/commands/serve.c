#include "api/option_groups.h"
#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "app/web/server.h"
#include "base/error.h"

#include <stdio.h>

typedef struct {
    uint32_t port;
    SgAnalysisOptions analysis;
} Settings;

static const SgOption options[] = {
    SG_OPTION(Settings, port, "port", "N", count, "The port to listen on (default: any free one)"),
    {0},
};

static const SgOptionGroup group = {.title = "Server", .options = options};

static SgExitStatus run(void *data, char **arguments, GError **error) {
    const Settings *settings = data;
    if (settings->port > UINT16_MAX) {
        sg_fail_usage(error, "--port: the highest port is %u", UINT16_MAX);
        return SG_EXIT_USAGE;
    }
    g_autoptr(SgUrlFilter) filter =
        sg_url_filter_new(settings->analysis.include, settings->analysis.exclude, error);
    if (!filter)
        return SG_EXIT_USAGE;
    const atomic_bool *is_interrupted = sg_defer_interruption(true);
    g_autoptr(SgServer) server =
        sg_server_start(arguments[0], (uint16_t)settings->port, &settings->analysis, error);
    if (!server)
        return SG_EXIT_FAILED;
    g_autofree char *url = sg_server_url(server);
    sg_say("open this address in a browser, and leave this window open; Ctrl-C stops the server");
    puts(url);
    fflush(stdout);
    while (!*is_interrupted)
        g_usleep(100 * G_TIME_SPAN_MILLISECOND);
    sg_show_progress("Finishing the work under way; Ctrl-C again quits at once");
    return SG_EXIT_DONE;
}

const SgCommand sg_serve_command = {
    .name = "serve",
    .usage = "DIR",
    .summary = "Crawl, explore, search and watch sites from a browser",
    .details = "It prints an address that works on this computer only, and keeps all it makes in "
               "DIR.\nFor example: sitegraph serve sites",
    .topic = SG_TOPIC_MAIN,
    .min_arguments = 1,
    .max_arguments = 1,
    .settings_size = sizeof(Settings),
    .groups = {{&group, 0}, {&sg_scope_group, offsetof(Settings, analysis)}},
    .run = run,
};
