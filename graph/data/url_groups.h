/* Numbers the different URLs of a data file, however each is spelled. */
#pragma once

#include "graph/data/user_data.h"

typedef struct SgUrlGroups SgUrlGroups;

SgUrlGroups *sg_url_groups_new(void);
void sg_url_groups_free(SgUrlGroups *groups);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgUrlGroups, sg_url_groups_free)

/* Counts a row with this cell, and returns the number of its URL. A new URL gets the next one. */
uint32_t sg_url_groups_add(SgUrlGroups *groups, const char *cell);

/* A new file with a row for each URL, and as yet none of the user's columns. It keeps the texts of
 * `groups` alive. */
SgDataFile *sg_url_groups_to_file(const SgUrlGroups *groups, const char *name);

/* Spells in `url` the address of a row that gives its host, which may be NULL, apart from its path.
 * Returns its text. */
const char *sg_url_on_host(GString *url, const char *host, const char *path);

/* Whether the `url` of a data file is an address, and not some other text. */
static inline bool sg_is_data_address(const char *url) {
    return *url == '/' || strncmp(url, "https://", strlen("https://")) == 0 ||
           strncmp(url, "http://", strlen("http://")) == 0;
}
