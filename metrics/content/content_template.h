/* Marks the template blocks in a batch of neighbouring pages. */
#pragma once

#include "metrics/content/page_blocks.h"

/* Sets `is_template` on the blocks that page/template_text.h finds repeated. Repeated prose is
 * template only if some page that has it also has text of its own. Otherwise those pages are near
 * duplicates, and it is their content. */
void sg_mark_template(SgPageBlocks *pages, size_t count);
