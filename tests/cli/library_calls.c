/* Makes the calls of the library that take options, and exits with their status.
 *
 *     library_calls crawl SOURCE STORE [OPTION...]
 *     library_calls write STORE OPTION KIND PATH [OPTION...]
 *     library_calls table STORE OPTION NAME PATH [OPTION...] */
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

/* Asks twice, since a call must leave the site fit for the next, and writes once the site is
 * closed. */
static sitegraph_status write_table(const char *const *words, char **message) {
    sitegraph_site *site = NULL;
    sitegraph_table *table = NULL;
    sitegraph_status status =
        sitegraph_site_open(words[0], (const char *[]){words[1], NULL}, &site, message);
    for (int i = 0; i < 2 && status == SITEGRAPH_OK; i++) {
        sitegraph_table_free(table);
        status = sitegraph_site_table(site, words[2], words + 4, &table, message);
    }
    sitegraph_site_close(site);
    if (status == SITEGRAPH_OK) {
        for (const char *const *warning = sitegraph_table_warnings(table); *warning; warning++)
            show(stdout, *warning);
        status = sitegraph_table_write(table, words[3], message);
    }
    sitegraph_table_free(table);
    return status;
}

int main(int argc, char **argv) {
    (void)argc;
    (void)setlocale(LC_ALL, "");
    char *message = NULL;
    const char *const *words = (const char *const *)argv + 2;
    sitegraph_status status = strcmp(argv[1], "crawl") == 0   ? crawl(words, &message)
                              : strcmp(argv[1], "table") == 0 ? write_table(words, &message)
                                                              : write_output(words, &message);
    if (message)
        show(stdout, message);
    free(message);
    return (int)status;
}
