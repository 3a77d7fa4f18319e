/* Makes the calls of the library that take options, and exits with their status.
 *
 *     library_calls crawl SOURCE STORE [OPTION...]
 *     library_calls write STORE OPTION KIND PATH [OPTION...] */
#include <locale.h>
#include <sitegraph.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void show(void *stream, const char *message) {
    fprintf(stream, "%s\n", message);
}

static sitegraph_status crawl(const char *const *words, char **message) {
    sitegraph_crawler *crawler = NULL;
    sitegraph_status status = sitegraph_crawler_new(words + 2, &crawler, message);
    if (status == SITEGRAPH_OK) {
        sitegraph_crawler_on_warning(crawler, show, stdout);
        status =
            sitegraph_crawler_run(crawler, (const char *[]){words[0], NULL}, words[1], message);
    }
    sitegraph_crawler_free(crawler);
    return status;
}

static sitegraph_status write_output(const char *const *words, char **message) {
    sitegraph_site *site = NULL;
    sitegraph_status status =
        sitegraph_site_open(words[0], (const char *[]){words[1], NULL}, &site, message);
    if (status == SITEGRAPH_OK)
        status = sitegraph_site_write(site, (sitegraph_output)strtol(words[2], NULL, 10), words[3],
                                      words + 4, message);
    sitegraph_site_close(site);
    return status;
}

int main(int argc, char **argv) {
    (void)argc;
    (void)setlocale(LC_ALL, "");
    char *message = NULL;
    sitegraph_status status = (strcmp(argv[1], "crawl") == 0 ? crawl : write_output)(
        (const char *const *)argv + 2, &message);
    if (message)
        show(stdout, message);
    free(message);
    return (int)status;
}
