/* Files made from an analysis. The extension of a file chooses its format. */
#pragma once

#include "api/analysis/analysis.h"
#include "base/option.h"
#include "export/gexf.h"
#include "viz/report/report.h"

/* Zero is the default of each. */
typedef struct {
    SgGexfVersion gexf_version;
    bool matrix;    /* A CSV file holds the adjacency matrix, not the edge list. */
    char **columns; /* For GEXF and GraphML, besides the usual ones. NULL or NULL-terminated. */
    uint32_t width;
    uint32_t height;
    SgPaper paper;
    char *title;     /* What maps and reports call the site. */
    char *old_store; /* What the migration report compares the site with. */
    char *base_url;  /* The public address of the site, for a sitemap. */
    /* The `path` of a writer is a real one, so a long sitemap may put its parts beside it. */
    bool may_write_more_files;
} SgOutputOptions;

/* What the files that are handed over add to the default columns of `pages`. NULL-terminated. */
extern const char *const sg_handover_columns[];

/* Writes to `stream` what belongs in a file named `path`. Once the analysis has all that they need,
 * several writers may run at once. */
typedef bool SgWriter(SgAnalysis *analysis, const SgOutputOptions *options, const char *path,
                      FILE *stream, GError **error);

SgWriter sg_write_export, sg_write_map, sg_write_report, sg_write_migration_report, sg_write_pages,
    sg_write_workbook, sg_write_sitemap;

/* Replaces the file at `path` with what `writer` makes. */
bool sg_save(SgWriter *writer, SgAnalysis *analysis, const SgOutputOptions *options,
             const char *path, GError **error);

#define SG_PICTURE_EXTENSIONS                                                                      \
    [SG_PICTURE_PNG] = ".png", [SG_PICTURE_PDF] = ".pdf", [SG_PICTURE_SVG] = ".svg"

/* The index of the extension of `path` among the NULL-terminated `known`, or -1 with a usage error.
 */
int sg_choose_extension(const char *path, const char *const *known, GError **error);
