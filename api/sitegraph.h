/* libsitegraph: crawl a site into a store, read its tables, and write its outputs.
 *
 * - `options` is NULL or a NULL-terminated list of "name=value" and "flag", with the names of the
 *   command line: {"max-pages=500", "raw", NULL}. docs/library.md lists those of each call.
 * - A call that fails sets `*message`, unless `message` is NULL, to one line that names the cause.
 *   The caller frees it with free(). A call that succeeds sets it to NULL.
 * - Texts are UTF-8. No call prints, exits or handles a signal.
 * - Use a handle, with any tables made from it, on one thread at a time. The functions that free a
 * handle accept NULL. */
#ifndef SITEGRAPH_H
#define SITEGRAPH_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Later versions may add to this and the other enums, and never renumber them. */
typedef enum {
    SITEGRAPH_OK,
    SITEGRAPH_FAILED,           /* For a cause that has no status of its own. */
    SITEGRAPH_INVALID_ARGUMENT, /* Such as an unknown option, table, column or extension. */
    SITEGRAPH_CANCELLED,
    SITEGRAPH_FILE_ERROR,       /* The system refused to read or write a file. */
    SITEGRAPH_BUSY,             /* Another process is writing the same file. */
    SITEGRAPH_BAD_STORE,        /* Damaged, of a later format, or no store at all. */
    SITEGRAPH_UNFINISHED_CRAWL, /* Choose the option "resume" or "restart". */
    SITEGRAPH_SITE_UNAVAILABLE, /* It is down, refuses the crawl or shows a placeholder. */
} sitegraph_status;

/* Such as "0.2.0". */
const char *sitegraph_version(void);

/* Crawling */

typedef struct sitegraph_crawler sitegraph_crawler;

/* Both are called on the thread that runs the crawl. */
typedef void sitegraph_progress_fn(void *data, size_t pages, size_t queued, size_t errors);
typedef void sitegraph_warning_fn(void *data, const char *message);

sitegraph_status sitegraph_crawler_new(const char *const *options, sitegraph_crawler **crawler,
                                       char **message);
void sitegraph_crawler_free(sitegraph_crawler *crawler);

void sitegraph_crawler_on_progress(sitegraph_crawler *crawler, sitegraph_progress_fn *callback,
                                   void *data);
void sitegraph_crawler_on_warning(sitegraph_crawler *crawler, sitegraph_warning_fn *callback,
                                  void *data);

/* Crawls the NULL-terminated `sources`, which are web addresses or one folder, and replaces the
 * file `store`. If the crawl is cancelled or the site goes down, `store` is left alone, and the
 * crawl can be resumed. */
sitegraph_status sitegraph_crawler_run(sitegraph_crawler *crawler, const char *const *sources,
                                       const char *store, char **message);

/* Ends this run of the crawler and any later one. Safe on any thread, in a callback and in a signal
 * handler. */
void sitegraph_crawler_cancel(sitegraph_crawler *crawler);

/* Sites */

typedef struct sitegraph_site sitegraph_site;

/* The options choose the part of the site, and the style of the map, for all its tables and
 * outputs. */
sitegraph_status sitegraph_site_open(const char *store, const char *const *options,
                                     sitegraph_site **site, char **message);
void sitegraph_site_close(sitegraph_site *site);

typedef enum {
    SITEGRAPH_EXPORT,        /* .gexf, .graphml, .csv, .mtx, .net or .dot */
    SITEGRAPH_MAP,           /* .png, .pdf, .svg or .html */
    SITEGRAPH_REPORT,        /* .pdf, .png or .svg */
    SITEGRAPH_FOLDER,        /* A folder with all that `sitegraph analyze` writes. */
    SITEGRAPH_REDIRECT_MAP,  /* .csv, .json, .conf or .htaccess; needs "compare=OLD" or "plan=FILE".
                              */
    SITEGRAPH_PLANNED_STORE, /* The site as the option "plan=FILE" changes it. */
} sitegraph_output;

/* The extension of `path` chooses the format. The file is replaced atomically. */
sitegraph_status sitegraph_site_write(sitegraph_site *site, sitegraph_output output,
                                      const char *path, const char *const *options, char **message);

/* Tables */

typedef struct sitegraph_table sitegraph_table;

typedef enum {
    SITEGRAPH_INTEGER,
    SITEGRAPH_REAL,
    SITEGRAPH_BOOLEAN,
    SITEGRAPH_TEXT,
} sitegraph_type;

/* The table of the command `name`: "pages", "links", "metrics", "sections", "path", "audit",
 * "suggest", "propose", "search", "match", "diff" or "whatif". Each takes "columns", "sort" and
 * "limit", beside the options of its own. The table may outlive the site. */
sitegraph_status sitegraph_site_table(sitegraph_site *site, const char *name,
                                      const char *const *options, sitegraph_table **table,
                                      char **message);
void sitegraph_table_free(sitegraph_table *table);

/* What limits the table, such as an incomplete crawl or a skipped check, as NULL-terminated
 * sentences.
 */
const char *const *sitegraph_table_warnings(const sitegraph_table *table);

/* Replaces the file `path`, which ends in .csv, .json or .txt. */
sitegraph_status sitegraph_table_write(const sitegraph_table *table, const char *path,
                                       char **message);

/* Rows and columns count from 0, and must be in range. The table owns the texts. */
size_t sitegraph_table_row_count(const sitegraph_table *table);
size_t sitegraph_table_column_count(const sitegraph_table *table);
const char *sitegraph_table_column_name(const sitegraph_table *table, size_t column);
sitegraph_type sitegraph_table_column_type(const sitegraph_table *table, size_t column);

/* A boolean is 0 or 1. NaN for an empty cell or a text. */
double sitegraph_table_number(const sitegraph_table *table, size_t row, size_t column);

/* NULL for an empty cell or a number. */
const char *sitegraph_table_text(const sitegraph_table *table, size_t row, size_t column);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
