/* The nested lists of links on a page, such as a menu with submenus. */
#pragma once

#include "page/html/html.h"

/* Both texts are squeezed (page/squeeze.h). */
typedef struct {
    char *anchor;  /* The text of a link in a list. */
    char *heading; /* The text with which the outermost item around it begins. */
} SgMenuLink;

/* A new array of SgMenuLink in document order, which owns their texts. */
GArray *sg_menu_read(SgHtmlParser *parser, const SgHtmlSource *source);
