#include "api/migration/plan/new_urls.h"

#include "base/error.h"
#include "graph/address.h"
#include "restructure/plan/slug.h"

#include <string.h>

const char *sg_url_last_part(const char *url) {
    const char *path = sg_address_of(url).path, *end = strchrnul(path, '?');
    const char *slash = memrchr(path, '/', (size_t)(end - path));
    if (!slash)
        return path;
    if (slash > path && (slash + 1 == end || g_str_has_prefix(slash, "/index.")))
        slash = memrchr(path, '/', (size_t)(slash - path));
    return slash ? slash + 1 : path;
}

/* The last name in a URL, without a slash. */
static char *last_name(const char *url) {
    const char *part = sg_url_last_part(url);
    return g_strndup(part, strcspn(part, "/?"));
}

static char *path_of_section(const char *name) {
    if (*name != '/')
        return sg_slug_of(name);
    g_autofree char *folder =
        g_strndup(name + 1, strlen(name + 1) - (name[1] && g_str_has_suffix(name, "/")));
    return g_uri_escape_string(folder, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH "%", FALSE);
}

/* A category keeps the name that the address of its listing has. That of a subcategory is longer.
 */
static GHashTable *paths_of_sections(const SgAnalysis *analysis) {
    const SgUrlRecord *urls = analysis->site->urls;
    uint32_t page_count = sg_site_page_count(analysis->site);
    GHashTable *paths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) listings = g_hash_table_new(NULL, NULL);
    for (uint32_t page = 0; page < page_count; page++) {
        void *name = (void *)analysis->sections[page];
        const SgPageRole *role = &analysis->roles->pages[page];
        const char *listing = g_hash_table_lookup(listings, name), *url = urls[page].url;
        if (name && !g_hash_table_contains(paths, name))
            g_hash_table_insert(paths, name, path_of_section(name));
        if (name && *(char *)name != '/' && !analysis->options.section_rules &&
            role->role == SG_ROLE_LISTING && role->listed_by == SG_BY_CATEGORY &&
            !strpbrk(sg_url_last_part(url), "?.") && (!listing || strlen(url) < strlen(listing))) {
            g_hash_table_insert(listings, name, (char *)url);
            g_hash_table_insert(paths, name, last_name(url));
        }
    }
    return paths;
}

/* What {section} stands for. A page that the plan has added is in no section. */
static const char *section_path(SgPlanRun *run, uint32_t page, GError **error) {
    const char *const *sections = sg_analysis_sections(run->analysis, error);
    if (!sections)
        return NULL;
    if (!run->section_paths)
        run->section_paths = paths_of_sections(run->analysis);
    bool has_section = page < sg_site_page_count(run->analysis->site) && sections[page];
    return has_section ? g_hash_table_lookup(run->section_paths, sections[page]) : "";
}

static bool check_names(const SgUrlPattern *from, const SgUrlPattern *to, const char *typed,
                        GError **error) {
    for (const char *const *name = sg_url_pattern_names(to); *name; name++)
        if (strcmp(*name, "section") != 0 && !g_strv_contains(sg_url_pattern_names(from), *name))
            return sg_fail(error, "{%s} stands for nothing, since %s does not have it", *name,
                           typed);
    return true;
}

/* `rest` after `url`, with one slash between them if either has any. */
static char *joined(const char *url, const char *rest, bool after_slash) {
    bool has_slash = g_str_has_suffix(url, "/");
    if (has_slash && *rest == '/')
        rest++;
    return g_strconcat(url, after_slash && !has_slash && *rest && *rest != '?' ? "/" : "", rest,
                       NULL);
}

static GPtrArray *urls_by_pattern(SgPlanRun *run, const SgOperand *source,
                                  const SgSelection *selection, const char *destination,
                                  GError **error) {
    g_autofree char *source_url = sg_run_resolve(run, source->typed);
    g_autofree char *target_url = sg_run_resolve(run, destination);
    g_autoptr(SgUrlPattern) from = sg_url_pattern_parse(source_url);
    g_autoptr(SgUrlPattern) to = sg_url_pattern_parse(target_url);
    if (!check_names(from, to, source->typed, error))
        return NULL;
    bool needs_section = g_strv_contains(sg_url_pattern_names(to), "section") &&
                         !g_strv_contains(sg_url_pattern_names(from), "section");
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) urls = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < selection->pages->len; i++) {
        uint32_t page = sg_page_in(selection->pages, i);
        const char *url = sg_run_url(run, page);
        size_t length = sg_url_pattern_match(from, url, values);
        length = length > 0 ? length : strlen(url);
        if (needs_section) {
            /* An attachment stays with its post, whatever its own section. */
            g_autofree char *match = g_strndup(url, length);
            uint32_t owner = selection->pattern ? sg_run_page_at(run, match) : SG_NONE;
            const char *section = section_path(run, owner == SG_NONE ? page : owner, error);
            if (!section)
                return NULL;
            g_hash_table_insert(values, g_strdup("section"), g_strdup(section));
        }
        g_autofree char *filled = sg_url_pattern_fill(to, values);
        g_ptr_array_add(urls, joined(filled, url + length, url[length - 1] == '/'));
    }
    return g_steal_pointer(&urls);
}

/* `to` takes the place of `from`. Both end in a slash. */
static GPtrArray *urls_in_folder(const SgPlanRun *run, const GArray *pages, const char *from,
                                 const char *to) {
    g_autofree char *root = sg_run_resolve(run, "/");
    GPtrArray *urls = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < pages->len; i++) {
        const char *rest = sg_run_url(run, sg_page_in(pages, i)) + strlen(from) - 1;
        /* Unlike other folders, the root cannot be written without its slash. */
        bool to_root = *rest != '/' && strcmp(to, root) == 0;
        g_ptr_array_add(urls, g_strdup_printf("%.*s%s", (int)strlen(to) - !to_root, to, rest));
    }
    return urls;
}

/* The page under whose address `page` lies and which it belongs to, as an attachment or a later
 * page of a listing does; or else `page`. */
static uint32_t owner_of(const SgPlanRun *run, const SgSelection *selection, uint32_t page) {
    const char *url = sg_run_url(run, page);
    uint32_t owner = SG_NONE;
    if (selection->pattern) {
        g_autofree char *match =
            g_strndup(url, sg_url_pattern_match(selection->pattern, url, NULL));
        owner = sg_run_page_at(run, match);
    } else if (selection->kind == SG_NAMED_SECTION) {
        owner = sg_site_editor_page(run->editor, run->analysis->roles->pages[page].parent);
    }
    return owner != SG_NONE && g_str_has_prefix(url, sg_run_url(run, owner)) ? owner : page;
}

uint32_t sg_section_listing(const SgPlanRun *run, const SgSelection *selection) {
    uint32_t listing = SG_NONE;
    for (guint i = 0; i < selection->pages->len; i++) {
        uint32_t page = sg_page_in(selection->pages, i);
        const SgPageRole *role = &run->analysis->roles->pages[page];
        if (role->role == SG_ROLE_LISTING && role->listed_by == SG_BY_CATEGORY &&
            (listing == SG_NONE ||
             strlen(sg_run_url(run, page)) < strlen(sg_run_url(run, listing))))
            listing = page;
    }
    return listing;
}

/* The listing of a category becomes the page of the folder, if that has none. */
static GPtrArray *urls_by_last_part(const SgPlanRun *run, const SgSelection *selection,
                                    const char *folder) {
    bool needs_hub =
        selection->kind == SG_NAMED_SECTION && sg_run_folder_page(run, folder) == SG_NONE;
    uint32_t hub = needs_hub ? sg_section_listing(run, selection) : SG_NONE;
    GPtrArray *urls = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < selection->pages->len; i++) {
        uint32_t page = sg_page_in(selection->pages, i), owner = owner_of(run, selection, page);
        const char *owner_url = sg_run_url(run, owner), *url = sg_run_url(run, page);
        g_autofree char *moved =
            g_strconcat(folder, owner == hub ? "" : sg_url_last_part(owner_url), NULL);
        bool is_start = owner == sg_site_editor_start(run->editor);
        g_ptr_array_add(urls, is_start && selection->kind != SG_ONE_PAGE
                                  ? g_strdup(url)
                                  : joined(moved, url + strlen(owner_url), false));
    }
    return urls;
}

GPtrArray *sg_urls_at(SgPlanRun *run, const SgOperand *source, const SgSelection *selection,
                      const char *destination, GError **error) {
    if (selection->kind == SG_NAMED_SECTION && sg_has_placeholder(destination)) {
        sg_fail(error, "name a folder, in which each page keeps the last part of its address");
        return NULL;
    }
    if (sg_has_placeholder(destination))
        return urls_by_pattern(run, source, selection, destination, error);
    if (selection->kind == SG_ONE_PAGE) {
        GPtrArray *urls = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(urls, sg_run_resolve(run, destination));
        return urls;
    }
    g_autofree char *from = sg_run_resolve_folder(run, source->typed);
    g_autofree char *to = sg_run_resolve_folder(run, destination);
    return selection->kind == SG_FOLDER ? urls_in_folder(run, selection->pages, from, to)
                                        : urls_by_last_part(run, selection, to);
}

GPtrArray *sg_urls_under(SgPlanRun *run, const SgOperand *source, const SgSelection *selection,
                         const char *folder) {
    if (selection->kind != SG_FOLDER)
        return urls_by_last_part(run, selection, folder);
    g_autofree char *from = sg_run_resolve_folder(run, source->typed);
    g_autofree char *to = g_strconcat(folder, sg_url_last_part(from), NULL);
    return urls_in_folder(run, selection->pages, from, to);
}
