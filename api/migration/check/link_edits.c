#include "api/migration/check/link_edits.h"

/* One state of the site, with the links of the page that was last asked about. */
typedef struct {
    const SgSiteEditor *editor;
    uint32_t source;
    GArray *links[SG_LINK_CLASS_COUNT]; /* Of SgEditorLink, by target; NULL until needed. */
} State;

static void forget_links(State *state) {
    for (size_t i = 0; i < SG_LINK_CLASS_COUNT; i++)
        g_clear_pointer(&state->links[i], g_array_unref);
}

struct SgLinkCheck {
    SgInspection *inspection;
    SgSiteEditor *old_editor, *new_editor;
    State before, planned, built;
};

static SgSiteEditor *editor_of(SgAnalysis *analysis, GError **error) {
    const bool *template_links = sg_analysis_template_links(analysis, error);
    return template_links ? sg_site_editor_new(analysis->site, template_links) : NULL;
}

SgLinkCheck *sg_link_check_new(SgInspection *inspection, SgAnalysis *old, SgAnalysis *new,
                               GError **error) {
    g_autoptr(SgLinkCheck) check = g_new0(SgLinkCheck, 1);
    check->inspection = inspection;
    check->planned.editor = inspection->run->editor;
    if (!(check->before.editor = check->old_editor = editor_of(old, error)) ||
        !(check->built.editor = check->new_editor = editor_of(new, error)))
        return NULL;
    return g_steal_pointer(&check);
}

void sg_link_check_free(SgLinkCheck *check) {
    if (!check)
        return;
    sg_site_editor_free(check->old_editor);
    sg_site_editor_free(check->new_editor);
    forget_links(&check->before);
    forget_links(&check->planned);
    forget_links(&check->built);
    g_free(check);
}

static int compare_targets(const void *a, const void *b) {
    uint32_t first = ((const SgEditorLink *)a)->target, second = ((const SgEditorLink *)b)->target;
    return (first > second) - (first < second);
}

static GArray *sorted_links(State *state, uint32_t source, SgLinkClass link_class) {
    if (state->source != source)
        forget_links(state);
    state->source = source;
    if (!state->links[link_class]) {
        state->links[link_class] = sg_site_editor_links(state->editor, source, link_class);
        g_array_sort(state->links[link_class], compare_targets);
    }
    return state->links[link_class];
}

/* The links of this class from `source` to `target`, which stand together, and their `count`. */
static const SgEditorLink *find_links(State *state, uint32_t source, uint32_t target,
                                      SgLinkClass link_class, size_t *count) {
    GArray *all = sorted_links(state, source, link_class);
    guint first = 0;
    *count = 0;
    if (!g_array_binary_search(all, &(SgEditorLink){.target = target}, compare_targets, &first))
        return NULL;
    const SgEditorLink *links = &g_array_index(all, SgEditorLink, 0);
    while (first > 0 && links[first - 1].target == target)
        first--;
    while (first + *count < all->len && links[first + *count].target == target)
        ++*count;
    return links + first;
}

static bool has_link(State *state, uint32_t source, uint32_t target, SgLinkClass link_class) {
    size_t count;
    return find_links(state, source, target, link_class, &count);
}

/* Whether the step spells `anchor` out. Without one, a link may read as it likes. */
static bool is_prescribed(const SgStep *step, const char *anchor) {
    for (guint i = 0; i < step->operands->len; i++)
        if (g_strcmp0(sg_step_operand(step, i)->text, anchor) == 0)
            return true;
    return false;
}

static bool any_reads(const SgEditorLink *links, size_t count, const char *anchor) {
    for (size_t i = 0; i < count; i++)
        if (sg_text_has_words(links[i].anchor, anchor))
            return true;
    return false;
}

/* A link as the plan leaves it. */
typedef struct {
    uint32_t source, target;
    SgLinkClass link_class;
    const char *noun;
} PlannedLink;

static bool was_there(SgLinkCheck *check, PlannedLink link, SgLinkClass link_class) {
    return link.source < check->inspection->pairing->old->page_count &&
           has_link(&check->before, link.source, link.target, link_class);
}

static void check_added_link(SgLinkCheck *check, PlannedLink link, const char *anchor) {
    SgInspection *inspection = check->inspection;
    uint32_t source = inspection->built[link.source], target = inspection->built[link.target];
    if (source == SG_NONE || target == SG_NONE) {
        sg_inspection_miss(inspection, source == SG_NONE ? link.source : link.target,
                           SG_VERDICT_MISSING);
        return;
    }
    /* A link that the menu has anyway is meant for the text. */
    if (link.link_class == SG_ANY_LINK &&
        (has_link(&check->planned, link.source, link.target, SG_TEMPLATE_LINK) ||
         was_there(check, link, SG_TEMPLATE_LINK))) {
        link.link_class = SG_CONTENT_LINK;
        link.noun = "text link";
    }
    const char **paths = inspection->pairing->new->paths;
    size_t count;
    const SgEditorLink *links = find_links(&check->built, source, target, link.link_class, &count);
    bool is_old = was_there(check, link, link.link_class);
    if (!links)
        sg_inspection_fault(inspection, SG_VERDICT_MISSING, "%s has no %s to %s", paths[source],
                            link.noun, paths[target]);
    else if (anchor && !any_reads(links, count, anchor))
        sg_inspection_fault(inspection, is_old ? SG_VERDICT_MISSING : SG_VERDICT_DIFFERENT,
                            "the %s from %s to %s reads \"%s\"", link.noun, paths[source],
                            paths[target], links->anchor);
    else
        sg_inspection_pass(inspection, is_old && !anchor ? SG_VERDICT_HELD : SG_VERDICT_DONE);
}

/* The URL of the new version for one that need not be a page, or SG_NONE. */
static uint32_t built_url(const SgLinkCheck *check, uint32_t url) {
    const SgInspection *inspection = check->inspection;
    if (sg_site_editor_page(inspection->run->editor, url) == url)
        return inspection->built[url];
    g_autofree char *path = sg_planned_path(inspection, url);
    uint32_t found = sg_version_find(inspection->pairing->new, path);
    return found != SG_NONE
               ? found
               : sg_site_editor_find(check->new_editor, sg_run_url(inspection->run, url));
}

static void check_removed_link(SgLinkCheck *check, PlannedLink link) {
    SgInspection *inspection = check->inspection;
    const SgVersion *new = inspection->pairing->new;
    uint32_t source = inspection->built[link.source], target = built_url(check, link.target);
    if (source == SG_NONE)
        sg_inspection_miss(inspection, link.source, SG_VERDICT_DIFFERENT);
    else if (target != SG_NONE &&
             has_link(&check->built, source, sg_url_landing(new->urls, target), link.link_class))
        sg_inspection_fault(inspection, SG_VERDICT_MISSING, "%s still has a %s to %s",
                            new->paths[source], link.noun,
                            new->paths[target] ? new->paths[target] : new->urls[target].url);
    else
        sg_inspection_pass(inspection, SG_VERDICT_DONE);
}

void sg_check_link_edit(SgLinkCheck *check, const SgEdit *edit) {
    const SgInspection *inspection = check->inspection;
    const SgSiteEditor *editor = inspection->run->editor;
    bool is_menu = inspection->step->kind >= SG_STEP_ADD_MENU;
    PlannedLink link = {sg_site_editor_page(editor, edit->page),
                        sg_site_editor_landing(editor, edit->other),
                        is_menu ? SG_TEMPLATE_LINK : SG_ANY_LINK, is_menu ? "menu link" : "link"};
    /* A menu is on whichever pages there are: one that is gone is the fault of another step. */
    if (link.source == SG_NONE || link.target == SG_NONE || link.source == link.target ||
        (is_menu && inspection->built[link.source] == SG_NONE))
        return;
    bool stays = has_link(&check->planned, link.source, link.target, link.link_class);
    if (edit->kind == SG_EDIT_UNLINK && !stays)
        check_removed_link(check, link);
    else if (edit->kind == SG_EDIT_LINK && stays &&
             sg_site_editor_page(editor, link.target) != SG_NONE)
        check_added_link(check, link, edit->anchor);
}

/* The place of `page` in a menu, or SG_NONE. */
static uint32_t place_in(const GArray *menu, uint32_t page) {
    for (guint i = 0; i < menu->len; i++)
        if (g_array_index(menu, SgEditorLink, i).target == page)
            return i;
    return SG_NONE;
}

/* The main menu in each state, without the link to the start page, which may be a logo. */
typedef struct {
    GArray *before, *planned, *built;
} Menus;

static void menus_clear(Menus *menus) {
    g_array_unref(menus->before);
    g_array_unref(menus->planned);
    g_array_unref(menus->built);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Menus, menus_clear)

static GArray *menu_of(const State *state) {
    GArray *menu = sg_site_editor_main_menu(state->editor);
    uint32_t start = place_in(menu, sg_site_editor_start(state->editor));
    return start == SG_NONE ? menu : g_array_remove_index(menu, start);
}

static void check_planned_entry(SgInspection *inspection, const Menus *menus,
                                const SgEditorLink *entry) {
    g_autofree char *path = sg_planned_path(inspection, entry->target);
    uint32_t place = place_in(menus->built, inspection->built[entry->target]);
    uint32_t old_place = place_in(menus->before, entry->target);
    if (place == SG_NONE) {
        sg_inspection_fault(inspection,
                            old_place == SG_NONE ? SG_VERDICT_MISSING : SG_VERDICT_DIFFERENT,
                            "the menu lacks %s", path);
        return;
    }
    const char *label = g_array_index(menus->built, SgEditorLink, place).anchor;
    bool is_unchanged =
        old_place != SG_NONE &&
        g_str_equal(label, g_array_index(menus->before, SgEditorLink, old_place).anchor);
    if (is_prescribed(inspection->step, entry->anchor) && !sg_text_has_words(label, entry->anchor))
        sg_inspection_fault(inspection, is_unchanged ? SG_VERDICT_MISSING : SG_VERDICT_DIFFERENT,
                            "the menu calls %s \"%s\"", path, label);
    else
        sg_inspection_pass(inspection, is_unchanged ? SG_VERDICT_HELD : SG_VERDICT_DONE);
}

/* Takes the entry for a page of the new version out of `rest`. Returns whether it was there. */
static bool take_entry(GArray *rest, uint32_t page) {
    uint32_t place = place_in(rest, page);
    if (place != SG_NONE)
        g_array_remove_index(rest, place);
    return place != SG_NONE;
}

static void check_other_entries(SgInspection *inspection, const Menus *menus) {
    const SgVersion *old = inspection->pairing->old, *new = inspection->pairing->new;
    g_autoptr(GArray) rest = g_array_copy(menus->built);
    for (guint i = 0; i < menus->planned->len; i++)
        take_entry(rest, inspection->built[g_array_index(menus->planned, SgEditorLink, i).target]);
    for (guint i = 0; i < menus->before->len; i++) {
        uint32_t page = g_array_index(menus->before, SgEditorLink, i).target;
        if (take_entry(rest, old->partners[page]))
            sg_inspection_fault(inspection, SG_VERDICT_MISSING, "the menu still has %s",
                                new->paths[old->partners[page]]);
        else if (place_in(menus->planned, page) == SG_NONE)
            sg_inspection_pass(inspection, SG_VERDICT_DONE);
    }
    for (guint i = 0; i < rest->len; i++)
        sg_inspection_fault(inspection, SG_VERDICT_DIFFERENT, "the menu also has %s",
                            new->paths[g_array_index(rest, SgEditorLink, i).target]);
}

/* Both menus have the same entries. */
static void check_order(SgInspection *inspection, const Menus *menus) {
    const char **paths = inspection->pairing->new->paths;
    for (guint i = 0; i < MIN(menus->planned->len, menus->built->len); i++) {
        uint32_t planned = inspection->built[g_array_index(menus->planned, SgEditorLink, i).target];
        uint32_t built = g_array_index(menus->built, SgEditorLink, i).target;
        if (planned != built) {
            sg_inspection_fault(inspection, SG_VERDICT_MISSING, "the menu has %s before %s",
                                paths[built], paths[planned]);
            return;
        }
    }
}

void sg_check_main_menu(SgLinkCheck *check) {
    SgInspection *inspection = check->inspection;
    g_auto(Menus) menus = {menu_of(&check->before), menu_of(&check->planned),
                           menu_of(&check->built)};
    for (guint i = 0; i < menus.planned->len; i++)
        check_planned_entry(inspection, &menus, &g_array_index(menus.planned, SgEditorLink, i));
    check_other_entries(inspection, &menus);
    if (inspection->differences->len == 0)
        check_order(inspection, &menus);
}
