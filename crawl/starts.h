/* What the user typed as sources, as URLs to start from. */
#pragma once

#include "crawl/fetch/folder.h"
#include "crawl/options.h"

typedef struct {
    GPtrArray *urls;     /* Identities. */
    SgFolder *folder;    /* Or NULL. */
    bool is_inferred;    /* The folder's files, and not the user, have chosen the URLs' origin. */
    char *name;          /* Of the host, the folder or the query. */
    char *user;          /* The NAME:PASSWORD that the first address held, or NULL. */
    SgSettings settings; /* The sources, and the address of a folder. */
} SgStarts;

/* Sets `url` to the web address that a user means by `typed`, which may lack its scheme. */
bool sg_resolve_typed(GString *url, const char *typed, GError **error);

bool sg_starts_read(SgStarts *starts, const SgCrawlOptions *options, GError **error);
void sg_starts_clear(SgStarts *starts);

/* A new string: `name`, or for a folder of unnamed host what the crawled `site` calls itself. */
char *sg_starts_name_site(const SgStarts *starts, const SgSite *site);
