/* Errors. A message is one line that names the file or URL, the cause, and what to do. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SG_ERROR (sg_error_quark())
GQuark sg_error_quark(void);

typedef enum {
    SG_ERROR_FAILED,
    SG_ERROR_USAGE, /* The request itself was wrong. */
    SG_ERROR_INTERRUPTED,
    SG_ERROR_FILE,             /* The system refused to read or write one. */
    SG_ERROR_BUSY,             /* Another process is writing the same file. */
    SG_ERROR_BAD_STORE,        /* Damaged, of a later format, or no store at all. */
    SG_ERROR_UNFINISHED_CRAWL, /* The journal of an interrupted crawl exists. */
    SG_ERROR_SITE_UNAVAILABLE, /* It is down, refuses the crawl or shows a placeholder. */
} SgErrorCode;

/* Each of these sets `error` and returns false, for `return sg_fail(...)`. */
bool sg_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool sg_fail_usage(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool sg_fail_as(GError **error, SgErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* "cannot VERB PATH: " and the cause in errno. */
bool sg_fail_errno(GError **error, const char *verb, const char *path);

/* A usage error for a `name` that is none of the NULL-ended `known`: it names the nearest one, or
 * all of them if none is near. `noun` says what they are, such as "column". */
bool sg_fail_unknown(GError **error, const char *noun, const char *name, const char *const *known);

/* The index of `name` among the NULL-ended `known`, or -1 with the error of sg_fail_unknown. */
int sg_choose(const char *noun, const char *name, const char *const *known, GError **error);

/* The number of insertions, deletions, replacements and transpositions of bytes that turn one
 * string into the other. */
size_t sg_edit_distance(const char *a, const char *b);
