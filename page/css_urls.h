/* Finds the addresses in a style sheet, by the tokens of CSS Syntax Level 3. */
#pragma once

#include <stdbool.h>

typedef void SgCssUrlVisitor(void *data, const char *reference, bool is_import);

void sg_css_visit_urls(const char *css, SgCssUrlVisitor *visit, void *data);
