/* What all calls of the library share: reading their options, and returning their status. */
#pragma once

#include "api/sitegraph.h"
#include "base/option.h"

/* Takes over `error`, which is NULL on success. */
sitegraph_status sg_call_finish(GError *error, char **message);

/* Sets the NULL-ended "name=value" and "flag" in `settings`, the struct of the NULL-ended `groups`.
 * Call sg_call_clear_options afterwards, even if this fails. */
bool sg_call_read_options(const SgOptionGroup *const *groups, const char *const *options,
                          void *settings, GError **error);
void sg_call_clear_options(const SgOptionGroup *const *groups, void *settings);

/* Fails if the program's locale would write numbers that no other program reads. */
bool sg_call_check_locale(GError **error);
