/* Contact cards: groups of contact details that are close together on a page. A card takes
 * the details directly above its address, and those that follow it, each within 100 bytes of text
 * of the last. */
#pragma once

#include "search/entities/entities.h"

/* How many of the `count` entities, which are in order, make the first card. It has at most one
 * address; without one, it has at most one entity of each type. */
size_t sg_card_length(const SgEntity *entities, size_t count);
