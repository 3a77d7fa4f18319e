/* The ids and names of a page's elements, as a compact set of hashes. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* One block, to be freed with g_free. NULL is the empty set. */
typedef struct SgIdSet SgIdSet;

/* Each of `ids` ends in a NUL. */
SgIdSet *sg_id_set_new(const GString *ids);

bool sg_id_set_contains(const SgIdSet *set, const char *id);
