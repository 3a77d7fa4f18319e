/* Compares two versions of a page as multisets of passages, so that their order does not count. */
#pragma once

#include <glib.h>

/* Both are arrays of int64_t, with a hash for each passage. Returns a new array of guint: the
 * places in `these`, in order, of the passages that `those` lacks. Of a passage that `these` merely
 * has more often, they are the last places. */
GArray *sg_extra_passages(const GArray *these, const GArray *those);
