/* The user's data joined to a site: the URL that each of its rows means. */
#pragma once

#include "graph/data/user_data.h"
#include "graph/site.h"

typedef enum {
    SG_ROW_MATCHED,
    SG_ROW_NOT_CRAWLED, /* It lies on the site, but the crawl did not meet it. */
    SG_ROW_OTHER_SITE,
    SG_ROW_NOT_A_URL,
} SgRowMatch;

typedef struct {
    const SgDataFile *file;
    uint32_t *urls;   /* For each row: the site's URL, or SG_NONE. */
    uint8_t *matches; /* For each row: an SgRowMatch. */
    /* If no row lies on the site's own host, as with a folder or a staging copy: the host whose
     * paths were taken for the site's. Otherwise NULL. */
    char *other_host;
    int64_t row_count; /* Both count the rows as they were in the file. */
    int64_t unmatched_count;
} SgJoinedFile;

typedef struct SgDataJoin {
    const SgSite *site;
    SgUserData *data;
    size_t file_count;
    SgJoinedFile *files;
} SgDataJoin;

/* Takes ownership of `data`, and borrows the site, whose URLs must be loaded. */
SgDataJoin *sg_data_join_new(const SgSite *site, SgUserData *data, unsigned threads);
void sg_data_join_free(SgDataJoin *join);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgDataJoin, sg_data_join_free)

/* The internal URL that the numbers of `url` count for: where its redirects end, and the original
 * of a copy. If they end on another site or never, it is `url` itself. */
uint32_t sg_data_landing(const SgUrlRecord *urls, uint32_t url);

/* Adds the user's `column` to `table` as `name`. `rows` has the table's row, or SG_NONE, for each
 * URL of the site. NULL stands for the URL's own number. */
void sg_data_join_add_column(const SgDataJoin *join, const char *column, const uint32_t *rows,
                             SgTable *table, const char *name);

/* A new table of the rows that match no URL: file, url, reason, rows and the user's columns. It
 * borrows from `join`. */
SgTable *sg_data_join_unmatched(const SgDataJoin *join);

/* A new table of the URLs that lie on the site but were not crawled, each once: `url`, and the
 * user's NULL-terminated `columns`. */
SgTable *sg_data_join_not_crawled(const SgDataJoin *join, const char *const *columns);
