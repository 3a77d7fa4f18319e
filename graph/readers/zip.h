/* The members of a zip file, one after another. */
#pragma once

#include "graph/readers/input.h"

typedef struct SgZip SgZip;

/* Borrows both. Each member is called "NAME (MEMBER)". */
SgZip *sg_zip_open(SgInput *input, const char *name);
void sg_zip_free(SgZip *zip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgZip, sg_zip_free)

/* A new input, to be freed before the next call; NULL after the last. */
SgInput *sg_zip_next(SgZip *zip);

/* Whether a member, or the file, ended early. */
bool sg_zip_is_damaged(const SgZip *zip);
