/* What each kind of step does. Each function works on `run->step`, and adds to `run->count`. */
#pragma once

#include "api/migration/plan/run.h"

/* page_steps.c */
bool sg_step_remove_pages(SgPlanRun *run, GError **error);
bool sg_step_move_or_merge(SgPlanRun *run, GError **error);
bool sg_step_move_under(SgPlanRun *run, GError **error);
bool sg_step_add_page(SgPlanRun *run, GError **error);
bool sg_step_add_section(SgPlanRun *run, GError **error);
bool sg_step_set_title(SgPlanRun *run, GError **error);

/* link_steps.c */
bool sg_step_add_links(SgPlanRun *run, GError **error);
bool sg_step_remove_links(SgPlanRun *run, GError **error);
bool sg_step_set_menu(SgPlanRun *run, GError **error);

/* Adds the links from `hub` to those of `pages` that it has no link to. */
void sg_run_list_pages(SgPlanRun *run, uint32_t hub, const GArray *pages);

/* A new array of SgEditorLink: the pages in the main menu, each once. */
static inline GArray *sg_run_main_menu(const SgPlanRun *run) {
    return sg_site_editor_main_menu(run->editor);
}
