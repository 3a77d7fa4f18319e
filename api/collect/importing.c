#include "api/collect/importing.h"

#include "base/error.h"
#include "base/output.h"
#include "crawl/archive/wacz.h"
#include "graph/readers/draft_site.h"
#include "graph/readers/file_types.h"
#include "graph/readers/formats.h"
#include "graph/settings.h"

#include <unistd.h>

/* Checked before the import, which may take hours. */
static bool can_begin(char **files, const char *store, GError **error) {
    for (char **file = files; *file; file++)
        if (access(*file, R_OK) != 0)
            return sg_fail_errno(error, "read", *file);
    g_autoptr(SgOutput) output = sg_output_open(store, error);
    return output;
}

typedef struct {
    const SgImportOptions *options;
    const char *folder;
    SgArchive *archive; /* Only one of these two is made. */
    SgDraft *draft;
} Import;

static void import_clear(Import *import) {
    sg_archive_free(import->archive);
    sg_draft_free(import->draft);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, import_clear)

static bool read_archive(Import *import, SgInput *input, GError **error) {
    if (!import->archive)
        import->archive = sg_archive_new(import->options, import->folder, error);
    const SgArchiveFormat *format = sg_archive_format(input);
    return import->archive && (format ? sg_archive_read(import->archive, input, format, error)
                                      : sg_wacz_read(import->archive, input, error));
}

static bool read_file(Import *import, const char *path, GError **error) {
    g_autoptr(SgInput) input = sg_input_open(path, error);
    if (!input)
        return false;
    /* Among graph files, a zip file is taken for a spreadsheet and not a WACZ. The graph reader
     * then gives the error. */
    bool is_among_graphs = import->draft || import->options->undirected;
    bool is_archive =
        sg_archive_format(input) || (!is_among_graphs && sg_input_starts_with(input, SG_ZIP_MAGIC));
    if (is_archive ? import->draft != NULL : import->archive != NULL)
        return sg_fail(error,
                       "%s is %s web archive, unlike the files before it; import it separately",
                       input->name, is_archive ? "a" : "not a");
    if (is_archive && import->options->undirected)
        return sg_fail_usage(error, "`undirected` is for graph files, and %s is a web archive",
                             input->name);
    if (is_archive)
        return read_archive(import, input, error);
    import->draft = import->draft ? import->draft : sg_draft_new(import->options);
    return sg_read_graph_file(input, import->draft, error);
}

static char *name_of(char **files) {
    g_autofree char *base = g_path_get_basename(files[0]);
    g_autofree char *first = g_utf8_make_valid(base, -1);
    unsigned others = g_strv_length(files) - 1;
    return others ? g_strdup_printf("%s and %u more", first, others) : g_strdup(first);
}

static char *describe_settings(const SgImportOptions *options, const char *name,
                               const SgSite *site) {
    g_auto(SgSettings) settings = {0};
    sg_settings_add(&settings, SG_SETTING_IMPORT, name);
    sg_settings_add(&settings, SG_SETTING_START, options->start ? site->info.start_url : NULL);
    sg_settings_add_flag(&settings, SG_SETTING_RAW, options->raw);
    sg_settings_add_flag(&settings, SG_SETTING_UNDIRECTED, options->undirected);
    return sg_settings_format(&settings);
}

SgSite *sg_import(const SgImportOptions *options, char **files, const char *store, GError **error) {
    if (!can_begin(files, store, error))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(store);
    g_auto(Import) import = {.options = options, .folder = folder};
    for (char **file = files; *file; file++)
        if (!read_file(&import, *file, error))
            return NULL;
    g_autofree char *name = name_of(files);
    SgSite *site = import.archive ? sg_archive_finish(import.archive, name, error)
                                  : sg_draft_finish(import.draft, name, error);
    if (!site)
        return NULL;
    site->info.settings = describe_settings(options, name, site);
    if (site->start == SG_NONE)
        sg_import_notice(options,
                         "there is no start page, so pages have no depth; `start` names one");
    return site;
}
