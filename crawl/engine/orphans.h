/* URLs that no link need lead to: those of sitemaps, lists, the folder and the user's data. */
#pragma once

#include "crawl/engine/crawler.h"

void sg_seed_from_sitemaps(SgCrawler *crawler);
void sg_seed_from_list(SgCrawler *crawler);
void sg_seed_from_folder(SgCrawler *crawler);
void sg_seed_from_data(SgCrawler *crawler);
