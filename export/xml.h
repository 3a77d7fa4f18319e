/* What GEXF and GraphML share: escaping, and attributes that their readers accept. */
#pragma once

#include "graph/site.h"
#include "graph/table.h"

/* Escaped, and without the characters that XML cannot hold. */
void sg_xml_append_text(GString *out, const char *text);

/* A cell that is not null. */
void sg_xml_append_cell(GString *out, const SgColumn *column, size_t row);

/* The site's name, and what cut its crawl short. */
void sg_xml_append_description(GString *out, const SgSiteInfo *site);

typedef struct {
    const SgColumn *column;
    char *title; /* Escaped, as is the id. */
    char *id;
    bool is_long; /* It holds integers beyond 32 bits. */
} SgXmlAttribute;

/* The columns with a special meaning. Any may be NULL. */
typedef struct {
    const SgColumn *url, *title, *x, *y, *size, *color;
    GArray *attributes; /* All columns but the last four. */
} SgNodeColumns;

SgNodeColumns sg_node_columns(const SgTable *nodes);
void sg_node_columns_clear(SgNodeColumns *columns);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgNodeColumns, sg_node_columns_clear)

static inline bool sg_has_value(const SgColumn *column, size_t row) {
    return column && !sg_column_is_null(column, row);
}

/* The column that labels a node: its title, or else its url. NULL if it has neither. */
const SgColumn *sg_node_label(const SgNodeColumns *columns, size_t row);

/* Positions and sizes hold single precision, for which nine digits are enough. */
void sg_xml_append_float(GString *out, const char *before, const SgColumn *column, size_t row);
