#include "search/index/schema.h"

#include <sys/stat.h>

/* Raise it when the tables change, or the way a page becomes segments and words. */
enum { INDEX_VERSION = 5 };

/* Uses ctime, since programs can set a file's mtime to any value. */
char *sg_index_fingerprint(const SgSite *site) {
    struct stat store = {0};
    fstat(site->responses_fd, &store);
    return g_strdup_printf("sitegraph " SG_VERSION ", index %d, inode %ju, %jd bytes, changed "
                           "%jd.%09ld, crawled %s, %u URLs",
                           INDEX_VERSION, (uintmax_t)store.st_ino, (intmax_t)store.st_size,
                           (intmax_t)store.st_ctim.tv_sec, store.st_ctim.tv_nsec, site->info.time,
                           site->url_count);
}
