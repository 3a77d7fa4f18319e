/* What the imports of archives and of graph files share. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Zero is the default of each. */
typedef struct {
    char *start;     /* The start page. NULL: the one that the file names, or the only site root. */
    bool undirected; /* Every edge of a graph file goes both ways. */
    bool raw;        /* Do not classify the pages of an archive as copies or tools. */
    unsigned threads;
    int64_t now; /* Seconds since 1970. */

    /* Optional callbacks: for what was left out or changed, and for the number of pages read so
     * far. */
    void (*notice)(void *data, const char *message);
    void (*progress)(void *data, const char *file, uint32_t pages);
    void *data;
} SgImportOptions;

void sg_import_notice(const SgImportOptions *options, const char *format, ...) G_GNUC_PRINTF(2, 3);
