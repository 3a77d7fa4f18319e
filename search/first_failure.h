/* Keeps the error of the lowest-numbered page that failed, so that the error reported does not
 * depend on the timing of threads. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Initialise it with zeros. */
typedef struct {
    GMutex mutex;
    uint32_t page;
    GError *error;
} SgFirstFailure;

/* Whether a page before `page` has failed, so that `page` can be skipped. */
bool sg_first_failure_precedes(SgFirstFailure *failure, uint32_t page);

/* Takes ownership of `error`. */
void sg_first_failure_note(SgFirstFailure *failure, uint32_t page, GError *error);

/* Propagates the error, if any. Returns true if there was none. */
bool sg_first_failure_finish(SgFirstFailure *failure, GError **error);
