/* Signs in a URL that a program generates pages without end. crawl/rules/traps.h acts on them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SG_TRAP_NONE,
    SG_TRAP_REPEAT,    /* One piece of the URL over and over. */
    SG_TRAP_CALENDAR,  /* A date, linked from a page with a date. */
    SG_TRAP_PAST_DATE, /* The same, before this year. */
    SG_TRAP_FAR_DATE,  /* The same, years ahead. */
    SG_TRAP_ONE_TIME,  /* A parameter or a folder name that looks random. */
    SG_TRAP_TWO_FILTERS,
    SG_TRAP_FILTERS,    /* Three or more. */
    SG_TRAP_SHUFFLE,    /* Folder names that recur, or that turn up at any depth. */
    SG_TRAP_PAGINATION, /* A page parameter one link beyond the highest so far. */
    SG_TRAP_COUNTER,    /* Any other such number. */
    SG_TRAP_KIND_COUNT,
} SgTrapKind;

/* Remembers the parts of the URLs it has seen, to notice URLs that only recombine them. */
typedef struct SgTrapSigns SgTrapSigns;

typedef struct {
    SgTrapKind kind;
    unsigned new_parts; /* Filter values, folder names and the like that were not seen before. */
    bool is_new_page_number;
} SgTrapSign;

SgTrapSigns *sg_trap_signs_new(int this_year);
void sg_trap_signs_free(SgTrapSigns *signs);

/* Both arguments are the path and query of a normalised URL. Call each once for a URL. */
SgTrapSign sg_trap_sign_of_mixture(SgTrapSigns *signs, const char *path, const char *source);
SgTrapKind sg_trap_sign_of_counting(SgTrapSigns *signs, const char *path, const char *source);

bool sg_path_repeats(const char *path);
bool sg_path_has_date(const SgTrapSigns *signs, const char *path);
