#include "api/migration/check/inspection.h"

#include <string.h>

char *sg_planned_path(const SgInspection *inspection, uint32_t url) {
    return sg_version_path_of(inspection->pairing->old, sg_run_url(inspection->run, url));
}

static uint32_t page_at(const SgVersion *version, const char *path) {
    uint32_t url = sg_version_find_or_alias(version, path);
    return url < version->page_count && !version->ignored[url] ? version->representatives[url]
                                                               : SG_NONE;
}

uint32_t sg_page_at_planned_path(const SgInspection *inspection, uint32_t page) {
    g_autofree char *path = sg_planned_path(inspection, page);
    return page_at(inspection->pairing->new, path);
}

bool sg_text_has_words(const char *text, const char *planned) {
    g_autofree char *whole = g_utf8_casefold(text, -1);
    g_autofree char *part = g_utf8_casefold(planned, -1);
    return strstr(whole, part);
}

static const char *planned_title(const SgInspection *inspection, uint32_t page) {
    return sg_site_editor_record(inspection->run->editor, page)->title;
}

/* Whether the new page `found` is still the one that `page` was to replace at its address. */
static bool is_former_occupant(const SgInspection *inspection, uint32_t page, uint32_t found) {
    const SgVersion *old = inspection->pairing->old, *new = inspection->pairing->new;
    uint32_t former = page_at(old, new->paths[found]);
    return former != SG_NONE && former != page &&
           g_str_equal(old->urls[former].title, new->urls[found].title) &&
           !g_str_equal(old->urls[former].title, planned_title(inspection, page));
}

/* Whether an old page is its partner, although another page stands where the plan puts it. */
static bool went_elsewhere(const SgInspection *inspection, uint32_t page, uint32_t found) {
    const SgPairing *pairing = inspection->pairing;
    const char *title = pairing->old->urls[page].title;
    return pairing->matches[page].basis > SG_BY_PATH &&
           g_str_equal(title, pairing->new->urls[pairing->old->partners[page]].title) &&
           !g_str_equal(title, pairing->new->urls[found].title);
}

/* A new table of the pages that only the new version has, plus one, by title. Each is there with
 * and without what follows a dash or a bar, which is the site's name. */
static GHashTable *added_pages_by_title(const SgVersion *new) {
    GHashTable *pages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) site_name = g_regex_new(" [-|–—·] .*", 0, 0, NULL);
    for (uint32_t page = new->page_count; page-- > 0;) {
        const char *title = new->urls[page].title;
        if (!*title || !sg_version_is_unpaired(new, page))
            continue;
        g_hash_table_insert(pages, g_strdup(title), GUINT_TO_POINTER(page + 1));
        g_hash_table_insert(pages, g_regex_replace_literal(site_name, title, -1, 0, "", 0, NULL),
                            GUINT_TO_POINTER(page + 1));
    }
    return pages;
}

static uint32_t find_built_page(const SgInspection *inspection, uint32_t page, GHashTable *added) {
    const SgVersion *old = inspection->pairing->old;
    uint32_t found = sg_page_at_planned_path(inspection, page);
    bool is_in_place = found != SG_NONE && !is_former_occupant(inspection, page, found);
    if (page < old->page_count)
        return is_in_place && !went_elsewhere(inspection, page, found) ? found
                                                                       : old->partners[page];
    return is_in_place
               ? found
               : GPOINTER_TO_UINT(g_hash_table_lookup(added, planned_title(inspection, page))) - 1;
}

void sg_inspection_init(SgInspection *inspection, const SgPairing *pairing, const SgPlanRun *run) {
    uint32_t count = sg_site_editor_url_count(run->editor);
    *inspection = (SgInspection){pairing, run, g_new(uint32_t, count + 1),
                                 .differences = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GHashTable) added = added_pages_by_title(pairing->new);
    for (uint32_t url = 0; url < count; url++)
        inspection->built[url] = sg_site_editor_page(run->editor, url) == url
                                     ? find_built_page(inspection, url, added)
                                     : SG_NONE;
}

void sg_inspection_clear(SgInspection *inspection) {
    g_free(inspection->built);
    g_ptr_array_unref(inspection->differences);
}

void sg_inspection_fault(SgInspection *inspection, SgVerdict verdict, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(inspection->differences, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    inspection->verdicts[verdict]++;
}

static bool may_have_been_missed(const SgVersion *new, const char *path) {
    uint32_t end = sg_url_landing(new->urls, sg_version_find_or_alias(new, path));
    return end == SG_NONE ? new->site->info.incomplete || sg_version_filters_out(new, path)
                          : sg_url_is_unsettled(&new->urls[end]);
}

void sg_inspection_miss(SgInspection *inspection, uint32_t page, SgVerdict verdict) {
    const SgVersion *old = inspection->pairing->old;
    g_autofree char *path = sg_planned_path(inspection, page);
    bool is_old = page < old->page_count;
    if ((is_old && old->unknown[page]) || may_have_been_missed(inspection->pairing->new, path))
        sg_inspection_fault(inspection, SG_VERDICT_NOT_CRAWLED, "the crawl did not reach %s", path);
    else
        sg_inspection_fault(inspection, verdict, "%s was not found", path);
}
