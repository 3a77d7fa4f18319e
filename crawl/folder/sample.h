/* A few pages of a folder, read before the crawl to learn how the site is published. */
#pragma once

#include "crawl/folder/files.h"

/* References are as they were written, without query and fragment. Missing texts are NULL. */
typedef struct {
    char *file;
    char *site_name;      /* From its meta elements. */
    char *own_url;        /* Its canonical URL, or else its og:url. */
    GPtrArray *links;     /* Of a elements. */
    GPtrArray *resources; /* Scripts, styles, images and the base element. */
} SgSampledPage;

/* A new array of SgSampledPage, spread evenly over the folder. It begins with the home page, if
 * there is one. The same files always give the same sample. */
GArray *sg_sample_pages(const SgFiles *files);

bool sg_sampled_page_is_home(const SgSampledPage *page);
