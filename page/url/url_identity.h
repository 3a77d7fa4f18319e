/* Which spellings of a URL name the same page. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool drop_query;
    char **drop_parameters; /* NULL or NULL-ended. A name ending in `*` stands for a prefix. */
    char **secrets;         /* NULL or NULL-ended. Each gives way to a mask. */
} SgUrlRules;

/* Puts a mask such as "REDACTED-1" in place of each secret in any text, and back again. */
void sg_mask_secrets(GString *text, char *const *secrets);
void sg_unmask_secrets(GString *text, char *const *secrets);

/* Makes a resolved URL its page's identity: without credentials, fragment, session and tracking
 * parameters and what `rules` (or NULL) drop, and with escapes in one spelling. */
void sg_url_identify(GString *url, const SgUrlRules *rules);

/* The identity of what `reference` resolves to, as a new string, or NULL. `base` may be NULL. */
char *sg_url_identity(const char *reference, const char *base, const SgUrlRules *rules);
