/* Crawls a site and writes its report. Ctrl-C cancels; the next run continues.
 *
 *     cc crawl.c -o crawl $(pkg-config --cflags --libs sitegraph)
 *     ./crawl https://example.org site.h5 report.pdf */
#include <signal.h>
#include <sitegraph.h>
#include <stdio.h>
#include <stdlib.h>

static sitegraph_crawler *crawler;

static void cancel(int signal_number) {
    (void)signal_number;
    /* NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c,cert-msc54-cpp): it only sets a flag. */
    sitegraph_crawler_cancel(crawler);
}

static void show_progress(void *data, size_t pages, size_t queued, size_t errors) {
    fprintf(data, "%zu pages, %zu queued, %zu errors\n", pages, queued, errors);
}

static void show_warning(void *data, const char *message) {
    fprintf(data, "warning: %s\n", message);
}

static sitegraph_status crawl(const char *source, const char *store, char **message) {
    sitegraph_status status =
        sitegraph_crawler_new((const char *[]){"resume", NULL}, &crawler, message);
    if (status != SITEGRAPH_OK)
        return status;
    sitegraph_crawler_on_progress(crawler, show_progress, stderr);
    sitegraph_crawler_on_warning(crawler, show_warning, stderr);
    (void)signal(SIGINT, cancel);
    status = sitegraph_crawler_run(crawler, (const char *[]){source, NULL}, store, message);
    (void)signal(SIGINT, SIG_DFL);
    sitegraph_crawler_free(crawler);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: crawl SOURCE STORE REPORT\n", stderr);
        return EXIT_FAILURE;
    }
    (void)signal(SIGPIPE, SIG_IGN);
    char *message = NULL;
    sitegraph_site *site = NULL;
    sitegraph_status status = crawl(argv[1], argv[2], &message);
    if (status == SITEGRAPH_OK)
        status = sitegraph_site_open(argv[2], NULL, &site, &message);
    if (status == SITEGRAPH_OK)
        status = sitegraph_site_write(site, SITEGRAPH_REPORT, argv[3], NULL, &message);
    if (status != SITEGRAPH_OK)
        fprintf(stderr, "%s\n", message);
    free(message);
    sitegraph_site_close(site);
    return (int)status;
}
