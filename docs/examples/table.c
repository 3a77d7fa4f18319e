/* Prints a table of a store, with tabs between its cells.
 *
 *     cc table.c -o table $(pkg-config --cflags --libs sitegraph)
 *     ./table site.h5 pages columns=url,depth,pagerank sort=pagerank limit=10
 *     ./table site.h5 search "query=cast iron" */
#include <math.h>
#include <sitegraph.h>
#include <stdio.h>
#include <stdlib.h>

static void print_cell(const sitegraph_table *table, size_t row, size_t column) {
    const char *text = sitegraph_table_text(table, row, column);
    double number = sitegraph_table_number(table, row, column);
    if (text)
        fputs(text, stdout);
    else if (!isnan(number))
        printf("%.10g", number);
}

static void print_table(const sitegraph_table *table) {
    size_t columns = sitegraph_table_column_count(table);
    for (size_t column = 0; column < columns; column++)
        printf("%s%c", sitegraph_table_column_name(table, column),
               column + 1 < columns ? '\t' : '\n');
    for (size_t row = 0; row < sitegraph_table_row_count(table); row++) {
        for (size_t column = 0; column < columns; column++) {
            print_cell(table, row, column);
            putchar(column + 1 < columns ? '\t' : '\n');
        }
    }
    for (const char *const *warning = sitegraph_table_warnings(table); *warning; warning++)
        fprintf(stderr, "warning: %s\n", *warning);
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: table STORE NAME [OPTION...]\n", stderr);
        return EXIT_FAILURE;
    }
    const char *const *options = (const char *const *)argv + 3;
    char *message = NULL;
    sitegraph_site *site = NULL;
    sitegraph_table *table = NULL;
    sitegraph_status status = sitegraph_site_open(argv[1], NULL, &site, &message);
    if (status == SITEGRAPH_OK)
        status = sitegraph_site_table(site, argv[2], options, &table, &message);
    sitegraph_site_close(site);
    if (status == SITEGRAPH_OK)
        print_table(table);
    else
        fprintf(stderr, "%s\n", message);
    free(message);
    sitegraph_table_free(table);
    return (int)status;
}
