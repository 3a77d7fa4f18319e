/* The tables and files that the interface makes from a store. */
#pragma once

#include "api/audit/auditing.h"
#include "api/search/search.h"
#include "app/web/exchange.h"

/* A store that is kept open, with what its products share. Threads may share it. */
typedef struct {
    char *path;
    const SgAnalysisOptions *options;
    GMutex opening;
    SgTable *pages;   /* Once this is set, it and the analysis's site and view never change. */
    GMutex analysing; /* Held by whoever adds to the analysis, and for `findings`. */
    SgAnalysis *analysis;
    SgFindings *findings;
    GMutex indexing;
    bool is_indexed;
    SgEntityCensus *census; /* Made with the index. */
    SgLanguages *languages; /* Kept, as a dictionary is slow to load. */
} SgStudy;

void sg_study_clear(SgStudy *study);

/* A table or a search, which borrow from their study, or a file without a name. */
typedef struct {
    SgTable *table;
    SgSearchResult *search;
    FILE *file;
} SgProduct;

void sg_product_clear(SgProduct *product);

typedef struct SgRecipe SgRecipe;

struct SgRecipe {
    const char *name;
    const char *doing; /* What to tell whoever waits. */
    bool (*make)(const SgRecipe *recipe, SgStudy *study, const SgWebRequest *request,
                 SgProduct *product, GError **error);
    const char *fields[4]; /* Those of a request that the product depends on. NULL-ended. */
    bool is_urgent;        /* It answers a click or a keystroke, and is soon made. */
    SgTable *(*tabulate)(const SgFindings *findings);
    SgWriter *write;
    const char *type; /* Of a file. */
};

const SgRecipe *sg_recipe_find(const char *name, GError **error);

/* Opens the study first, if need be. Safe on any thread. */
bool sg_product_make(const SgRecipe *recipe, SgStudy *study, const SgWebRequest *request,
                     SgProduct *product, GError **error);
