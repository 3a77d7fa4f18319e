/* The tables and files that the interface makes from a store. */
#pragma once

#include "app/web/request.h"
#include "app/web/results/open_store.h"

/* A table or a search, which borrow from their open store, or an unlinked temporary file. */
typedef struct {
    SgTable *table;
    char **notes; /* Sentences to show beside the table or the download, or NULL. */
    SgSearchResult *search;
    FILE *file;
} SgResult;

void sg_result_clear(SgResult *result);

typedef struct SgResultKind SgResultKind;

typedef struct {
    const SgResultKind *kind;
    SgOpenStore *opened;
    const SgWebRequest *request; /* With only the fields that the kind depends on. */
} SgResultTask;

/* A kind has one of `tabulate`, `make` and `write`. */
struct SgResultKind {
    const char *name;
    const char *activity; /* Shown to the user while the result is computed. */
    SgTable *(*tabulate)(const SgResultTask *task, GError **error);
    bool (*make)(const SgResultTask *task, SgResult *result, GError **error);
    bool (*write)(const SgResultTask *task, FILE *stream, GError **error);
    const char *type;      /* Of a file. */
    const char *fields[8]; /* Those of a request that the result depends on. NULL-terminated. */
    bool is_comparison;    /* It also depends on a plan or another crawl: see compared.h. */
    bool is_read_only;     /* It adds nothing to the analysis, so it waits for no lock. */
    bool is_interactive;   /* It is quick and the user is waiting, so it runs at normal priority. */
    bool has_snippets;     /* Which a search computes only for the rows shown, if it can. */
};

/* Each list is in the file of its name, and ends with a kind without a name. */
extern const SgResultKind sg_site_results[], sg_page_results[], sg_audit_results[],
    sg_search_results[], sg_comparison_results[], sg_redirect_results[];

/* In no list, since it changes a file: records the `decision` on the redirect of an old `url`, with
 * any `target`. */
extern const SgResultKind sg_settle_redirect;

/* The comparison that the task's request names. The open store keeps it. */
const SgComparison *sg_result_comparison(const SgResultTask *task, GError **error);

const SgResultKind *sg_result_kind_find(const char *name, GError **error);

/* For a `make` whose result is a file. */
bool sg_result_open_file(const SgResultTask *task, SgResult *result, GError **error);

/* Opens the store first, if need be. Safe on any thread. */
bool sg_result_make(const SgResultTask *task, SgResult *result, GError **error);

/* Rewords a column of messages for the page, in a table that has its own cells. Returns the table,
 * which may be NULL. */
SgTable *sg_reword_column(SgTable *table, const char *name);
