/* A passage: about a kilobyte of a page's text, packed so that it can be read without the rest. */
#pragma once

#include "page/text.h"

/* Reusable zstd contexts and a buffer. Each thread needs its own. */
typedef struct SgPassagePacker SgPassagePacker;

SgPassagePacker *sg_passage_packer_new(void);
void sg_passage_packer_free(SgPassagePacker *packer);

/* Packs some segments from `*next` on, and moves it past them. A page's first passage has the title
 * and the metas, and no segments if the page begins with a menu. */
GBytes *sg_passage_pack(SgPassagePacker *packer, const SgText *text, bool is_first, size_t *next);

/* Replaces the contents of `text`. False if the passage is damaged. */
bool sg_passage_unpack(SgPassagePacker *packer, GBytes *passage, SgText *text);
