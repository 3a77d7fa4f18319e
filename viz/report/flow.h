/* Page layout from top to bottom: each call takes the height that it needs, and starts a new page
 * if necessary. Lengths are in points. */
#pragma once

#include "graph/site.h"
#include "viz/text.h"

#define SG_BODY_SIZE 9.5
#define SG_SMALL_SIZE 8.0

typedef struct {
    SgCanvas *canvas;
    const SgSiteInfo *site;
    SgBox area; /* Within the margins. */
    double y;   /* Where the next thing goes. */
    int page;   /* From 1. */
} SgFlow;

/* Starts page one. The footer of each page has the site's name, the page number and, for an
 * incomplete crawl, a warning. */
SgFlow sg_flow_begin(SgCanvas *canvas, const SgSiteInfo *site);

void sg_flow_new_page(SgFlow *flow);

/* The height that is left on this page. */
double sg_flow_space_left(const SgFlow *flow);

/* Starts a new page unless `height` is left on this one, and returns whether it did. */
bool sg_flow_ensure_space(SgFlow *flow, double height);

/* A box of the full width, for the caller to draw in. */
SgBox sg_flow_allocate(SgFlow *flow, double height);

/* A bookmarked heading and its introduction, which may be NULL. They stay on one page with the next
 * `keep_with_next` points of content. */
void sg_flow_heading(SgFlow *flow, const char *title, const char *intro, double keep_with_next);

typedef struct {
    const char *title;
    const char *intro; /* May be NULL. */

    /* Only a subheading, which opens a group within a part, has these. */
    const char *count_text;
    SgColor color;
} SgHeading;

void sg_flow_subheading(SgFlow *flow, const SgHeading *heading, double keep_with_next);

/* Text of the full width, unless `style` has another. */
SgBox sg_flow_text(SgFlow *flow, const char *text, SgTextStyle style);

/* A term in bold, with its paragraph beside it. */
void sg_flow_definition(SgFlow *flow, const char *term, const char *text);
