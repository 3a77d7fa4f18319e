/* What in a link suggests that it leads to a view of the software, and not to a page. */
#pragma once

#include "page/url/url_views.h"

typedef enum {
    SG_SIGN_COMMAND = 1 << 0,     /* ?action=history, ?oldid=7, /search */
    SG_SIGN_TOOL_WORD = 1 << 1,   /* /tea/history, which may also be an article. */
    SG_SIGN_ACCOUNT = 1 << 2,     /* /login, /cart */
    SG_SIGN_PRINT = 1 << 3,       /* ?print=1, /tea/amp */
    SG_SIGN_ARRANGEMENT = 1 << 4, /* ?sort=price */
    SG_SIGN_NOFOLLOW = 1 << 5,
    SG_SIGN_PAGER = 1 << 6,    /* Evidence for a page: it leads to more of a list. */
    SG_SIGN_REVISION = 1 << 7, /* ?id=HASH, ?h=main */
} SgSign;

/* Whether it has a commit's hash, or a branch as cgit names it. */
bool sg_may_name_revision(const SgParameter *parameter);

/* The SgSign bits of a URL alone. */
unsigned sg_url_signs(const SgUrlPath *url);

/* The SgSign bits of a link from `page` with the text `anchor`, except SG_SIGN_NOFOLLOW. */
unsigned sg_link_signs(const SgUrlPath *url, const SgUrlPath *page, SgUrlRelation relation,
                       const char *anchor);

typedef enum {
    SG_SUSPICION_NONE,
    SG_SUSPICION_SLIGHT, /* Its path derives from the page's, as those of many pages do. */
    SG_SUSPICION_STRONG,
} SgSuspicion;

SgSuspicion sg_suspicion_of(const SgUrlPath *url, SgUrlRelation relation, unsigned signs);
