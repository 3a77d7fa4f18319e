/* A table that the library has handed out. */
#pragma once

#include "api/audit/auditing.h"
#include "api/library/site.h"
#include "api/migration/comparison.h"
#include "api/search/search.h"

struct sitegraph_table {
    SgTable *shown;
    char **warnings;
    bool transposed; /* In a text file, as the command prints it. */

    /* What `shown` borrows from. All but the site may be NULL. */
    sitegraph_site *site;
    SgTable *whole;
    SgFindings *findings;
    SgPatterns *patterns;
    SgMatches *matches;
    SgSearchResult *search;
    SgComparison *comparison;
};
