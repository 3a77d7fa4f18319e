/* What all calls of the library share: reading their options, and returning their status. */
#pragma once

#include "api/option_bindings.h"
#include "api/sitegraph.h"

/* Takes ownership of `error`, which is NULL on success. */
sitegraph_status sg_call_finish(GError *error, char **message);

/* Sets the NULL-terminated "name=value" and "flag" in `settings`, the zeroed struct of `groups`.
 * Call sg_option_bindings_clear afterwards, even if this fails. */
bool sg_call_read_options(const SgOptionBinding *groups, const char *const *options, void *settings,
                          GError **error);

/* Fails if the program's locale has a decimal comma, which would corrupt the numbers in outputs. */
bool sg_call_check_locale(GError **error);
