#include "app/web/served_folder.h"

#include "base/error.h"
#include "base/option_names.h"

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
static bool is_taken(const char *root, const char *stem, const char *extension) {
    return exists(root, stem, extension) ||
           (g_str_equal(extension, ".h5") &&
            (exists(root, stem, ".h5.journal") || exists(root, stem, ".partial.h5") ||
             g_str_has_suffix(stem, ".partial")));
}

static char *plain_stem(const char *preferred) {
    g_autoptr(GRegex) odd = g_regex_new("[^\\p{L}\\p{N}._-]+", 0, 0, NULL);
    g_autofree char *dashed = g_regex_replace_literal(odd, preferred, -1, 0, "-", 0, NULL);
    const char *start = dashed + strspn(dashed, ".-");
    return *start ? g_utf8_substring(start, 0, MIN(g_utf8_strlen(start, -1), MAX_STEM_LENGTH))
                  : g_strdup("site");
}

char *sg_web_unused_name(const char *root, const char *preferred, const char *extension) {
    g_autofree char *stem = plain_stem(preferred);
    g_autoptr(GString) name = g_string_new(stem);
    for (unsigned n = 2; is_taken(root, name->str, extension); n++)
        g_string_printf(name, "%s-%u", stem, n);
    return g_strconcat(name->str, extension, NULL);
}

typedef struct {
    const char *root;
    GRegex *archives;
    SgTable *table;
} Listing;

static void list_file(const Listing *listing, char *name, const struct stat *status) {
    const char *kind = NULL;
    if (g_str_has_suffix(name, ".h5" SG_WEB_CRAWL_FIELDS)) {
        kind = "unfinished";
        *strrchr(name, '.') = '\0';
    } else if (g_str_has_suffix(name, ".h5")) {
        kind = "store";
    } else if (g_regex_match(listing->archives, name, 0, NULL)) {
        kind = "archive";
    }
    if (kind)
        sg_table_append(listing->table, (SgCell[]){{.text = name},
                                                   {.text = kind},
                                                   {.integer = status->st_size},
                                                   {.integer = status->st_mtime}});
}

static unsigned depth_of(const char *name) {
    unsigned depth = 1;
    for (; *name; name++)
        depth += *name == '/';
    return depth;
}

/* Returns the number of entries read, and adds the folders among them to `folders`. */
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
        else if (S_ISDIR(status.st_mode) && depth_of(name) < MAX_DEPTH)
            g_ptr_array_add(folders, g_steal_pointer(&name));
    }
    return count;
}

/* Breadth first, so that the limit on entries cuts off only the deepest ones. */
SgTable *sg_web_list_files(const char *root) {
    g_autoptr(GRegex) archives = g_regex_new(
        "(\\.(warc|webbase|edges|gexf|graphml|gml|mtx|net|tsv|gz)|(links|edges)\\.csv)$",
        G_REGEX_CASELESS, 0, NULL);
    Listing listing = {root, archives, sg_table_new(0)};
    sg_table_add(listing.table, "name", SG_TEXT);
    sg_table_add(listing.table, "kind", SG_TEXT);
    sg_table_add(listing.table, "bytes", SG_INTEGER);
    sg_table_add(listing.table, "time", SG_INTEGER);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(""));
    for (size_t i = 0, read = 0; i < folders->len && read < MAX_ENTRIES_READ; i++)
        read += list_folder(&listing, folders->pdata[i], folders);
    return listing.table;
}

char *sg_web_message(const char *root, const char *text) {
    g_autofree char *prefix = g_strconcat(root, "/", NULL);
    g_autofree char *spelled = sg_options_as_flags(text);
    GString *message = g_string_new(spelled);
    g_string_replace(message, prefix, "", 0);
    return g_string_free(message, FALSE);
}
