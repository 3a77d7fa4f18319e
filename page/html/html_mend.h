/* Makes up for libxml2 before 2.14, which does not cut HTML into tokens as browsers do. */
#pragma once

#include "page/html/html_reader.h"

/* Stands in the text where a block begins or ends: a tag would cost the parser far more. The page's
 * own become line feeds, as in a browser. */
enum { SG_MENDED_BLOCK_GAP = '\r' };

/* Sets `mended` to plain markup from which the old parser tells `reader` what a browser finds in
 * `source`, which is UTF-8. What the reader did not ask for is left out. */
void sg_html_mend(const SgHtmlSource *source, const SgTagIndex *index, const SgHtmlReader *reader,
                  GString *mended);
