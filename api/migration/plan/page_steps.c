#include "api/migration/plan/new_urls.h"
#include "api/migration/plan/steps.h"
#include "base/error.h"
#include "graph/address.h"
#include "restructure/plan/tokens.h"

#include <string.h>

static const SgOperand *last_operand(const SgPlanRun *run) {
    return sg_step_operand(run->step, run->step->operands->len - 1);
}

bool sg_step_remove_pages(SgPlanRun *run, GError **error) {
    for (guint i = 0; i < run->step->operands->len; i++) {
        g_autoptr(GArray) pages = sg_run_find_pages(run, i, i + 1, error);
        if (!pages)
            return false;
        for (guint k = 0; k < pages->len; k++, run->count++) {
            if (sg_page_in(pages, k) == sg_site_editor_start(run->editor))
                return sg_fail(error,
                               "this would remove the start page; merge it into another instead");
            sg_site_editor_remove_page(run->editor, sg_page_in(pages, k));
            sg_run_log(run, SG_EDIT_REMOVE, sg_page_in(pages, k), SG_NONE);
        }
    }
    return true;
}

static void merge_page(SgPlanRun *run, uint32_t page, uint32_t successor) {
    sg_site_editor_merge(run->editor, page, successor, run->step->kind == SG_STEP_MERGE);
    sg_run_log(run, SG_EDIT_MERGE, page, successor);
    run->count++;
}

static bool merge_pages(SgPlanRun *run, const SgOperand *source, const GArray *pages,
                        GError **error) {
    uint32_t successor = sg_run_find_page(run, last_operand(run), error);
    if (successor == SG_NONE)
        return false;
    if (pages->len == 1 && sg_page_in(pages, 0) == successor)
        return sg_fail(error, "%s is %s already", source->typed, sg_run_url(run, successor));
    for (guint i = 0; i < pages->len; i++)
        if (sg_page_in(pages, i) != successor)
            merge_page(run, sg_page_in(pages, i), successor);
    return true;
}

/* Two categories become one: the pages keep their addresses, and one listing takes over from the
 * other and its later pages. */
static bool merge_categories(SgPlanRun *run, const SgOperand *source, const SgSelection *from,
                             GError **error) {
    g_auto(SgSelection) to = {0};
    if (!sg_run_select(run, last_operand(run), &to, error))
        return false;
    uint32_t listing = sg_section_listing(run, from);
    uint32_t successor = to.kind == SG_NAMED_SECTION ? sg_section_listing(run, &to) : SG_NONE;
    if (listing == SG_NONE || successor == SG_NONE)
        return sg_fail(error, "the section %s has no listing of its own; move its pages instead",
                       listing == SG_NONE ? source->typed : last_operand(run)->typed);
    if (listing == successor)
        return sg_fail(error, "a section cannot be merged into itself");
    for (guint i = 0; i < from->pages->len; i++)
        if (sg_first_page(run->analysis->roles, sg_page_in(from->pages, i)) == listing)
            merge_page(run, sg_page_in(from->pages, i), successor);
    return true;
}

/* Moves each page to its URL in `urls`. If another page is there already, a `move` step fails, and
 * other steps merge the two. */
static bool relocate(SgPlanRun *run, const GArray *pages, const GPtrArray *urls, GError **error) {
    g_autofree const char **former = g_new(const char *, pages->len);
    for (guint i = 0; i < pages->len; i++) {
        former[i] = sg_run_url(run, sg_page_in(pages, i));
        if (strcmp(former[i], urls->pdata[i]) != 0)
            sg_site_editor_vacate(run->editor, sg_page_in(pages, i));
    }
    for (guint i = 0; i < pages->len; i++) {
        uint32_t page = sg_page_in(pages, i), occupant = sg_run_page_at(run, urls->pdata[i]);
        if (occupant == page)
            continue;
        if (occupant == SG_NONE) {
            sg_site_editor_place(run->editor, page, urls->pdata[i]);
            sg_run_log(run, SG_EDIT_MOVE, page, SG_NONE);
            run->count++;
        } else if (run->step->kind == SG_STEP_MERGE || run->step->kind == SG_STEP_REDIRECT) {
            merge_page(run, page, occupant);
        } else {
            return sg_fail(error,
                           "%s is a page already, so %s cannot move there; write merge, or choose "
                           "another address",
                           sg_run_url(run, occupant), former[i]);
        }
    }
    return true;
}

/* Whether the pages go to addresses that the destination gives, and not into the page there. */
static bool is_move(const SgPlanRun *run, const SgSelection *selection) {
    const SgOperand *destination = last_operand(run);
    if (run->step->kind == SG_STEP_MOVE || sg_has_placeholder(destination->typed))
        return true;
    if (selection->kind == SG_FOLDER &&
        (destination->is_section || g_str_has_suffix(destination->typed, "/")))
        return true;
    g_autofree char *url = sg_run_resolve(run, destination->typed);
    return run->step->kind == SG_STEP_REDIRECT && selection->kind != SG_PATTERN &&
           sg_run_page_at(run, url) == SG_NONE;
}

static bool move_or_merge(SgPlanRun *run, const SgOperand *source, GError **error) {
    const SgOperand *destination = last_operand(run);
    g_auto(SgSelection) selection = {0};
    if (!sg_run_select(run, source, &selection, error))
        return false;
    if (selection.kind == SG_NAMED_SECTION && run->step->kind == SG_STEP_MERGE &&
        !sg_plan_is_address(destination->typed))
        return merge_categories(run, source, &selection, error);
    if (!is_move(run, &selection))
        return merge_pages(run, source, selection.pages, error);
    g_autoptr(GPtrArray) urls = sg_urls_at(run, source, &selection, destination->typed, error);
    return urls && relocate(run, selection.pages, urls, error);
}

bool sg_step_move_or_merge(SgPlanRun *run, GError **error) {
    for (unsigned i = 0; i < run->step->source_count; i++)
        if (!move_or_merge(run, sg_step_operand(run->step, i), error))
            return false;
    return true;
}

/* The page of the nearest folder above `url` that has one, or SG_NONE. */
static uint32_t page_above(const SgPlanRun *run, const char *url) {
    const char *path = sg_address_of(url).path;
    g_autofree char *folder = g_strdup(url);
    for (const char *part = sg_url_last_part(folder); *part && part - folder > path - url;
         part = sg_url_last_part(folder)) {
        folder[part - folder] = '\0';
        uint32_t page = sg_run_folder_page(run, folder);
        if (page != SG_NONE)
            return page;
    }
    return SG_NONE;
}

/* The page of a folder links to those of `pages` that have no nearer page above them. */
static void list_children(SgPlanRun *run, uint32_t hub, const GArray *pages) {
    g_autoptr(GArray) children = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < pages->len; i++)
        if (page_above(run, sg_run_url(run, sg_page_in(pages, i))) == hub)
            g_array_append_vals(children, &g_array_index(pages, uint32_t, i), 1);
    sg_run_list_pages(run, hub, children);
}

bool sg_step_move_under(SgPlanRun *run, GError **error) {
    if (sg_has_placeholder(last_operand(run)->typed))
        return sg_fail(error, "a destination with placeholders needs: move ... to ...");
    g_autofree char *folder = sg_run_resolve_folder(run, last_operand(run)->typed);
    g_autoptr(GArray) moved = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (unsigned i = 0; i < run->step->source_count; i++) {
        const SgOperand *source = sg_step_operand(run->step, i);
        g_auto(SgSelection) selection = {0};
        if (!sg_run_select(run, source, &selection, error))
            return false;
        g_autoptr(GPtrArray) urls = sg_urls_under(run, source, &selection, folder);
        if (!relocate(run, selection.pages, urls, error))
            return false;
        g_array_append_vals(moved, selection.pages->data, selection.pages->len);
    }
    uint32_t hub = sg_run_folder_page(run, folder);
    if (hub != SG_NONE)
        list_children(run, hub, moved);
    return true;
}

static uint32_t add_page(SgPlanRun *run, const char *url, GError **error) {
    if (sg_run_page_at(run, url) != SG_NONE) {
        sg_fail(error, "%s is a page already", url);
        return SG_NONE;
    }
    const char *title = last_operand(run)->text;
    uint32_t page = sg_site_editor_add_page(run->editor, url, title ? title : "");
    sg_run_log(run, SG_EDIT_ADD, page, SG_NONE);
    run->count = 1;
    return page;
}

bool sg_step_add_page(SgPlanRun *run, GError **error) {
    g_autofree char *url = sg_run_resolve(run, last_operand(run)->typed);
    return add_page(run, url, error) != SG_NONE;
}

bool sg_step_add_section(SgPlanRun *run, GError **error) {
    g_autofree char *folder = sg_run_resolve_folder(run, last_operand(run)->typed);
    uint32_t existing = sg_run_folder_page(run, folder);
    uint32_t hub = add_page(run, existing == SG_NONE ? folder : sg_run_url(run, existing), error);
    if (hub == SG_NONE)
        return false;
    g_autoptr(GArray) pages = sg_site_editor_pages_with_prefix(run->editor, folder);
    list_children(run, hub, pages);
    uint32_t parent = page_above(run, folder);
    parent = parent == SG_NONE ? sg_site_editor_start(run->editor) : parent;
    if (parent != SG_NONE) {
        sg_site_editor_add_link(run->editor, parent, hub, NULL, false);
        sg_run_log(run, SG_EDIT_LINK, parent, hub);
    }
    return true;
}

bool sg_step_set_title(SgPlanRun *run, GError **error) {
    uint32_t page = sg_run_find_page(run, last_operand(run), error);
    if (page == SG_NONE)
        return false;
    sg_site_editor_set_title(run->editor, page, last_operand(run)->text);
    sg_run_log(run, SG_EDIT_TITLE, page, SG_NONE);
    run->count = 1;
    return true;
}
