/* The tables and files that the interface makes from a store. */
#pragma once

#include "api/audit/auditing.h"
#include "api/search/search.h"
#include "app/web/request.h"

/* A store that is kept open, with what its results share. Threads may share it. */
typedef struct {
    char *path;
    const SgAnalysisOptions *options;
    GMutex open_lock;
    SgTable *pages;       /* Once this is set, it and the analysis's site and view never change. */
    GMutex analysis_lock; /* Held by whoever adds to the analysis, and for `findings`. */
    SgAnalysis *analysis;
    SgFindings *findings;
    GMutex index_lock;
    bool is_indexed;
    SgEntityMentions *mentions; /* Made with the index. */
    SgLanguages *languages;     /* Kept, as a dictionary is slow to load. */
} SgOpenStore;

void sg_open_store_clear(SgOpenStore *opened);

/* A table or a search, which borrow from their open store, or an unlinked temporary file. */
typedef struct {
    SgTable *table;
    SgSearchResult *search;
    FILE *file;
} SgResult;

void sg_result_clear(SgResult *result);

typedef struct SgResultKind SgResultKind;

struct SgResultKind {
    const char *name;
    const char *activity; /* Shown to the user while the result is computed. */
    bool (*make)(const SgResultKind *kind, SgOpenStore *opened, const SgWebRequest *request,
                 SgResult *result, GError **error);
    const char *fields[4]; /* Those of a request that the result depends on. NULL-terminated. */
    bool is_interactive;   /* It is quick and the user is waiting, so it runs at normal priority. */
    bool has_snippets;     /* Which a search computes only for the rows shown, if it can. */
    SgTable *(*tabulate)(const SgFindings *findings);
    SgWriter *write;
    const char *type; /* Of a file. */
};

const SgResultKind *sg_result_kind_find(const char *name, GError **error);

/* Opens the store first, if need be. Safe on any thread. */
bool sg_result_make(const SgResultKind *kind, SgOpenStore *opened, const SgWebRequest *request,
                    SgResult *result, GError **error);
