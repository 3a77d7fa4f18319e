/* Finds and reads _redirects, netlify.toml and vercel.json. */
#pragma once

#include "crawl/folder/files.h"
#include "crawl/folder/host_config.h"

/* Looks in the folder, and above it in the project that builds it. The caller frees the rules. Adds
 * new strings to `notices`. */
SgHostConfig sg_read_config_files(const SgFiles *files, GPtrArray *notices);
