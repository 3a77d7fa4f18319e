/* Netlify's rules. Cloudflare Pages and GitLab Pages read _redirects too. */
#pragma once

#include "crawl/folder/host_config.h"

#include <jansson.h>

void sg_netlify_read_redirects(SgHostConfig *config, const char *text);

/* `root` is that of netlify.toml. */
void sg_netlify_read_config(SgHostConfig *config, const json_t *root);
const char *sg_netlify_output_folder(const json_t *root);
