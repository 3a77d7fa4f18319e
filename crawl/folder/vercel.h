/* Vercel's rules. `root` is that of vercel.json. */
#pragma once

#include "crawl/folder/host_config.h"

#include <jansson.h>

void sg_vercel_read_config(SgHostConfig *config, const json_t *root);
const char *sg_vercel_output_folder(const json_t *root);
