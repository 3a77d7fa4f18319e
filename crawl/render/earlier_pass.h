/* The answers of a pass over the site, from which the next pass is served in place of the site. */
#pragma once

#include "crawl/engine/crawler.h"

typedef struct SgEarlierPass SgEarlierPass;

/* Takes over the crawler's journal, and frees its path for the next. */
SgEarlierPass *sg_earlier_pass_new(SgCrawler *crawler);
void sg_earlier_pass_free(SgEarlierPass *pass);

void sg_earlier_pass_attach(SgEarlierPass *pass, SgCrawler *next);
