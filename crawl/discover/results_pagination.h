/* Recognises the pagination and sorting links on a page of a site's search results. */
#pragma once

#include <stdbool.h>

/* Whether a link on results page `number`, at `url`, leads to the next page. */
bool sg_is_next_results_page(const char *url, unsigned number, const char *target,
                             const char *anchor);

/* Whether `target` shows the same results as `url`: another page of them, or another sort order. */
bool sg_is_other_view(const char *url, const char *target);
