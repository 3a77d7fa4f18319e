/* The part of a text around its hits. */
#pragma once

#include "page/words/words.h"

enum { SG_SNIPPET_LENGTH = 160 };

/* A new string of at most `max_length` characters of `text`, cut between words, with "…" where some
 * are left out. It shows the first of the `hits`, which are sorted and do not overlap. If `marked`,
 * they are enclosed in SG_HIT_START and SG_HIT_END. */
char *sg_excerpt(const char *text, const SgRange *hits, size_t hit_count, size_t max_length,
                 bool marked);
