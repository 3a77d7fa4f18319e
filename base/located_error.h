/* Errors that say where in the user's input their cause lies, so that no caller parses a message.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A member that does not apply is 0 or NULL. */
typedef struct {
    unsigned line;     /* From 1. */
    unsigned column;   /* From 1, in characters. */
    const char *key;   /* Of a configuration file. */
    const char *field; /* Of a form. */
    const char *cause; /* The message without the prefixes that were added later. */
} SgErrorLocation;

/* Gives `*error`, if there is one, a copy of `location`, with the present message as its cause. The
 * error loses its code, and counts as SG_ERROR_FAILED. Returns false, as sg_fail does. */
bool sg_error_locate(GError **error, SgErrorLocation location);

/* NULL for an error without one. The error owns it. */
const SgErrorLocation *sg_error_location(const GError *error);
