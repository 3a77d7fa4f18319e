/* The start page of an import. */
#pragma once

#include "graph/site_builder.h"

/* Sets `start` to the page that `wanted` names: by its label, by its URL with any scheme and with
 * or without "www.", or by its path if only one page has that. Fails, naming the nearest page, if
 * there is none. */
bool sg_find_start(const SgSiteBuilder *builder, const char *wanted, uint32_t *start,
                   GError **error);

/* The page at the root of a site if there is just one, or SG_NONE. Where "/" is no page, an index
 * file beside it stands for it. */
uint32_t sg_find_only_root(const SgSiteBuilder *builder);
