/* Regular expressions that users write for URLs: --include, --exclude, --only and --sections. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A new GRegex, or a usage error that begins with `origin`, such as "--only". */
GRegex *sg_url_pattern_new(const char *pattern, const char *origin, GError **error);

/* The index of the first of `count` patterns that matches, or -1. People write patterns for the
 * whole URL or for its path, with escapes or without, so each of these spellings is tried. */
int sg_url_first_match(GRegex *const *patterns, size_t count, const char *url);

typedef struct SgUrlFilter SgUrlFilter;

/* Each list is NULL or NULL-ended. */
SgUrlFilter *sg_url_filter_new(char **include, char **exclude, GError **error);
void sg_url_filter_free(SgUrlFilter *filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgUrlFilter, sg_url_filter_free)

/* Whether the URL matches one of the patterns to exclude. */
bool sg_url_filter_excludes(const SgUrlFilter *filter, const char *url);

/* Why the filter leaves the URL out, or NULL if it keeps it. Safe on any thread. */
const char *sg_url_filter_refusal(const SgUrlFilter *filter, const char *url);
