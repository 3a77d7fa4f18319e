/* A header in several rows, as a spreadsheet with merged cells or a pivot table has:
 *
 *     Page,Clicks,,Position
 *     ,2030,2031,
 */
#pragma once

#include <glib.h>

/* One new name for each column, such as "Clicks 2031". NULL if the rows, which are of strings, are
 * not one header: the upper may be a title, and the lower a row of totals. */
GPtrArray *sg_join_header_rows(const GPtrArray *upper, const GPtrArray *lower, size_t url_column);
