/* A plan as people write it: a step on each line. docs/migration.md has the language. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SG_STEP_REMOVE,
    SG_STEP_MERGE,
    SG_STEP_MOVE,
    SG_STEP_REDIRECT,
    SG_STEP_ADD_PAGE,
    SG_STEP_LINK,
    SG_STEP_UNLINK,
    SG_STEP_ADD_MENU,
    SG_STEP_REMOVE_MENU,
    SG_STEP_KIND_COUNT,
} SgStepKind;

typedef struct {
    char *typed;
    bool is_section; /* It stands for all the pages under it. */
} SgOperand;

typedef struct {
    SgStepKind kind;
    unsigned line;
    GArray *operands; /* Of SgOperand, as many as the kind takes. A destination comes last. */
    char *text;       /* An anchor or a title, or NULL. */
} SgStep;

typedef struct {
    char *path;
    GArray *steps; /* Of SgStep. */
} SgPlan;

/* An error names the file and the line. */
SgPlan *sg_plan_read(const char *path, GError **error);
void sg_plan_free(SgPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgPlan, sg_plan_free)

/* The step in its plain spelling, as a new string. */
char *sg_step_text(const SgStep *step);
