/* Cuts a view down to some of its rows. If the start page is dropped, the kept page that is nearest
 * to it becomes the start. */
#pragma once

#include "graph/view.h"

/* `kept` is by row. */
void sg_view_keep_rows(SgView *view, const bool *kept);

/* Keeps the URLs that match `pattern`, the value of the option `only`. It is an error if none does.
 */
bool sg_view_keep_matching(SgView *view, const char *pattern, GError **error);
