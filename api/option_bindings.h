/* The options of a command or of a library call: several groups that fill one struct. */
#pragma once

#include "base/option.h"

/* A group, and where its struct lies within the settings. A list of them ends with a zeroed one. */
typedef struct {
    const SgOptionGroup *group;
    size_t offset;
} SgOptionBinding;

/* Sets the defaults in the zeroed `settings`. */
void sg_option_bindings_init(const SgOptionBinding *bindings, void *settings);
void sg_option_bindings_clear(const SgOptionBinding *bindings, void *settings);

/* NULL if no option has that name. Sets `offset`, unless it is NULL, to that of its group. */
const SgOption *sg_option_bindings_find(const SgOptionBinding *bindings, const char *name,
                                        size_t *offset);

/* Appends the names of all options, which stay borrowed. */
void sg_option_bindings_add_names(const SgOptionBinding *bindings, GPtrArray *names);
