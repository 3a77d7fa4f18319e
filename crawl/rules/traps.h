/* The guard against endless spaces of URLs: calendars, filters that multiply, paths that loop.
 *
 * Each kind of trap has a budget of URLs. A URL that only recombines parts of earlier ones uses up
 * one; new parts in URLs and new words in pages add to it. So a real site stays within its budget,
 * while generated pages, which have nothing new, soon exhaust theirs. */
#pragma once

#include "crawl/options.h"
#include "page/page.h"

typedef struct SgTraps SgTraps;

/* A folder is finite but for its symbolic links, so `in_folder` leaves only the guard on loops. */
SgTraps *sg_traps_new(const SgCrawlOptions *options, bool in_folder);
void sg_traps_free(SgTraps *traps);

typedef enum {
    SG_TRAP_GO,
    SG_TRAP_PUT_OFF, /* Crawl it when nothing else is left, so that it starves nothing. */
    SG_TRAP_HOLD,
} SgTrapVerdict;

/* For a URL met for the first time, or a held one met again, on the page `source`. */
SgTrapVerdict sg_traps_judge(SgTraps *traps, uint32_t number, const char *url, const char *source);

/* Under --max-pages: whether a URL lies beside suspect ones, and had better wait with them. */
bool sg_traps_is_near(const SgTraps *traps, const char *url);

/* For each page that was read. */
void sg_traps_learn(SgTraps *traps, uint32_t number, const SgPage *page);

/* Gives a held URL for which there is budget again. False if there is none. */
bool sg_traps_release(SgTraps *traps, uint32_t *number);

/* The kind of trap that a held URL belongs to, such as "an endless calendar". Static. */
const char *sg_traps_name(const SgTraps *traps, uint32_t number);
