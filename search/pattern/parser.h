/* A recursive-descent parser for expressions:
 *
 *     or      = and { "OR" and }
 *     and     = not { ["AND"] not }
 *     not     = "NOT" not | near
 *     near    = primary { "NEAR/n" primary }
 *     primary = words | regex | entity | field primary | "(" or ")"
 */
#pragma once

#include "search/pattern/expression.h"

/* Reads `line`, which is valid UTF-8, from `from` on. An error has its column in an
 * SgErrorLocation. */
SgExpression *sg_expression_parse(const char *line, const char *from, GError **error);
