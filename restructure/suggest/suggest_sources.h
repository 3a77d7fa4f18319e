/* Finds a related page from which each page could be linked. */
#pragma once

#include "restructure/suggest/suggest_input.h"

typedef struct {
    uint32_t node;
    SgRelation relation;
} SgLinkSource;

/* The folders of a site's URLs. It borrows `input`. */
typedef struct SgFolders SgFolders;

SgFolders *sg_folders_new(const SgSuggestInput *input);
void sg_folders_free(SgFolders *folders);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgFolders, sg_folders_free)

/* A breadth-first search from the start page. */
typedef struct {
    const uint32_t *order;
    uint32_t count;
    const uint32_t *depths;
    const uint32_t *parents;
} SgClickTree;

/* For each node of the tree, the shallowest eligible page that is related to it, or else the node
 * itself, in a new array. */
SgLinkSource *sg_best_sources(const SgFolders *folders, const SgClickTree *tree);
