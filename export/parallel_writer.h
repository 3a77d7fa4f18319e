/* Formats the long parts of a file on several threads, and writes them in order. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <stdio.h>

/* Appends the items from `first` up to `end`. Calls on several threads overlap. */
typedef void SgAppendItems(GString *out, uint32_t first, uint32_t end, const void *data);

/* Writes and empties `before`, and then writes `count` items. */
void sg_write_in_blocks(GString *before, uint32_t count, SgAppendItems *append, const void *data,
                        unsigned threads, FILE *stream);
