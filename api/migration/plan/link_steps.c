#include "api/migration/plan/steps.h"
#include "base/error.h"
#include "viz/wording.h"

enum { MAX_NEW_LINKS = 20 * 1000 * 1000 };

static bool is_menu_step(const SgPlanRun *run) {
    return run->step->kind >= SG_STEP_ADD_MENU;
}

/* A menu step applies to the pages that have template links, or to all pages if none has any.
 * Unless it names a folder, it applies to the template of the pages yet to be added as well. */
static GArray *find_sources(SgPlanRun *run, GError **error) {
    if (!is_menu_step(run))
        return sg_run_find_pages(run, 0, run->step->source_count, error);
    bool names_folder = run->step->source_count < run->step->operands->len;
    GArray *pages = names_folder ? sg_run_find_pages(run, 1, 2, error)
                                 : sg_site_editor_pages_with_prefix(run->editor, "");
    guint kept = 0;
    for (guint i = 0; pages && i < pages->len; i++)
        if (sg_site_editor_has_menu(run->editor, sg_page_in(pages, i)))
            g_array_index(pages, uint32_t, kept++) = sg_page_in(pages, i);
    if (kept > 0)
        g_array_set_size(pages, kept);
    if (!names_folder)
        g_array_append_vals(pages, &(uint32_t){SG_SITE_TEMPLATE}, 1);
    return pages;
}

static unsigned first_target(const SgPlanRun *run) {
    return is_menu_step(run) ? 0 : run->step->source_count;
}

static unsigned end_of_targets(const SgPlanRun *run) {
    return is_menu_step(run) ? run->step->source_count : run->step->operands->len;
}

/* A new array of SgEditorLink. */
static GArray *find_new_links(SgPlanRun *run, GError **error) {
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(SgEditorLink));
    /* An anchor may stand after a source, as in: add link to /b from /a "Anchor". */
    const char *shared_anchor = NULL;
    for (unsigned i = 0; i < run->step->operands->len; i++)
        if ((i < first_target(run) || i >= end_of_targets(run)) && !shared_anchor)
            shared_anchor = sg_step_operand(run->step, i)->text;
    for (unsigned i = first_target(run); i < end_of_targets(run); i++) {
        const char *anchor = sg_step_operand(run->step, i)->text;
        g_autoptr(GArray) pages = sg_run_find_pages(run, i, i + 1, error);
        if (!pages)
            return NULL;
        for (guint k = 0; k < pages->len; k++) {
            SgEditorLink link = {sg_page_in(pages, k), anchor ? anchor : shared_anchor};
            g_array_append_val(links, link);
        }
    }
    return g_steal_pointer(&links);
}

static bool add_links(SgPlanRun *run, const GArray *sources, const GArray *links, GError **error) {
    if ((uint64_t)sources->len * links->len > MAX_NEW_LINKS)
        return sg_fail(error, "this would add more than the limit of %s links",
                       sg_whole(MAX_NEW_LINKS).text);
    for (guint i = 0; i < sources->len; i++) {
        uint32_t source = sg_page_in(sources, i);
        for (guint k = 0; k < links->len; k++) {
            const SgEditorLink *link = &g_array_index(links, SgEditorLink, k);
            if (source == link->target)
                continue;
            sg_site_editor_add_link(run->editor, source, link->target, link->anchor,
                                    is_menu_step(run));
            if (source != SG_SITE_TEMPLATE) {
                sg_run_log_link(run, source, *link);
                run->count++;
            }
        }
    }
    return true;
}

bool sg_step_add_links(SgPlanRun *run, GError **error) {
    g_autoptr(GArray) sources = find_sources(run, error);
    g_autoptr(GArray) links = sources ? find_new_links(run, error) : NULL;
    return links && add_links(run, sources, links, error);
}

void sg_run_list_pages(SgPlanRun *run, uint32_t hub, const GArray *pages) {
    g_autoptr(GArray) links = sg_site_editor_links(run->editor, hub, SG_ANY_LINK);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    g_hash_table_add(listed, GUINT_TO_POINTER(hub));
    for (guint i = 0; i < links->len; i++)
        g_hash_table_add(listed, GUINT_TO_POINTER(g_array_index(links, SgEditorLink, i).target));
    for (guint i = 0; i < pages->len; i++) {
        if (g_hash_table_add(listed, GUINT_TO_POINTER(sg_page_in(pages, i)))) {
            sg_site_editor_add_link(run->editor, hub, sg_page_in(pages, i), NULL, false);
            sg_run_log(run, SG_EDIT_LINK, hub, sg_page_in(pages, i));
        }
    }
}

/* The target need not be a page: a plan may remove a broken link. */
static bool add_targets(SgPlanRun *run, unsigned index, GHashTable *targets, GError **error) {
    const SgOperand *operand = sg_step_operand(run->step, index);
    g_autofree char *resolved = sg_run_resolve(run, operand->typed);
    if (operand->is_section || (sg_has_placeholder(operand->typed) &&
                                sg_site_editor_find(run->editor, resolved) == SG_NONE)) {
        g_autoptr(GArray) pages = sg_run_find_pages(run, index, index + 1, error);
        for (guint i = 0; pages && i < pages->len; i++)
            g_hash_table_add(targets, GUINT_TO_POINTER(sg_page_in(pages, i)));
        return pages != NULL;
    }
    uint32_t url = sg_run_find_url(run, operand, error);
    uint32_t page = sg_site_editor_page(run->editor, url);
    g_hash_table_add(targets, GUINT_TO_POINTER(page != SG_NONE ? page : url));
    return url != SG_NONE;
}

/* Returns how many links it removed. */
static size_t remove_links(SgPlanRun *run, const GArray *sources, GHashTable *targets,
                           SgLinkClass link_class) {
    g_autoptr(GArray) removed = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    size_t count = 0;
    for (guint i = 0; i < sources->len; i++) {
        uint32_t source = sg_page_in(sources, i);
        g_array_set_size(removed, 0);
        sg_site_editor_remove_links(run->editor, source, targets, link_class, removed);
        for (guint k = 0; source != SG_SITE_TEMPLATE && k < removed->len; k++, count++)
            sg_run_log(run, SG_EDIT_UNLINK, source, sg_page_in(removed, k));
    }
    return count;
}

bool sg_step_remove_links(SgPlanRun *run, GError **error) {
    g_autoptr(GArray) sources = find_sources(run, error);
    if (!sources)
        return false;
    g_autoptr(GHashTable) targets = g_hash_table_new(NULL, NULL);
    for (unsigned i = first_target(run); i < end_of_targets(run); i++)
        if (!add_targets(run, i, targets, error))
            return false;
    run->count =
        remove_links(run, sources, targets, is_menu_step(run) ? SG_TEMPLATE_LINK : SG_ANY_LINK);
    const char *target = sg_step_operand(run->step, first_target(run))->typed;
    if (run->count == 0 && is_menu_step(run))
        return sg_fail(error, "no menu links to %s; for other links write: remove link /* -> %s",
                       target, target);
    return run->count > 0 ||
           sg_fail(error, "%s has no link to %s", sg_step_operand(run->step, 0)->typed, target);
}

/* The link to the start page stays, as a logo would. An entry that stays keeps its label, unless
 * the step gives it another. */
bool sg_step_set_menu(SgPlanRun *run, GError **error) {
    g_autoptr(GArray) sources = find_sources(run, error);
    g_autoptr(GArray) entries = find_new_links(run, error);
    if (!entries)
        return false;
    g_autoptr(GArray) menu = sg_run_main_menu(run);
    g_autoptr(GHashTable) labels = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < menu->len; i++) {
        const SgEditorLink *entry = &g_array_index(menu, SgEditorLink, i);
        if (entry->target != sg_site_editor_start(run->editor))
            g_hash_table_insert(labels, GUINT_TO_POINTER(entry->target), (char *)entry->anchor);
    }
    for (guint i = 0; i < entries->len; i++) {
        SgEditorLink *entry = &g_array_index(entries, SgEditorLink, i);
        if (!entry->anchor)
            entry->anchor = g_hash_table_lookup(labels, GUINT_TO_POINTER(entry->target));
    }
    remove_links(run, sources, labels, SG_MAIN_MENU_LINK);
    if (!add_links(run, sources, entries, error))
        return false;
    run->count = entries->len;
    return true;
}
