/* URLs with placeholders, as in /{year}/{month}/{slug}/. A placeholder stands for one part of the
 * path, or for one value of the query. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct SgUrlPattern SgUrlPattern;

/* Whether `text` has a {name}. */
bool sg_has_placeholder(const char *text);

/* The regular expression for what a placeholder matches: {year}, {month} and {day} take only such
 * numbers. */
const char *sg_placeholder_regex(const char *name);

/* `url` is resolved, so its braces may be escaped. */
SgUrlPattern *sg_url_pattern_parse(const char *url);
void sg_url_pattern_free(SgUrlPattern *pattern);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgUrlPattern, sg_url_pattern_free)

/* The text before the first placeholder. */
const char *sg_url_pattern_prefix(const SgUrlPattern *pattern);

/* The NULL-ended names of the placeholders, in order. */
const char *const *sg_url_pattern_names(const SgUrlPattern *pattern);

/* If `url` matches, or lies under a URL that does: the length of the matching part. Otherwise 0.
 * `values`, unless NULL, is a table of owned strings that receives the value of each name. */
size_t sg_url_pattern_match(const SgUrlPattern *pattern, const char *url, GHashTable *values);

/* A new URL. `values` has every name of the pattern. An empty value takes its slash with it. */
char *sg_url_pattern_fill(const SgUrlPattern *pattern, GHashTable *values);
