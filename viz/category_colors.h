/* A colour for each of many categories, such that neighbours on the map look different. */
#pragma once

#include "viz/categories.h"
#include "viz/palette.h"

/* Further categories are left grey. */
enum { SG_MAX_COLORED_CATEGORIES = 500 };

/* A new array by category, of at most SG_MAX_COLORED_CATEGORIES. The largest have the main colours,
 * which no other gets. The rest share the further colours, by the columns x and y of `nodes` if it
 * has them; no colour is used twice while another is unused. */
SgColor *sg_color_categories(const SgCategories *categories, const SgTable *nodes);
