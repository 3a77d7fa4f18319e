/* The report on a site: a first page that stands alone, then charts, tables and definitions. */
#pragma once

#include "viz/map/map.h"

/* The most findings of a check that are shown, or one more if that is the last. */
enum { SG_REPORT_MAX_CASES = 8 };

typedef enum { SG_PAPER_A4, SG_PAPER_LETTER } SgPaper;

typedef enum {
    SG_PAGE_KEPT,
    SG_PAGE_MOVED, /* To another address. */
    SG_PAGE_ADDED,
    SG_PAGE_GONE,
    SG_PAGE_UNKNOWN, /* The crawl of the other version cannot tell. */
    SG_MIGRATION_STATUS_COUNT,
} SgMigrationStatus;

/* An earlier version of the site, and what has changed since. */
typedef struct {
    const SgMap *old_map;
    const uint32_t *partners; /* The old node of each new one, or SG_NONE. No two have the same. */
    const SgMigrationStatus *old_statuses, *new_statuses; /* By node. */

    const SgTable *old_headline;
    const SgTable *figures; /* A row for the old version and one for the new. */
    const SgTable *changes; /* change, old_url, new_url, detail */
    const SgTable *kinds;   /* change, count, meaning */
    size_t mistake_kinds;   /* The first rows of `kinds`, up to this many, are mistakes. */
    const char *weight;     /* What the column `weight` of the changes holds; NULL without one. */
    const char *traffic;    /* A sentence on the traffic at risk, or NULL. */
    bool is_traffic_at_risk;
} SgMigration;

typedef struct {
    const SgMap *map;

    /* One row: diameter, average_degree, average_path_length, density, connected_pairs,
     * weak_components, strong_components, largest_strong_component, reciprocity, clustering and
     * engine. Any may be null or absent. */
    const SgTable *figures;
    const SgTable *path_lengths; /* Rows of length and pairs, or NULL. */

    /* One row: indexable, errors, warnings, notices and within_three_clicks, of which any may be
     * null; or NULL. */
    const SgTable *headline;

    /* The audit: all three, or none. */
    const SgTable *priorities; /* check, severity, url, sentence */
    const SgTable *checks;     /* check, severity, findings, pages, advice, skipped, why */
    const SgTable *findings;   /* check, severity, url, detail */

    const SgTable *suggestions; /* source, target, gain, pages, old_depth, new_depth; or NULL */
    const SgTable *topic_links; /* source, target, anchor, passage; or NULL */
    uint32_t topic_pages;       /* The main pages among which those were sought; 0 for all. */

    const char *workbook; /* The name of the file that lists all findings as tasks, or NULL. */

    /* What ranks the findings, such as "clicks", and their column `weight` holds. Both or neither.
     */
    const char *weight;
    const SgTable *page_weights; /* weight, by node */

    /* Both, or neither. */
    const SgTable *patterns; /* pattern, pages */
    const SgTable *matches;  /* pattern, url, text */

    const SgTable *left_out; /* kind, shape, urls, example; or NULL */

    const SgMigration *migration; /* Unless NULL, makes it the migration report. */
    bool is_filtered; /* The findings cover only the addresses that the map's scope names. */
    SgPaper paper;
} SgReport;
