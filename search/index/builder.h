/* Writes the search index of a store. */
#pragma once

#include "graph/site.h"
#include "page/words/languages.h"

/* Replaces `path` atomically. Fails at once if another process is building it. */
bool sg_index_build(SgSite *site, const char *path, SgLanguages *languages, unsigned threads,
                    GError **error);
