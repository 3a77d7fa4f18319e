/* The patterns of which one redirect may be an instance, such as
 * /{year}/{month}/{name}/ -> /blog/{name}/. */
#pragma once

#include "restructure/redirects/redirects.h"

typedef enum {
    SG_REGULAR_EXPRESSIONS, /* nginx and Apache, which also have conditions. */
    SG_PLACEHOLDERS,        /* _redirects: a placeholder is any whole part of the path. */
} SgPatternDialect;

/* The placeholder of _redirects for all the rest of a path. */
#define SG_SPLAT "splat"

/* As many as a server can refer to. */
enum { SG_MOST_PLACEHOLDERS = 9 };

/* The placeholders are {year}, {month}, {day}, {number}, {name} for any one part of the path,
 * {path} for one or more, {value} for that of a parameter, and {splat}. A second of one kind is
 * {name2}. */
typedef struct {
    char *from;
    char *to; /* NULL if the URLs are gone. */
} SgRuleShape;

void sg_rule_shape_clear(SgRuleShape *shape);

/* A new array of SgRuleShape, with the narrower before the wider. */
GArray *sg_rule_shapes_of(const SgRedirect *redirect, SgPatternDialect dialect);

/* Whether the shape begins with a fixed folder or a number. One that does not, such as /{name}/,
 * would catch what no crawl sees: /wp-admin/, or a search engine's verification file. */
bool sg_rule_shape_is_anchored(const SgRuleShape *shape);

/* The number, from 1, of the placeholder of `shape->from` that `placeholder` begins with. */
int sg_rule_shape_group(const SgRuleShape *shape, const char *placeholder);
