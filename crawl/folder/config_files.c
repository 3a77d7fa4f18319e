#include "crawl/folder/config_files.h"

#include "base/error.h"
#include "crawl/folder/netlify.h"
#include "crawl/folder/toml.h"
#include "crawl/folder/vercel.h"
#include "page/strings.h"

enum {
    LARGEST_CONFIG = 8 << 20,
    MOST_LEVELS_UP = 3, /* As from docs/.vitepress/dist. */
};

typedef struct {
    const char *name;
    json_t *(*parse)(const char *text, GError **error);
    const char *(*output_folder)(const json_t *root); /* NULL if it names none. */
    void (*read)(SgHostConfig *config, const json_t *root);
} Format;

static json_t *parse_json(const char *text, GError **error) {
    json_error_t fault;
    json_t *root = json_loads(text, 0, &fault);
    if (!root)
        sg_fail(error, "line %d is not valid JSON", fault.line);
    return root;
}

static const Format formats[] = {
    {"netlify.toml", sg_toml_parse, sg_netlify_output_folder, sg_netlify_read_config},
    {"vercel.json", parse_json, sg_vercel_output_folder, sg_vercel_read_config},
};

static char *read_text(const SgFiles *files, const char *name) {
    g_autoptr(GString) text = sg_files_read(files, name, LARGEST_CONFIG);
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    bool has_mark = text && g_str_has_prefix(text->str, byte_order_mark);
    return text ? g_strdup(text->str + (has_mark ? strlen(byte_order_mark) : 0)) : NULL;
}

/* Without a name in the configuration, a host takes the framework's usual one. */
static bool builds(const SgFiles *project, const char *output, const SgFiles *site) {
    if (!output)
        return sg_list_has_word("_site/ build/ dist/ out/ public/ site/ .output/public/",
                                site->root + strlen(project->root));
    g_autofree char *path = g_build_filename(project->root, output, NULL);
    g_auto(SgFiles) named = {0};
    return sg_files_open(&named, path, NULL) && g_str_equal(named.root, site->root);
}

/* `before` is how many rules the earlier files gave. */
static void report(SgHostConfig *config, unsigned before, const char *name, GPtrArray *notices) {
    unsigned count = sg_host_rules_count(config->rules) - before;
    if (count + config->left_out == 0)
        return;
    GString *notice = g_string_new(NULL);
    g_string_printf(notice, "following %u rule%s of %s", count, count == 1 ? "" : "s", name);
    if (config->left_out > 0)
        g_string_append_printf(notice, ", and leaving out %u with conditions or an unknown form",
                               config->left_out);
    config->left_out = 0;
    g_ptr_array_add(notices, g_string_free(notice, FALSE));
}

/* `up` leads from the site's folder to the project's, as "../" does. False if no file is there. */
static bool read_format(SgHostConfig *config, const Format *format, const SgFiles *site,
                        const char *up, GPtrArray *notices) {
    g_autofree char *path = g_strconcat(site->root, up, NULL);
    g_auto(SgFiles) project = {0};
    g_autofree char *text =
        sg_files_open(&project, path, NULL) ? read_text(&project, format->name) : NULL;
    if (!text)
        return false;
    g_autofree char *name = g_strconcat(up, format->name, NULL);
    g_autoptr(GError) error = NULL;
    json_auto_t *root = format->parse(text, &error);
    if (!root) {
        g_ptr_array_add(notices, g_strdup_printf("%s is ignored: %s", name, error->message));
    } else if (!*up || builds(&project, format->output_folder(root), site)) {
        unsigned before = sg_host_rules_count(config->rules);
        format->read(config, root);
        report(config, before, name, notices);
    }
    return true;
}

SgHostConfig sg_read_config_files(const SgFiles *files, GPtrArray *notices) {
    SgHostConfig config = {.rules = sg_host_rules_new()};
    g_autofree char *redirects = read_text(files, "_redirects");
    if (redirects)
        sg_netlify_read_redirects(&config, redirects);
    report(&config, 0, "_redirects", notices);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(GString) up = g_string_new(NULL);
        for (unsigned level = 0; level <= MOST_LEVELS_UP; level++, g_string_append(up, "../"))
            if (read_format(&config, &formats[i], files, up->str, notices))
                break;
    }
    return config;
}
