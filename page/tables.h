/* Turns each row of a data table into one segment of a page's text, such as
 * "Tender: Road salt | Closing date: 4 March 2031". Layout tables stay as they are. */
#pragma once

#include "page/html/html.h"
#include "page/segment.h"

/* The tags and attributes that the reader must ask for. */
#define SG_TABLE_TAGS(wanted)                                                                      \
    [SG_TAG_TABLE] = (wanted), [SG_TAG_THEAD] = (wanted), [SG_TAG_TR] = (wanted),                  \
    [SG_TAG_TBODY] = (wanted), [SG_TAG_TD] = (wanted), [SG_TAG_TH] = (wanted)
#define SG_TABLE_ATTRIBUTES "role", "colspan", "rowspan"

/* The tables that are open while a page is read. `open` starts as NULL. */
typedef struct {
    GString *content; /* These two are those of its SgText. */
    GArray *segments;
    size_t max_length; /* Repeated headings may not make the text longer than this. */
    GArray *open;
} SgOpenTables;

void sg_tables_clear(SgOpenTables *tables);

/* Call these between segments. The end of a table replaces the segments that it holds. */
void sg_tables_start(SgOpenTables *tables, SgTag tag, const char *const *attributes);
void sg_tables_end(SgOpenTables *tables, SgTag tag);

/* A new copy of a segment, with only the values if it is a row. */
char *sg_row_without_headings(const char *segment);
