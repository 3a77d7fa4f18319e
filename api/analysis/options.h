/* The options of an analysis. */
#pragma once

#include "api/search/matches.h"
#include "graph/view.h"
#include "metrics/figures.h"
#include "metrics/section_rules.h"
#include "viz/layout/layout.h"
#include "viz/map/map.h"

typedef enum { SG_LINKS_ALL, SG_LINKS_CONTENT } SgLinkChoice;
typedef enum { SG_GROUP_NONE, SG_GROUP_SECTION, SG_GROUP_HOST } SgGrouping;

/* The names of those values. Both lists are NULL-terminated. */
extern const char *const sg_link_choice_names[];
extern const char *const sg_grouping_names[];

/* Zero is the default of each. */
typedef struct {
    SgNodeChoice nodes;
    SgLinkChoice links;
    char **include; /* Regular expressions: results cover only the URLs that match one. */
    char **exclude; /* Regular expressions: results cover no URL that matches one. */
    /* For one version of two: it is no error if `include` and `exclude` leave no page, or if it
     * lacks the column `weight`. */
    bool may_be_empty;
    SgSectionRules *section_rules; /* Or NULL. */
    char *only;                    /* A regular expression for the URLs to keep. */
    char *around;                  /* The URL whose neighbourhood to keep. */
    uint32_t radius;               /* Of that neighbourhood, in links. The default is 1. */
    SgGrouping group;
    bool exact; /* No sampling, whatever the size. */
    SgDistanceEngine engine;
    SgLayoutKind layout;
    uint32_t seed;
    SgStyleOptions style;
    SgPatterns *patterns;    /* Or NULL. Their matches become columns: see match_columns.h. */
    char *language;          /* Of all pages; NULL for each page's own. */
    struct SgUserData *data; /* Or NULL. Its columns are joined to the pages: see data_columns.h. */
    char *weight;            /* The column that ranks results, or "none". */
    char **extractions;      /* Each is NAME=XPATH, and becomes a column. */
    unsigned threads;
} SgAnalysisOptions;

/* `include` and `exclude` with their values, in a new string for a message; NULL without them. */
char *sg_describe_filter(const SgAnalysisOptions *options);
