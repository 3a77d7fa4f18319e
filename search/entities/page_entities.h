/* The entities of a whole page: those in its text, and those that its markup declares. */
#pragma once

#include "page/html/html.h"
#include "search/entities/entities.h"

/* Holds buffers and the last results. Each thread needs its own. */
typedef struct SgPageEntities SgPageEntities;

SgPageEntities *sg_page_entities_new(void);
void sg_page_entities_free(SgPageEntities *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgPageEntities, sg_page_entities_free)

/* The SgEntity of the contact details, sorted by start, and then those of the dates. `page` owns
 * them until its next call. Their positions are only good for comparing order and distance. */
const GArray *sg_page_entities_read(SgPageEntities *page, SgHtmlParser *parser,
                                    const SgHtmlSource *source, const char *url);
