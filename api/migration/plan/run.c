#include "api/migration/plan/run.h"

#include "api/analysis/find_url.h"
#include "base/error.h"
#include "graph/address.h"
#include "page/url/url.h"
#include "page/url/url_route.h"
#include "restructure/plan/tokens.h"

#include <string.h>

static GHashTable *origins_of(const SgSite *site) {
    GHashTable *origins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t page = 0; page < sg_site_page_count(site); page++)
        if (sg_is_web_address(site->urls[page].url))
            g_hash_table_add(origins, sg_url_origin(site->urls[page].url));
    return origins;
}

SgPlanRun *sg_plan_run_new(SgAnalysis *analysis, bool logs_edits, GError **error) {
    const bool *template_links = sg_analysis_template_links(analysis, error);
    if (!template_links)
        return NULL;
    SgPlanRun *run = g_new(SgPlanRun, 1);
    *run = (SgPlanRun){.analysis = analysis,
                       .editor = sg_site_editor_new(analysis->site, template_links),
                       .origins = origins_of(analysis->site),
                       .edits = logs_edits ? g_array_new(FALSE, FALSE, sizeof(SgEdit)) : NULL};
    return run;
}

void sg_plan_run_free(SgPlanRun *run) {
    if (!run)
        return;
    sg_site_editor_free(run->editor);
    g_hash_table_unref(run->origins);
    g_clear_pointer(&run->section_paths, g_hash_table_unref);
    g_clear_pointer(&run->edits, g_array_unref);
    g_free(run);
}

static void log_edit(SgPlanRun *run, SgEdit edit) {
    if (run->edits)
        g_array_append_val(run->edits, edit);
}

void sg_run_log(SgPlanRun *run, SgEditKind kind, uint32_t page, uint32_t other) {
    log_edit(run, (SgEdit){run->step_index, kind, page, other, NULL});
}

void sg_run_log_link(SgPlanRun *run, uint32_t source, SgEditorLink link) {
    log_edit(run, (SgEdit){run->step_index, SG_EDIT_LINK, source, link.target, link.anchor});
}

char *sg_run_resolve(const SgPlanRun *run, const char *typed) {
    const SgSite *site = run->analysis->site;
    const char *first = site->url_count > 0 ? site->urls[0].url : "";
    bool has_origin = sg_is_web_address(first);
    g_autofree char *origin = has_origin ? sg_url_origin(first) : g_strdup("");
    bool names_host = g_str_has_prefix(typed, "www.") || strstr(typed, "://");
    g_autofree char *reference =
        g_strconcat(g_str_has_prefix(typed, "www.") ? "//" : "", typed, NULL);
    g_autofree char *url = has_origin || *first == '/'
                               ? sg_url_identity_with_route(reference, "http://site.invalid/", NULL)
                               : NULL;
    if (!url)
        return g_strdup(typed);
    /* A host in `typed` is kept only if the site has a page on that host. */
    g_autofree char *named = sg_url_origin(url);
    if (names_host && g_hash_table_contains(run->origins, named))
        return g_steal_pointer(&url);
    return g_strconcat(origin, sg_url_split(url).path, NULL);
}

char *sg_run_resolve_folder(const SgPlanRun *run, const char *typed) {
    g_autofree char *url = sg_run_resolve(run, typed);
    return g_strconcat(url, g_str_has_suffix(url, "/") ? "" : "/", NULL);
}

uint32_t sg_run_page_at(const SgPlanRun *run, const char *url) {
    uint32_t found = sg_site_editor_find(run->editor, url);
    return sg_site_editor_page(run->editor, found) == found ? found : SG_NONE;
}

uint32_t sg_run_folder_page(const SgPlanRun *run, const char *folder) {
    static const char *const endings[] = {"/", "", "/index.html", "/index.htm", "/index.php"};
    uint32_t page = SG_NONE;
    for (size_t i = 0; i < G_N_ELEMENTS(endings) && page == SG_NONE; i++) {
        g_autofree char *url =
            g_strdup_printf("%.*s%s", (int)strlen(folder) - 1, folder, endings[i]);
        page = sg_run_page_at(run, url);
    }
    return page;
}

static uint32_t find_exactly(const SgPlanRun *run, const char *typed) {
    uint32_t url = sg_site_editor_find(run->editor, typed);
    g_autofree char *resolved = url == SG_NONE ? sg_run_resolve(run, typed) : NULL;
    return resolved ? sg_site_editor_find(run->editor, resolved) : url;
}

uint32_t sg_run_find_url(SgPlanRun *run, const SgOperand *operand, GError **error) {
    run->line = operand->line;
    uint32_t url = find_exactly(run, operand->typed);
    return url != SG_NONE ? url : sg_find_typed_url(run->analysis->site, operand->typed, error);
}

uint32_t sg_run_find_page(SgPlanRun *run, const SgOperand *operand, GError **error) {
    uint32_t url = sg_run_find_url(run, operand, error);
    uint32_t page = sg_site_editor_page(run->editor, url);
    if (url == SG_NONE || page != SG_NONE)
        return page;
    const SgUrlRecord *record = sg_site_editor_record(run->editor, url);
    sg_fail(error, "%s is not a page (%s)", operand->typed,
            *record->reason ? record->reason : sg_url_kind_names[record->kind]);
    return SG_NONE;
}

/* The pages in `folder`, and that at the folder's name without its slash. */
static void select_folder(const SgPlanRun *run, const char *typed, GArray *pages) {
    g_autofree char *name = sg_run_resolve_folder(run, typed);
    name[strlen(name) - 1] = '\0';
    uint32_t page = sg_run_page_at(run, name);
    if (page != SG_NONE)
        g_array_append_val(pages, page);
    for (const char *next = "/?"; *next; next++) {
        g_autofree char *prefix = g_strdup_printf("%s%c", name, *next);
        g_autoptr(GArray) found = sg_site_editor_pages_with_prefix(run->editor, prefix);
        g_array_append_vals(pages, found->data, found->len);
    }
}

/* Unless the operand says "section", a page under a match goes along only with a page that moves:
 * /2020/01/05/page/2/ is not part of a post called "page", and removing the archive /2020/01/ must
 * not remove the posts. */
static void select_matches(const SgPlanRun *run, const SgOperand *operand,
                           const SgSelection *selection) {
    g_autoptr(GArray) found =
        sg_site_editor_pages_with_prefix(run->editor, sg_url_pattern_prefix(selection->pattern));
    for (guint i = 0; i < found->len; i++) {
        const char *url = sg_run_url(run, sg_page_in(found, i));
        size_t length = sg_url_pattern_match(selection->pattern, url, NULL);
        g_autofree char *match = g_strndup(url, length);
        bool goes_along = operand->is_folder_by_slash ? run->step->kind != SG_STEP_REMOVE &&
                                                            sg_run_page_at(run, match) != SG_NONE
                                                      : operand->is_section;
        if (length > 0 && (!url[length] || goes_along))
            g_array_append_vals(selection->pages, &g_array_index(found, uint32_t, i), 1);
    }
}

/* The pages that the crawl had in the section of this name, as far as they remain. */
static bool select_named_section(SgPlanRun *run, const char *name, GArray *pages, GError **error) {
    const char *const *sections = sg_analysis_sections(run->analysis, error);
    if (!sections)
        return false;
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (uint32_t page = 0; page < sg_site_page_count(run->analysis->site); page++) {
        if (!sections[page] || sg_site_editor_page(run->editor, page) != page)
            continue;
        if (g_hash_table_add(names, (void *)sections[page]))
            g_ptr_array_add(known, (void *)sections[page]);
        if (g_ascii_strcasecmp(sections[page], name) == 0)
            g_array_append_val(pages, page);
    }
    g_ptr_array_add(known, NULL);
    return pages->len > 0 ||
           sg_fail_unknown(error, "section", name, (const char *const *)known->pdata);
}

bool sg_run_select(SgPlanRun *run, const SgOperand *operand, SgSelection *selection,
                   GError **error) {
    const char *typed = operand->typed;
    run->line = operand->line;
    *selection = (SgSelection){.pages = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    if (sg_has_placeholder(typed) && find_exactly(run, typed) == SG_NONE) {
        g_autofree char *url = sg_run_resolve(run, typed);
        selection->kind = SG_PATTERN;
        selection->pattern = sg_url_pattern_parse(url);
        select_matches(run, operand, selection);
        return selection->pages->len > 0 || sg_fail(error, "no page matches %s", typed);
    }
    if (operand->is_section) {
        selection->kind = SG_FOLDER;
        select_folder(run, typed, selection->pages);
        if (selection->pages->len > 0)
            return true;
    }
    if (operand->is_section && !sg_plan_is_address(typed)) {
        selection->kind = SG_NAMED_SECTION;
        return select_named_section(run, typed, selection->pages, error);
    }
    uint32_t page = sg_run_find_page(run, operand, error);
    if (page == SG_NONE)
        return false;
    g_array_append_val(selection->pages, page);
    return !operand->is_section ||
           sg_fail(error, "no page lies under %s; the nearest is %s", typed, sg_run_url(run, page));
}

void sg_selection_clear(SgSelection *selection) {
    g_clear_pointer(&selection->pages, g_array_unref);
    g_clear_pointer(&selection->pattern, sg_url_pattern_free);
}

GArray *sg_run_find_pages(SgPlanRun *run, unsigned first, unsigned end, GError **error) {
    g_autoptr(GArray) pages = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (unsigned i = first; i < end; i++) {
        g_auto(SgSelection) selection = {0};
        if (!sg_run_select(run, sg_step_operand(run->step, i), &selection, error))
            return NULL;
        g_array_append_vals(pages, selection.pages->data, selection.pages->len);
    }
    return g_steal_pointer(&pages);
}
