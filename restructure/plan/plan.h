/* A plan as people write it: a step on each line. docs/plans.md has the language. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SG_STEP_REMOVE,
    SG_STEP_MERGE,
    SG_STEP_MOVE,
    SG_STEP_MOVE_UNDER,
    SG_STEP_REDIRECT,
    SG_STEP_ADD_PAGE,
    SG_STEP_ADD_SECTION,
    SG_STEP_SET_TITLE,
    SG_STEP_LINK,
    SG_STEP_UNLINK,
    SG_STEP_ADD_MENU,
    SG_STEP_REMOVE_MENU,
    SG_STEP_SET_MENU,
    SG_STEP_KIND_COUNT,
} SgStepKind;

typedef struct {
    char *typed;
    char *text;              /* The anchor or title that follows it, or NULL. */
    unsigned line;           /* In a list, not that of the step. */
    bool is_section;         /* It stands for all the pages under it. */
    bool is_folder_by_slash; /* Nothing but the slash at its end says so. */
    bool is_page_only;       /* The word "page" says that the pages under it are not meant. */
} SgOperand;

typedef struct {
    SgStepKind kind;
    unsigned line;
    GArray *operands;      /* Of SgOperand, as many as the kind takes. */
    unsigned source_count; /* The operands before the destination, or the targets of links. */
} SgStep;

typedef struct {
    char *path;
    GArray *steps; /* Of SgStep. */
} SgPlan;

static inline const SgOperand *sg_step_operand(const SgStep *step, unsigned index) {
    return &g_array_index(step->operands, SgOperand, index);
}

/* An error names the file and the line. sg_error_location gives the line and the bare cause. */
SgPlan *sg_plan_read(const char *path, GError **error);

/* The same for a plan in memory. `name` stands for the file in errors. */
SgPlan *sg_plan_parse(const char *text, const char *name, GError **error);

void sg_plan_free(SgPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgPlan, sg_plan_free)

/* Gives `*error` its place in the plan. Returns false. */
bool sg_plan_locate_error(const SgPlan *plan, unsigned line, GError **error);

/* The step in its plain spelling, with a long list cut short, as a new string. */
char *sg_step_text(const SgStep *step);

/* For programs that write plans. Each appends a space and then an address, or a title or anchor,
 * in a spelling that the parser reads back. A text that it would take for an address, or that is
 * empty, is left out. */
void sg_plan_append_address(GString *plan, const char *address);
void sg_plan_append_text(GString *plan, const char *text);

/* Appends a comment that stays on its line, whatever the text holds. */
void sg_plan_append_comment(GString *plan, const char *text);
