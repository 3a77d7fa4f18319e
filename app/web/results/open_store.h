/* A store that is kept open, with what its results share. Threads may share it. */
#pragma once

#include "api/audit/auditing.h"
#include "api/search/search.h"
#include "app/web/results/compared.h"

typedef struct {
    const char *root;
    char *name; /* Within `root`. */
    char *path;
    SgAnalysisOptions options; /* Those of the server. */
    struct {
        SgSectionRules *sections;
        SgUserData *data;
        char *weight;
    } own;
    GMutex open_lock;
    SgTable *pages;       /* Once this is set, it and the analysis's site and view never change. */
    GMutex analysis_lock; /* Held by whoever adds to the analysis, and for the next two. */
    SgFindings *findings;
    SgCompared *compared; /* The plan or the crawl that it was last compared with. */
    SgAnalysis *analysis;
    GMutex index_lock;
    bool is_indexed;
    SgEntityMentions *mentions; /* Made with the index. */
    SgLanguages *languages;     /* Kept, as a dictionary is slow to load. */
} SgOpenStore;

/* Needs only the first four members, and does nothing the second time. */
bool sg_open_store(SgOpenStore *opened, GError **error);
void sg_open_store_clear(SgOpenStore *opened);

/* The audit, made on first use. The caller holds `analysis_lock`. */
const SgFindings *sg_open_store_findings(SgOpenStore *opened, GError **error);
