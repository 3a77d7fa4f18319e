#include "app/web/served_folder.h"

#include "base/error.h"

#include <string.h>
#include <sys/stat.h>

enum { MAX_DEPTH = 3, MAX_ENTRIES_READ = 5000, MAX_STEM_LENGTH = 60 };

char *sg_web_path(const char *root, const char *name, GError **error) {
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    g_autoptr(GString) path = g_string_new(root);
    for (char **part = parts; *part; part++) {
        g_string_append_printf(path, "/%s", *part);
        if (!**part || **part == '.' || g_file_test(path->str, G_FILE_TEST_IS_SYMLINK)) {
            sg_fail_usage(error, "%s is outside the served folder, hidden, or a symbolic link",
                          name);
            return NULL;
        }
    }
    return g_strdup(path->str);
}

static bool exists(const char *root, const char *stem, const char *ending) {
    g_autofree char *path = g_strconcat(root, "/", stem, ending, NULL);
    struct stat status;
    return lstat(path, &status) == 0;
}

/* A crawl into STEM.h5 also writes, and in the end removes, a journal and a partial store. */
bool sg_web_name_is_taken(const char *root, const char *stem, const char *extension) {
    return exists(root, stem, extension) ||
           (g_str_equal(extension, ".h5") &&
            (exists(root, stem, ".h5.journal") || exists(root, stem, ".h5" SG_WEB_SITE_FILES) ||
             exists(root, stem, ".partial.h5") || g_str_has_suffix(stem, ".partial")));
}

char *sg_web_plain_stem(const char *preferred) {
    g_autoptr(GRegex) odd = g_regex_new("[^\\p{L}\\p{N}._-]+", 0, 0, NULL);
    g_autofree char *dashed = g_regex_replace_literal(odd, preferred, -1, 0, "-", 0, NULL);
    const char *start = dashed + strspn(dashed, ".-");
    return *start ? g_utf8_substring(start, 0, MIN(g_utf8_strlen(start, -1), MAX_STEM_LENGTH))
                  : g_strdup("site");
}

char *sg_web_unused_name(const char *root, const char *preferred, const char *extension) {
    g_autofree char *stem = sg_web_plain_stem(preferred);
    g_autoptr(GString) name = g_string_new(stem);
    for (unsigned n = 2; sg_web_name_is_taken(root, name->str, extension); n++)
        g_string_printf(name, "%s-%u", stem, n);
    return g_strconcat(name->str, extension, NULL);
}

char *sg_web_extension(const char *name) {
    g_autoptr(GRegex) ending = g_regex_new("(\\.[a-zA-Z0-9]{1,8})?(\\.gz)?$", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(ending, name, 0, &match);
    return g_match_info_fetch(match, 0);
}

char *sg_web_stem(const char *name) {
    char *stem = g_path_get_basename(name);
    g_autofree char *extension = sg_web_extension(stem);
    stem[strlen(stem) - strlen(extension)] = '\0';
    return stem;
}

char *sg_web_file_version(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return g_strdup("none");
    return g_strdup_printf("%ju %jd %jd.%ld", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                           (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

const char *const sg_web_file_kind_names[] = {"store", "unfinished", "archive", "data", "plan"};

static bool is_in_folder(const char *name, const char *ending) {
    g_autofree char *folder = g_path_get_dirname(name);
    return g_str_has_suffix(folder, ending);
}

SgWebFileKind sg_web_file_kind(const char *name) {
    if (is_in_folder(name, ".h5" SG_WEB_SITE_FILES "/" SG_WEB_DATA))
        return SG_WEB_FILE_DATA;
    if (is_in_folder(name, ".h5" SG_WEB_SITE_FILES "/" SG_WEB_PLANS))
        return SG_WEB_FILE_PLAN;
    if (strstr(name, ".h5" SG_WEB_SITE_FILES "/"))
        return SG_WEB_FILE_OTHER;
    if (g_str_has_prefix(name, SG_WEB_UPLOADS "/"))
        return SG_WEB_FILE_ARCHIVE;
    if (g_str_has_suffix(name, ".h5" SG_WEB_CRAWL_FIELDS))
        return SG_WEB_FILE_UNFINISHED;
    if (g_str_has_suffix(name, ".h5"))
        return SG_WEB_FILE_STORE;
    bool is_archive = g_regex_match_simple(
        "(\\.(warc|wacz|webbase|edges|gexf|graphml|gml|mtx|net|tsv|gz)|(links|edges)\\.csv)$", name,
        G_REGEX_CASELESS, 0);
    return is_archive ? SG_WEB_FILE_ARCHIVE : SG_WEB_FILE_OTHER;
}

typedef struct {
    const char *root;
    SgTable *table;
} Listing;

static void list_file(const Listing *listing, char *name, const struct stat *status) {
    SgWebFileKind kind = sg_web_file_kind(name);
    if (kind == SG_WEB_FILE_UNFINISHED)
        *strrchr(name, '.') = '\0';
    if (kind != SG_WEB_FILE_OTHER)
        sg_table_append(listing->table, (SgCell[]){{.text = name},
                                                   {.text = sg_web_file_kind_names[kind]},
                                                   {.integer = status->st_size},
                                                   {.integer = status->st_mtime}});
}

static unsigned depth_of(const char *name) {
    unsigned depth = 1;
    for (; *name; name++)
        depth += *name == '/';
    return depth;
}

/* Returns the number of entries read, and adds the folders among them to `folders`, unless one is
 * too deep or holds the files of a site. */
static size_t list_folder(const Listing *listing, const char *folder, GPtrArray *folders) {
    g_autofree char *folder_path = g_build_filename(listing->root, folder, NULL);
    g_autoptr(GDir) entries = g_dir_open(folder_path, 0, NULL);
    size_t count = 0;
    for (const char *entry; entries && (entry = g_dir_read_name(entries)); count++) {
        g_autofree char *name = g_build_filename(folder, entry, NULL);
        g_autofree char *path = g_build_filename(folder_path, entry, NULL);
        struct stat status;
        if (*entry == '.' || !g_utf8_validate(entry, -1, NULL) || lstat(path, &status) != 0)
            continue;
        if (S_ISREG(status.st_mode))
            list_file(listing, name, &status);
        else if (S_ISDIR(status.st_mode) &&
                 depth_of(name + strlen(folders->pdata[0])) < MAX_DEPTH &&
                 !g_str_has_suffix(name, ".h5" SG_WEB_SITE_FILES))
            g_ptr_array_add(folders, g_steal_pointer(&name));
    }
    return count;
}

/* Breadth first, so that the limit on entries cuts off only the deepest ones. */
SgTable *sg_web_list_files(const char *root, const char *folder) {
    Listing listing = {root, sg_table_new(0)};
    sg_table_add(listing.table, "name", SG_TEXT);
    sg_table_add(listing.table, "kind", SG_TEXT);
    sg_table_add(listing.table, "bytes", SG_INTEGER);
    sg_table_add(listing.table, "time", SG_INTEGER);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(folder));
    for (size_t i = 0, read = 0; i < folders->len && read < MAX_ENTRIES_READ; i++)
        read += list_folder(&listing, folders->pdata[i], folders);
    return listing.table;
}
