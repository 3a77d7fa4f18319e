/* One contact detail or date in a text. */
#pragma once

#include "search/entities/country.h"

typedef enum {
    SG_ENTITY_EMAIL,
    SG_ENTITY_PHONE,
    SG_ENTITY_FAX,
    SG_ENTITY_ADDRESS,
    SG_ENTITY_ZIP,
    SG_ENTITY_DATE, /* The only one that is no contact detail. */
    SG_ENTITY_TYPE_COUNT,
} SgEntityType;

typedef struct {
    SgEntityType type;
    uint32_t start; /* Its bytes in the text. */
    uint32_t end;
    const char *value;        /* Normalised, as docs/entities.md describes. */
    const SgCountry *country; /* The country that its format implies, or NULL. */
} SgEntity;

/* Holds compiled expressions and the last results. Each thread needs its own. */
typedef struct SgEntityFinder SgEntityFinder;
