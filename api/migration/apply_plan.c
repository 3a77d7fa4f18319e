#include "api/migration/apply_plan.h"

#include "api/analysis/find_url.h"
#include "base/error.h"
#include "graph/address.h"
#include "page/url/url.h"
#include "page/url/url_identity.h"
#include "restructure/plan/site_editor.h"
#include "viz/wording.h"

#include <string.h>

enum { MAX_NEW_LINKS = 20 * 1000 * 1000 };

typedef struct {
    SgSite *site;
    SgSiteEditor *editor;
    GHashTable *origins; /* Those of the site's pages. */
    const SgStep *step;
    size_t count; /* Of the pages or links that the step has touched. */
} StepRun;

static const SgOperand *operand_at(const StepRun *context, unsigned index) {
    return &g_array_index(context->step->operands, SgOperand, index);
}

static const char *url_of(const StepRun *context, uint32_t page) {
    return sg_site_editor_record(context->editor, page)->url;
}

/* A new string: the URL on this site that has the path of `typed`. In an imported graph whose nodes
 * have labels and no URLs, `typed` itself. */
static char *resolve_url(const StepRun *context, const char *typed) {
    const char *first = context->site->url_count > 0 ? context->site->urls[0].url : "";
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
    /* A host in `typed` is kept only if the site has a page on that host. */
    g_autofree char *named = sg_url_origin(url->str);
    if (names_host && g_hash_table_contains(context->origins, named))
        return g_strdup(url->str);
    return g_strconcat(origin, sg_url_split(url->str).path, NULL);
}

static char *resolve_folder(const StepRun *context, const char *typed) {
    g_autofree char *url = resolve_url(context, typed);
    return g_strconcat(url, g_str_has_suffix(url, "/") ? "" : "/", NULL);
}

/* Finds a URL by its present address, or by the one that it had before the plan. */
static uint32_t find_url(const StepRun *context, const char *typed, GError **error) {
    uint32_t url = sg_site_editor_find(context->editor, typed);
    g_autofree char *resolved = url == SG_NONE ? resolve_url(context, typed) : NULL;
    url = resolved ? sg_site_editor_find(context->editor, resolved) : url;
    return url != SG_NONE ? url : sg_find_typed_url(context->site, typed, error);
}

static uint32_t find_page(const StepRun *context, const char *typed, GError **error) {
    uint32_t url = find_url(context, typed, error);
    uint32_t page = sg_site_editor_page(context->editor, url);
    if (url == SG_NONE || page != SG_NONE)
        return page;
    const SgUrlRecord *record = sg_site_editor_record(context->editor, url);
    sg_fail(error, "%s is not a page (%s)", typed,
            *record->reason ? record->reason : sg_url_kind_names[record->kind]);
    return SG_NONE;
}

/* The page at exactly this URL, or SG_NONE. */
static uint32_t page_at(const StepRun *context, const char *url) {
    uint32_t found = sg_site_editor_find(context->editor, url);
    return sg_site_editor_page(context->editor, found) == found ? found : SG_NONE;
}

/* Whether `url` lies in `folder`, or is the folder's name without its slash. */
static bool is_under(const char *url, const char *folder) {
    size_t length = strlen(folder) - 1;
    return strncmp(url, folder, length) == 0 && strchr("/?", url[length]);
}

static GArray *pages_under(const StepRun *context, const char *folder) {
    GArray *pages = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t url = 0; url < sg_site_editor_url_count(context->editor); url++)
        if (sg_site_editor_record(context->editor, url)->kind == SG_URL_PAGE &&
            (!folder || is_under(url_of(context, url), folder)))
            g_array_append_val(pages, url);
    return pages;
}

/* The new array of the pages that an operand names: at least one. */
static GArray *find_pages(const StepRun *context, const SgOperand *operand, GError **error) {
    g_autofree char *folder = resolve_folder(context, operand->typed);
    g_autoptr(GArray) pages = operand->is_section ? pages_under(context, folder)
                                                  : g_array_new(FALSE, FALSE, sizeof(uint32_t));
    if (pages->len > 0)
        return g_steal_pointer(&pages);
    uint32_t page = find_page(context, operand->typed, error);
    if (page == SG_NONE)
        return NULL;
    if (operand->is_section) {
        sg_fail(error, "no page lies under %s; the nearest is %s", operand->typed,
                url_of(context, page));
        return NULL;
    }
    g_array_append_val(pages, page);
    return g_steal_pointer(&pages);
}

static uint32_t page_of(const GArray *pages, guint index) {
    return g_array_index(pages, uint32_t, index);
}

static bool remove_pages(StepRun *context, GError **error) {
    for (guint i = 0; i < context->step->operands->len; i++) {
        g_autoptr(GArray) pages = find_pages(context, operand_at(context, i), error);
        if (!pages)
            return false;
        for (guint k = 0; k < pages->len; k++, context->count++) {
            if (page_of(pages, k) == sg_site_editor_start(context->editor))
                return sg_fail(error,
                               "this would remove the start page; merge it into another instead");
            sg_site_editor_remove_page(context->editor, page_of(pages, k));
        }
    }
    return true;
}

static bool merge_operand(StepRun *context, const SgOperand *operand, uint32_t successor,
                          GError **error) {
    g_autoptr(GArray) pages = find_pages(context, operand, error);
    if (!pages)
        return false;
    if (pages->len == 1 && page_of(pages, 0) == successor)
        return sg_fail(error, "%s is %s already", operand->typed, url_of(context, successor));
    for (guint k = 0; k < pages->len; k++) {
        if (page_of(pages, k) != successor) {
            sg_site_editor_merge(context->editor, page_of(pages, k), successor,
                                 context->step->kind == SG_STEP_MERGE);
            context->count++;
        }
    }
    return true;
}

/* Moves each page to its URL in `urls`. If another page is there already, a `move` step fails, and
 * other steps merge the two. */
static bool relocate(StepRun *context, const GArray *pages, const GPtrArray *urls, GError **error) {
    for (guint i = 0; i < pages->len; i++)
        sg_site_editor_vacate(context->editor, page_of(pages, i));
    for (guint i = 0; i < pages->len; i++, context->count++) {
        uint32_t occupant = page_at(context, urls->pdata[i]);
        if (occupant == SG_NONE)
            sg_site_editor_place(context->editor, page_of(pages, i), urls->pdata[i]);
        else if (context->step->kind != SG_STEP_MOVE)
            sg_site_editor_merge(context->editor, page_of(pages, i), occupant,
                                 context->step->kind == SG_STEP_MERGE);
        else
            return sg_fail(error, "%s is a page already; write merge, or choose another address",
                           url_of(context, occupant));
    }
    return true;
}

static bool move_operand(StepRun *context, const SgOperand *operand, const char *typed,
                         GError **error) {
    g_autoptr(GArray) pages = find_pages(context, operand, error);
    if (!pages)
        return false;
    g_autofree char *from = resolve_folder(context, operand->typed);
    g_autofree char *to = (operand->is_section ? resolve_folder : resolve_url)(context, typed);
    g_autofree char *root = resolve_url(context, "/");
    g_autoptr(GPtrArray) urls = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < pages->len && operand->is_section; i++) {
        const char *rest = url_of(context, page_of(pages, i)) + strlen(from) - 1;
        /* Unlike other folders, the root cannot be written without its slash. */
        bool to_root = *rest != '/' && strcmp(to, root) == 0;
        g_ptr_array_add(urls, g_strdup_printf("%.*s%s", (int)strlen(to) - !to_root, to, rest));
    }
    if (!operand->is_section)
        g_ptr_array_add(urls, g_strdup(to));
    return relocate(context, pages, urls, error);
}

/* Merges, moves and redirects: the last operand is the destination of all the others. */
static bool move_or_merge_pages(StepRun *context, GError **error) {
    guint last = context->step->operands->len - 1;
    const SgOperand *destination = operand_at(context, last);
    bool to_folder = destination->is_section || g_str_has_suffix(destination->typed, "/");
    for (guint i = 0; i < last; i++) {
        const SgOperand *operand = operand_at(context, i);
        g_autofree char *resolved = resolve_url(context, destination->typed);
        SgStepKind kind = context->step->kind;
        bool is_move = kind == SG_STEP_MOVE || (operand->is_section && to_folder) ||
                       (kind == SG_STEP_REDIRECT && page_at(context, resolved) == SG_NONE);
        uint32_t successor = is_move ? SG_NONE : find_page(context, destination->typed, error);
        if (is_move ? !move_operand(context, operand, destination->typed, error)
                    : successor == SG_NONE || !merge_operand(context, operand, successor, error))
            return false;
    }
    return true;
}

static bool add_page(StepRun *context, GError **error) {
    g_autofree char *url = resolve_url(context, operand_at(context, 0)->typed);
    if (page_at(context, url) != SG_NONE)
        return sg_fail(error, "%s is a page already", url);
    sg_site_editor_add_page(context->editor, url, context->step->text ? context->step->text : "");
    context->count = 1;
    return true;
}

static bool is_menu_step(const StepRun *context) {
    return context->step->kind == SG_STEP_ADD_MENU || context->step->kind == SG_STEP_REMOVE_MENU;
}

/* A menu step applies to the pages that have template links, or to all pages if none has any. */
static GArray *find_sources(const StepRun *context, GError **error) {
    if (!is_menu_step(context))
        return find_pages(context, operand_at(context, 0), error);
    g_autoptr(GArray) pages = context->step->operands->len > 1
                                  ? find_pages(context, operand_at(context, 1), error)
                                  : pages_under(context, NULL);
    guint kept = 0;
    for (guint i = 0; pages && i < pages->len; i++)
        if (sg_site_editor_has_menu(context->editor, page_of(pages, i)))
            g_array_index(pages, uint32_t, kept++) = page_of(pages, i);
    if (kept > 0)
        g_array_set_size(pages, kept);
    return g_steal_pointer(&pages);
}

static const SgOperand *link_target(const StepRun *context) {
    return operand_at(context, is_menu_step(context) ? 0 : 1);
}

static bool add_links(StepRun *context, GError **error) {
    g_autoptr(GArray) sources = find_sources(context, error);
    g_autoptr(GArray) targets = sources ? find_pages(context, link_target(context), error) : NULL;
    if (!targets)
        return false;
    if ((uint64_t)sources->len * targets->len > MAX_NEW_LINKS)
        return sg_fail(error, "this would add more than the limit of %s links",
                       sg_whole(MAX_NEW_LINKS).text);
    for (guint i = 0; i < sources->len; i++) {
        for (guint k = 0; k < targets->len; k++) {
            if (page_of(sources, i) == page_of(targets, k))
                continue;
            sg_site_editor_add_link(context->editor, page_of(sources, i), page_of(targets, k),
                                    context->step->text, is_menu_step(context));
            context->count++;
        }
    }
    return true;
}

/* The target need not be a page: a plan may remove a broken link. */
static bool *flag_targets(const StepRun *context, GError **error) {
    const SgOperand *operand = link_target(context);
    g_autofree bool *flags = g_new0(bool, sg_site_editor_url_count(context->editor));
    if (operand->is_section) {
        g_autoptr(GArray) pages = find_pages(context, operand, error);
        for (guint i = 0; pages && i < pages->len; i++)
            flags[page_of(pages, i)] = true;
        return pages ? g_steal_pointer(&flags) : NULL;
    }
    uint32_t url = find_url(context, operand->typed, error);
    if (url == SG_NONE)
        return NULL;
    uint32_t page = sg_site_editor_page(context->editor, url);
    flags[page != SG_NONE ? page : url] = true;
    return g_steal_pointer(&flags);
}

static bool remove_links(StepRun *context, GError **error) {
    g_autoptr(GArray) sources = find_sources(context, error);
    g_autofree bool *targets = sources ? flag_targets(context, error) : NULL;
    if (!targets)
        return false;
    for (guint i = 0; i < sources->len; i++)
        context->count += sg_site_editor_remove_links(context->editor, page_of(sources, i), targets,
                                                      is_menu_step(context));
    const char *target = link_target(context)->typed;
    if (context->count == 0 && is_menu_step(context))
        return sg_fail(error, "no menu links to %s; for other links write: remove link /* -> %s",
                       target, target);
    return context->count > 0 ||
           sg_fail(error, "%s has no link to %s", operand_at(context, 0)->typed, target);
}

static const struct {
    bool (*run)(StepRun *context, GError **error);
    const char *noun;
    const char *done;
} actions[SG_STEP_KIND_COUNT] = {
    [SG_STEP_REMOVE] = {remove_pages, "page", "removed"},
    [SG_STEP_MERGE] = {move_or_merge_pages, "page", "merged"},
    [SG_STEP_MOVE] = {move_or_merge_pages, "page", "moved"},
    [SG_STEP_REDIRECT] = {move_or_merge_pages, "page", "redirected"},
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

SgSite *sg_plan_apply(const SgPlan *plan, SgAnalysis *analysis, SgTable **steps, GError **error) {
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
        StepRun context = {analysis->site, editor, origins, step, 0};
        if (!actions[step->kind].run(&context, error)) {
            g_prefix_error(error, "%s:%u: ", plan->path, step->line);
            return NULL;
        }
        g_autofree char *text = sg_step_text(step);
        g_autofree char *effect = g_strdup_printf(
            "%s %s", sg_counted((double)context.count, actions[step->kind].noun).text,
            actions[step->kind].done);
        sg_table_append(table,
                        (SgCell[]){{.integer = step->line}, {.text = text}, {.text = effect}});
    }
    if (steps)
        *steps = g_steal_pointer(&table);
    return sg_site_editor_finish(editor);
}
