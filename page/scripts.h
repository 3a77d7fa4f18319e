/* The scripts of a page, as a sign of its template: pages with the same scripts behave alike. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* It starts as zeros. */
typedef struct {
    uint32_t files; /* The sum of the hashes of their names. */
    uint32_t inline_count;
} SgScriptSet;

/* Takes the attributes of a `script` element, which must include `src` and `type`. Data blocks,
 * such as JSON-LD, do not count. */
void sg_script_set_add(SgScriptSet *set, const char *const *attributes);

/* 0 for an empty set, and even for any other. */
uint32_t sg_script_set_hash(const SgScriptSet *set);

/* Whether a `script` element with these attributes is run, rather than holding data. */
bool sg_script_is_code(const char *const *attributes);
