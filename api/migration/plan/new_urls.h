/* The URLs at which a step puts the pages that it moves. */
#pragma once

#include "api/migration/plan/run.h"

/* Each returns a new array of new strings, one for each selected page. */

/* For "move ... to", where `destination` takes the place of `source`. */
GPtrArray *sg_urls_at(SgPlanRun *run, const SgOperand *source, const SgSelection *selection,
                      const char *destination, GError **error);

/* For "move ... under", where the last part of each address is kept. `folder` is resolved. */
GPtrArray *sg_urls_under(SgPlanRun *run, const SgOperand *source, const SgSelection *selection,
                         const char *folder);

/* The part of a URL that "move ... under" keeps: its last name with what follows, where an index
 * file counts for nothing. It points into `url`. */
const char *sg_url_last_part(const char *url);

/* The listing of the category that a named section is, or SG_NONE. */
uint32_t sg_section_listing(const SgPlanRun *run, const SgSelection *selection);
