/* What link suggestions and proposals need of an analysis. */
#pragma once

#include "api/analysis/analysis.h"
#include "metrics/text/site_text.h"

/* The text of the analysis's whole site, not read yet. It fails on a store without page sources. */
SgSiteText *sg_analysis_site_text(SgAnalysis *analysis, GError **error);

/* For each page, 1 plus its weight as a multiple of the average, in a new array. NULL if the
 * analysis has no weights. */
double *sg_page_favour(const SgAnalysis *analysis);

/* Whether any page has a stored source, as none of an imported graph has. Loads the site's URLs. */
bool sg_site_has_text(SgSite *site);
