/* What a finished site says of rendering. */
#pragma once

#include "graph/site.h"

typedef struct {
    bool has_samples;      /* Any were rendered. */
    const char *hindrance; /* Why no browser could be used, or NULL. */
    const SgSite *
        previous; /* Unless NULL: its rendered templates count as failed if there is a hindrance. */
} SgRenderingReport;

/* Sets SgSiteInfo.rendered. Marks the site as incomplete if pages could not be rendered, or if it
 * is only an application's empty shell. */
void sg_summarise_rendering(SgSite *site, SgRenderingReport report);

uint32_t sg_count_pages_with_scripts(const SgSite *site);
