/* The entities on a site's pages, as a table. */
#pragma once

#include "api/search/entity_mentions.h"
#include "graph/table.h"

/* A row for each distinct entity of `types` on the `count` `pages`, which `mentions` must cover,
 * those on most pages first: `type`, `value`, `pages`, and `urls`, separated by spaces. With
 * SG_ENTITIES_CARDS a row is a contact card, and has the columns `address`, `zip`, `phone`, `fax`
 * and `email` too. The caller owns the table. */
SgTable *sg_entity_table(const SgSite *site, const SgEntityMentions *mentions,
                         const uint32_t *pages, size_t count, SgEntityTypes types);
