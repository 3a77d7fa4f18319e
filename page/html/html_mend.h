/* Makes up for libxml2 before 2.14, which does not cut HTML into tokens as browsers do. */
#pragma once

#include "page/html/html_reader.h"

/* Stands in the text where a block begins or ends: a tag would cost the parser far more. The page's
 * own become line feeds, as in a browser. */
enum { SG_MENDED_BLOCK_GAP = '\r' };

/* All is written inside `body`, where the parser makes up no `head` or `p`. It would drop an `html`
 * tag there, so this empty element stands for the first one. */
#define SG_MENDED_HTML_TAG "basefont"

/* Sets `mended` to plain markup from which the old parser tells `reader` what a browser finds in
 * `source`, which is UTF-8. What the reader did not ask for is left out. Returns whether the
 * elements that remain are well nested; if not, the parser ends some of them early. */
bool sg_html_mend(const SgHtmlSource *source, const SgTagIndex *index, const SgHtmlReader *reader,
                  GString *mended);
