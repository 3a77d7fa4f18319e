/* Each page is requested as a first-time visitor would, with no cookie from any other page. So
 * neither a session nor a choice of language can make one page depend on the order of the crawl.
 *
 * A site that turns such a visitor away may want a cookie first. Then the visit takes the way that
 * a browser would, with a cookie jar of its own: through the redirect, or by a page that sets
 * cookies. A temporary redirect that remains is requested again, to see if its target changes. */
#pragma once

#include "crawl/response.h"
#include "crawl/rules/scope.h"

/* What the visits to one host have learnt. It starts as zeros. */
typedef struct {
    GPtrArray *entrances;     /* URLs that set cookies which none before them did. */
    GHashTable *cookie_names; /* Of those cookies. */
    GHashTable *failures;     /* How often no way has led past a refusal, by where that points. */
    unsigned all_failures;
    unsigned best_way; /* The one that last worked. */
    unsigned passes;
    /* Those with which two visits were let in. Being equal, they cannot stand for a session. */
    char **cookies;
    unsigned checked_redirects;
} SgCookieWalls;

void sg_cookie_walls_clear(SgCookieWalls *walls);

typedef enum {
    SG_VISIT_ASKING,
    SG_VISIT_ON_DETOUR,
    SG_VISIT_ASKING_AGAIN,
    SG_VISIT_CHECKING_REDIRECT,
} SgVisitStage;

/* It starts as zeros. */
typedef struct {
    SgVisitStage stage;
    char **cookies;       /* To send next, as lines of a cookie file; or NULL. */
    char *address;        /* Of the page, once it has turned the visitor away... */
    SgResponse *refusal;  /* ...with this answer. */
    char **first_cookies; /* Those that came with it. */
    unsigned ways_tried;
    unsigned way;
    unsigned hops;
    unsigned checks_left;
} SgVisit;

void sg_visit_clear(SgVisit *visit);

/* The cookies for the next request of the visit, or NULL. */
char **sg_visit_cookies(const SgVisit *visit, const SgCookieWalls *walls);

/* Whether the next request is only for its status and headers. */
static inline bool sg_visit_is_aside(const SgVisit *visit) {
    return visit->stage == SG_VISIT_ON_DETOUR || visit->stage == SG_VISIT_CHECKING_REDIRECT;
}

typedef struct {
    SgCookieWalls *walls;
    const SgScope *scope;
    bool checks_redirects;
    bool (*is_allowed)(const char *url, void *data); /* By robots.txt. */
    void *data;
} SgVisitContext;

/* Takes in the answer for `*address`, and the `cookies` that the jar holds since, which it takes
 * over. Returns true if `*address` is to be requested next. Otherwise both
 * `*address` and `*response` are the page's. */
bool sg_visit_continue(SgVisit *visit, const SgVisitContext *context, char **address,
                       SgResponse **response, char **cookies);
