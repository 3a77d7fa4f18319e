/* The hosts that a discovery has met. It enters the most promising, as far as its budget goes. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A host with its twins. */
typedef struct {
    bool is_entered;
    bool is_searched; /* Its search form has been sent. */
    bool wants_post;  /* It has one that only --post-forms would send. */
    uint32_t fetches;
    float promise;   /* The priority of the best link worth crossing for, or -INFINITY. */
    GArray *waiting; /* The numbers of its URLs, until it is entered. */
} SgRegion;

typedef struct {
    GHashTable *regions;
    GPtrArray *candidates; /* The regions with a promise. Some may be entered by now. */
    uint32_t entered;
} SgTerritory;

void sg_territory_init(SgTerritory *territory);
void sg_territory_clear(SgTerritory *territory);

/* The territory owns it. */
SgRegion *sg_territory_region(SgTerritory *territory, const char *url);

void sg_territory_propose(SgTerritory *territory, SgRegion *region, float promise);

/* The most promising region that is not entered, or NULL. The earliest wins a tie. */
SgRegion *sg_territory_best(const SgTerritory *territory);
