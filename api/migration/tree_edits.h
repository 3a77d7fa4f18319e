/* Turns what a user does to the tree of a plan into further steps of that plan. */
#pragma once

#include "api/migration/plan_tree.h"

typedef enum {
    SG_TREE_MOVE,          /* `page` and its branch go under `target`, which links to it. */
    SG_TREE_RENAME,        /* `page` gets an `address` and a `title`; its branch follows. */
    SG_TREE_MERGE,         /* `page` redirects to `target`, which takes over its branch. */
    SG_TREE_REMOVE,        /* `page` alone. Its parent links to what it listed. */
    SG_TREE_REMOVE_BRANCH, /* `page` and all under it. */
    SG_TREE_ADD,           /* A page with a `title`, and perhaps an `address`, under `page`. */
    SG_TREE_LINK,          /* From `page` to `target`, with `title` as its text. */
    SG_TREE_MENU,          /* The main menu becomes `menu`. */
} SgTreeEditKind;

extern const char *const sg_tree_edit_names[];

/* Pages are named by their URLs in the planned site. What a kind does not use may be NULL. */
typedef struct {
    SgTreeEditKind kind;
    const char *page;
    const char *target;
    const char *address;
    const char *title;
    char **menu; /* The URL and then the label of each entry. */
} SgTreeEdit;

/* The new lines to append to the plan. */
char *sg_tree_edit_steps(const SgPlanTree *tree, const SgTreeEdit *edit, GError **error);
