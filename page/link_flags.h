/* The attributes of a link, and the region of the page that it is in. */
#pragma once

enum {
    SG_LINK_NOFOLLOW = 1 << 0,
    SG_LINK_IN_NAV = 1 << 1,
    SG_LINK_IN_HEADER = 1 << 2,
    SG_LINK_IN_FOOTER = 1 << 3,
    SG_LINK_IN_ASIDE = 1 << 4,
    SG_LINK_FRAME = 1 << 5,
    SG_LINK_REFRESH = 1 << 6,
    SG_LINK_SUBMITS = 1 << 7, /* A script turns a click on it into a POST or DELETE request. */
    SG_LINK_IN_TEMPLATE = SG_LINK_IN_NAV | SG_LINK_IN_HEADER | SG_LINK_IN_FOOTER | SG_LINK_IN_ASIDE,
};
