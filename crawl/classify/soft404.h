/* Soft 404s: pages that are the site's answer for addresses which do not exist. That answer is
 * learnt by asking for such an address: once for each host, and again beside a page that hints at
 * it, as a shop may answer so only for its products. */
#pragma once

#include "crawl/classify/evidence.h"
#include "crawl/response.h"

/* Requests `url`, and returns the new response where its redirects end, with its body; or NULL. */
typedef SgResponse *(*SgProbe)(const char *url, void *data);

/* A new address in the folder of `page` that cannot exist. */
char *sg_unknown_address(const char *page);

typedef struct SgSoft404s SgSoft404s;

/* Borrows `evidence`. */
SgSoft404s *sg_soft404s_new(SgEvidence *evidence, SgProbe probe, void *data);
void sg_soft404s_free(SgSoft404s *soft404s);

/* Each plans a probe, unless one has covered that place, and returns whether one is due for it. */
bool sg_soft404s_plan_for_host(SgSoft404s *soft404s, uint32_t page);
bool sg_soft404s_plan_beside(SgSoft404s *soft404s, uint32_t page);

/* Plans beside pages that look alike: they share a title, and nearly their size. */
void sg_soft404s_plan_beside_twins(SgSoft404s *soft404s);

/* Plans beside a page of each script that serves many: it has an answer of its own. */
void sg_soft404s_plan_for_scripts(SgSoft404s *soft404s);

/* Sends the planned probes. Returns whether they have shown anything new: then the pages have to be
 * judged again, which may plan further requests. */
bool sg_soft404s_probe(SgSoft404s *soft404s);

bool sg_is_soft404(SgSoft404s *soft404s, uint32_t page);
