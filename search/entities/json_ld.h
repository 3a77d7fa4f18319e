/* The contact details in a page's schema.org JSON-LD. */
#pragma once

#include "page/contact_text.h"

/* Adds an SgMark for each detail, at synthetic positions after the page's text. The marks of one
 * script are adjacent, with each address before its owner's numbers. Invalid JSON is skipped. */
void sg_json_ld_mark(SgContactText *text);
