/* E-mail addresses, phone and fax numbers, postal addresses, postcodes and dates in text. */
#pragma once

#include "search/dates/dates.h"
#include "search/entities/entity.h"

extern const char *const sg_entity_type_names[SG_ENTITY_TYPE_COUNT];

/* A set of types, with the bit `1 << type` for each. */
typedef unsigned SgEntityTypes;

enum {
    SG_ENTITIES_ALL_TYPES = (1 << SG_ENTITY_TYPE_COUNT) - 1,
    SG_ENTITIES_CONTACTS = SG_ENTITIES_ALL_TYPES & ~(1 << SG_ENTITY_DATE),
    SG_ENTITIES_CARDS = 1 << SG_ENTITY_TYPE_COUNT, /* Group them into contact cards. */
};

/* Adds the type of that name, in any letter case and with or without "#". "all" adds the contact
 * details and SG_ENTITIES_CARDS. An unknown name is a usage error that lists the valid ones. */
bool sg_entity_types_add(SgEntityTypes *types, const char *name, GError **error);

/* Orders entities by start, and then by type. */
int sg_entity_compare(const void *a, const void *b);

SgEntityFinder *sg_entity_finder_new(void);
void sg_entity_finder_free(SgEntityFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgEntityFinder, sg_entity_finder_free)

/* For the values of the dates that it finds from now on. At first the day comes first. */
void sg_entity_finder_set_date_order(SgEntityFinder *finder, SgDateOrder order);

/* The SgEntity of `types` in `text`, sorted by start. The finder owns them until its next call.
 * `text` is valid UTF-8: one segment, or several separated by NULs or newlines, such as
 * SgText.content. With several, a label applies to the next cell, and an address may span lines.
 * `country` is from sg_country_of_page, or NULL. */
const GArray *sg_entities_find(SgEntityFinder *finder, const char *text, size_t length,
                               const SgCountry *country, SgEntityTypes types);
