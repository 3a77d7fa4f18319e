/* URLs that no link need lead to: those of sitemaps, lists and the folder. */
#pragma once

#include "crawl/engine/crawler.h"

void sg_seed_from_sitemaps(SgCrawler *crawler);
void sg_seed_from_list(SgCrawler *crawler);
void sg_seed_from_folder(SgCrawler *crawler);
