#include "api/migration/planning.h"

#include "api/analysis/find_url.h"
#include "base/error.h"
#include "graph/address.h"
#include "page/url/url.h"
#include "page/url/url_identity.h"
#include "restructure/plan/site_editor.h"
#include "viz/wording.h"

#include <string.h>

enum { MOST_NEW_LINKS = 20 * 1000 * 1000 };

typedef struct {
    SgSite *site;
    SgSiteEditor *editor;
    GHashTable *origins; /* Those of the site's pages. */
    const SgStep *step;
    size_t count; /* Of the pages or links that the step has touched. */
} Work;

static const SgOperand *operand_at(const Work *work, unsigned index) {
    return &g_array_index(work->step->operands, SgOperand, index);
}

static const char *url_of(const Work *work, uint32_t page) {
    return sg_site_editor_record(work->editor, page)->url;
}

/* The new URL on this site that has the path of `typed`. The label of a node stays as it is. */
static char *spell(const Work *work, const char *typed) {
    const char *first = work->site->url_count > 0 ? work->site->urls[0].url : "";
    bool has_origin = sg_is_web_address(first);
    g_autofree char *origin = has_origin ? sg_url_origin(first) : g_strdup("");
    bool names_host = g_str_has_prefix(typed, "www.") || strstr(typed, "://");
    g_autofree char *reference =
        g_strconcat(g_str_has_prefix(typed, "www.") ? "//" : "", typed, NULL);
    g_autoptr(GString) url = g_string_new(NULL);
    if ((!has_origin && *first != '/') ||
        !sg_url_resolve(url, reference, "http://site.invalid/", NULL))
        return g_strdup(typed);
    sg_url_identify(url, NULL);
    /* Another host is taken at its word only where the site has a page on it. */
    g_autofree char *named = sg_url_origin(url->str);
    if (names_host && g_hash_table_contains(work->origins, named))
        return g_strdup(url->str);
    return g_strconcat(origin, sg_url_split(url->str).path, NULL);
}

static char *spell_folder(const Work *work, const char *typed) {
    g_autofree char *url = spell(work, typed);
    return g_strconcat(url, g_str_has_suffix(url, "/") ? "" : "/", NULL);
}

/* A URL by the name that it has now, or had at first. */
static uint32_t find_url(const Work *work, const char *typed, GError **error) {
    uint32_t url = sg_site_editor_find(work->editor, typed);
    g_autofree char *spelled = url == SG_NONE ? spell(work, typed) : NULL;
    url = spelled ? sg_site_editor_find(work->editor, spelled) : url;
    return url != SG_NONE ? url : sg_find_typed_url(work->site, typed, error);
}

static uint32_t find_page(const Work *work, const char *typed, GError **error) {
    uint32_t url = find_url(work, typed, error);
    uint32_t page = sg_site_editor_page(work->editor, url);
    if (url == SG_NONE || page != SG_NONE)
        return page;
    const SgUrlRecord *record = sg_site_editor_record(work->editor, url);
    sg_fail(error, "%s is not a page (%s)", typed,
            *record->reason ? record->reason : sg_url_kind_names[record->kind]);
    return SG_NONE;
}

/* The page that stands at exactly this URL, or SG_NONE. */
static uint32_t page_at(const Work *work, const char *url) {
    uint32_t found = sg_site_editor_find(work->editor, url);
    return sg_site_editor_page(work->editor, found) == found ? found : SG_NONE;
}

/* Whether `url` lies in `folder`, or is the folder's name without its slash. */
static bool is_under(const char *url, const char *folder) {
    size_t length = strlen(folder) - 1;
    return strncmp(url, folder, length) == 0 && strchr("/?", url[length]);
}

static GArray *pages_under(const Work *work, const char *folder) {
    GArray *pages = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t url = 0; url < sg_site_editor_url_count(work->editor); url++)
        if (sg_site_editor_record(work->editor, url)->kind == SG_URL_PAGE &&
            (!folder || is_under(url_of(work, url), folder)))
            g_array_append_val(pages, url);
    return pages;
}

/* The new array of the pages that an operand names: at least one. */
static GArray *find_pages(const Work *work, const SgOperand *operand, GError **error) {
    g_autofree char *folder = spell_folder(work, operand->typed);
    g_autoptr(GArray) pages = operand->is_section ? pages_under(work, folder)
                                                  : g_array_new(FALSE, FALSE, sizeof(uint32_t));
    if (pages->len > 0)
        return g_steal_pointer(&pages);
    uint32_t page = find_page(work, operand->typed, error);
    if (page == SG_NONE)
        return NULL;
    if (operand->is_section) {
        sg_fail(error, "no page lies under %s; the nearest is %s", operand->typed,
                url_of(work, page));
        return NULL;
    }
    g_array_append_val(pages, page);
    return g_steal_pointer(&pages);
}

static uint32_t page_of(const GArray *pages, guint index) {
    return g_array_index(pages, uint32_t, index);
}

static bool remove_pages(Work *work, GError **error) {
    for (guint i = 0; i < work->step->operands->len; i++) {
        g_autoptr(GArray) pages = find_pages(work, operand_at(work, i), error);
        if (!pages)
            return false;
        for (guint k = 0; k < pages->len; k++, work->count++) {
            if (page_of(pages, k) == sg_site_editor_start(work->editor))
                return sg_fail(error,
                               "this would remove the start page; merge it into another instead");
            sg_site_editor_remove_page(work->editor, page_of(pages, k));
        }
    }
    return true;
}

static bool merge_operand(Work *work, const SgOperand *operand, uint32_t successor,
                          GError **error) {
    g_autoptr(GArray) pages = find_pages(work, operand, error);
    if (!pages)
        return false;
    if (pages->len == 1 && page_of(pages, 0) == successor)
        return sg_fail(error, "%s is %s already", operand->typed, url_of(work, successor));
    for (guint k = 0; k < pages->len; k++) {
        if (page_of(pages, k) != successor) {
            sg_site_editor_merge(work->editor, page_of(pages, k), successor,
                                 work->step->kind == SG_STEP_MERGE);
            work->count++;
        }
    }
    return true;
}

/* Gives each page its URL. One that finds a page there is merged into it, unless it is a move. */
static bool relocate(Work *work, const GArray *pages, const GPtrArray *urls, GError **error) {
    for (guint i = 0; i < pages->len; i++)
        sg_site_editor_vacate(work->editor, page_of(pages, i));
    for (guint i = 0; i < pages->len; i++, work->count++) {
        uint32_t holder = page_at(work, urls->pdata[i]);
        if (holder == SG_NONE)
            sg_site_editor_place(work->editor, page_of(pages, i), urls->pdata[i]);
        else if (work->step->kind != SG_STEP_MOVE)
            sg_site_editor_merge(work->editor, page_of(pages, i), holder,
                                 work->step->kind == SG_STEP_MERGE);
        else
            return sg_fail(error, "%s is a page already; write merge, or choose another address",
                           url_of(work, holder));
    }
    return true;
}

static bool move_operand(Work *work, const SgOperand *operand, const char *typed, GError **error) {
    g_autoptr(GArray) pages = find_pages(work, operand, error);
    if (!pages)
        return false;
    g_autofree char *from = spell_folder(work, operand->typed);
    g_autofree char *to = (operand->is_section ? spell_folder : spell)(work, typed);
    g_autofree char *root = spell(work, "/");
    g_autoptr(GPtrArray) urls = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < pages->len && operand->is_section; i++) {
        const char *rest = url_of(work, page_of(pages, i)) + strlen(from) - 1;
        /* The root has no name without its slash. */
        bool to_root = *rest != '/' && strcmp(to, root) == 0;
        g_ptr_array_add(urls, g_strdup_printf("%.*s%s", (int)strlen(to) - !to_root, to, rest));
    }
    if (!operand->is_section)
        g_ptr_array_add(urls, g_strdup(to));
    return relocate(work, pages, urls, error);
}

/* Merges, moves and redirects: everything before the last operand goes to it. */
static bool send_pages(Work *work, GError **error) {
    guint last = work->step->operands->len - 1;
    const SgOperand *destination = operand_at(work, last);
    bool to_folder = destination->is_section || g_str_has_suffix(destination->typed, "/");
    for (guint i = 0; i < last; i++) {
        const SgOperand *operand = operand_at(work, i);
        g_autofree char *spelled = spell(work, destination->typed);
        SgStepKind kind = work->step->kind;
        bool is_move = kind == SG_STEP_MOVE || (operand->is_section && to_folder) ||
                       (kind == SG_STEP_REDIRECT && page_at(work, spelled) == SG_NONE);
        uint32_t successor = is_move ? SG_NONE : find_page(work, destination->typed, error);
        if (is_move ? !move_operand(work, operand, destination->typed, error)
                    : successor == SG_NONE || !merge_operand(work, operand, successor, error))
            return false;
    }
    return true;
}

static bool add_page(Work *work, GError **error) {
    g_autofree char *url = spell(work, operand_at(work, 0)->typed);
    if (page_at(work, url) != SG_NONE)
        return sg_fail(error, "%s is a page already", url);
    sg_site_editor_add_page(work->editor, url, work->step->text ? work->step->text : "");
    work->count = 1;
    return true;
}

static bool is_menu_step(const Work *work) {
    return work->step->kind == SG_STEP_ADD_MENU || work->step->kind == SG_STEP_REMOVE_MENU;
}

/* A menu stands on the pages that have a template, or on all if none has one. */
static GArray *find_sources(const Work *work, GError **error) {
    if (!is_menu_step(work))
        return find_pages(work, operand_at(work, 0), error);
    g_autoptr(GArray) pages = work->step->operands->len > 1
                                  ? find_pages(work, operand_at(work, 1), error)
                                  : pages_under(work, NULL);
    guint kept = 0;
    for (guint i = 0; pages && i < pages->len; i++)
        if (sg_site_editor_has_menu(work->editor, page_of(pages, i)))
            g_array_index(pages, uint32_t, kept++) = page_of(pages, i);
    if (kept > 0)
        g_array_set_size(pages, kept);
    return g_steal_pointer(&pages);
}

static const SgOperand *link_target(const Work *work) {
    return operand_at(work, is_menu_step(work) ? 0 : 1);
}

static bool add_links(Work *work, GError **error) {
    g_autoptr(GArray) sources = find_sources(work, error);
    g_autoptr(GArray) targets = sources ? find_pages(work, link_target(work), error) : NULL;
    if (!targets)
        return false;
    if ((uint64_t)sources->len * targets->len > MOST_NEW_LINKS)
        return sg_fail(error, "this would add more than the limit of %s links",
                       sg_whole(MOST_NEW_LINKS).text);
    for (guint i = 0; i < sources->len; i++) {
        for (guint k = 0; k < targets->len; k++) {
            if (page_of(sources, i) == page_of(targets, k))
                continue;
            sg_site_editor_add_link(work->editor, page_of(sources, i), page_of(targets, k),
                                    work->step->text, is_menu_step(work));
            work->count++;
        }
    }
    return true;
}

/* The target need not be a page: a plan may well take out a broken link. */
static bool *flag_targets(const Work *work, GError **error) {
    const SgOperand *operand = link_target(work);
    g_autofree bool *flags = g_new0(bool, sg_site_editor_url_count(work->editor));
    if (operand->is_section) {
        g_autoptr(GArray) pages = find_pages(work, operand, error);
        for (guint i = 0; pages && i < pages->len; i++)
            flags[page_of(pages, i)] = true;
        return pages ? g_steal_pointer(&flags) : NULL;
    }
    uint32_t url = find_url(work, operand->typed, error);
    if (url == SG_NONE)
        return NULL;
    uint32_t page = sg_site_editor_page(work->editor, url);
    flags[page != SG_NONE ? page : url] = true;
    return g_steal_pointer(&flags);
}

static bool remove_links(Work *work, GError **error) {
    g_autoptr(GArray) sources = find_sources(work, error);
    g_autofree bool *targets = sources ? flag_targets(work, error) : NULL;
    if (!targets)
        return false;
    for (guint i = 0; i < sources->len; i++)
        work->count += sg_site_editor_remove_links(work->editor, page_of(sources, i), targets,
                                                   is_menu_step(work));
    const char *target = link_target(work)->typed;
    if (work->count == 0 && is_menu_step(work))
        return sg_fail(error, "no menu links to %s; for other links write: remove link /* -> %s",
                       target, target);
    return work->count > 0 ||
           sg_fail(error, "%s has no link to %s", operand_at(work, 0)->typed, target);
}

static const struct {
    bool (*run)(Work *work, GError **error);
    const char *noun;
    const char *done;
} actions[SG_STEP_KIND_COUNT] = {
    [SG_STEP_REMOVE] = {remove_pages, "page", "removed"},
    [SG_STEP_MERGE] = {send_pages, "page", "merged"},
    [SG_STEP_MOVE] = {send_pages, "page", "moved"},
    [SG_STEP_REDIRECT] = {send_pages, "page", "redirected"},
    [SG_STEP_ADD_PAGE] = {add_page, "page", "added"},
    [SG_STEP_LINK] = {add_links, "link", "added"},
    [SG_STEP_UNLINK] = {remove_links, "link", "removed"},
    [SG_STEP_ADD_MENU] = {add_links, "link", "added"},
    [SG_STEP_REMOVE_MENU] = {remove_links, "link", "removed"},
};

static GHashTable *origins_of(const SgSite *site) {
    GHashTable *origins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t page = 0; page < sg_site_page_count(site); page++)
        if (sg_is_web_address(site->urls[page].url))
            g_hash_table_add(origins, sg_url_origin(site->urls[page].url));
    return origins;
}

SgSite *sg_plan_carry_out(const SgPlan *plan, SgAnalysis *analysis, SgTable **steps,
                          GError **error) {
    const bool *template_links = sg_analysis_template_links(analysis, error);
    if (!template_links)
        return NULL;
    g_autoptr(SgSiteEditor) editor = sg_site_editor_new(analysis->site, template_links);
    g_autoptr(GHashTable) origins = origins_of(analysis->site);
    g_autoptr(SgTable) table = sg_table_new(0);
    sg_table_add(table, "line", SG_INTEGER);
    sg_table_add(table, "step", SG_TEXT);
    sg_table_add(table, "effect", SG_TEXT);
    for (guint i = 0; i < plan->steps->len; i++) {
        const SgStep *step = &g_array_index(plan->steps, SgStep, i);
        Work work = {analysis->site, editor, origins, step, 0};
        if (!actions[step->kind].run(&work, error)) {
            g_prefix_error(error, "%s:%u: ", plan->path, step->line);
            return NULL;
        }
        g_autofree char *text = sg_step_text(step);
        g_autofree char *effect =
            g_strdup_printf("%s %s", sg_counted((double)work.count, actions[step->kind].noun).text,
                            actions[step->kind].done);
        sg_table_append(table,
                        (SgCell[]){{.integer = step->line}, {.text = text}, {.text = effect}});
    }
    if (steps)
        *steps = g_steal_pointer(&table);
    return sg_site_editor_finish(editor);
}
