#include "api/migration/redirect_map.h"

#include "api/outputs/outputs.h"
#include "base/error.h"
#include "base/output.h"
#include "export/table_printer.h"
#include "restructure/redirects/redirects.h"
#include "restructure/redirects/server_rules.h"

#include <string.h>

enum { MAX_RULE_LENGTH = 4000 /* nginx refuses a parameter above about 4 KiB. */ };

static const char NGINX_HEADING[] =
    "# Redirects for nginx, by sitegraph. Include this file in the site's server block, above any "
    "rewrite.\n";

/* WordPress would take "# BEGIN WordPress" anywhere in a line for the start of its own rules, and
 * overwrite all that follows. */
static const char APACHE_HEADING[] =
    "# Redirects for Apache, by sitegraph. Put them at the top of the site's .htaccess or virtual "
    "host: before WordPress's \"BEGIN WordPress\" line or any other rewrite rules, below which "
    "they "
    "never fire.\n"
    "RewriteEngine On\n";

typedef enum { FORMAT_CSV, FORMAT_JSON, FORMAT_NGINX, FORMAT_APACHE } Format;

static const char *const format_names[] = {"csv", "json", "nginx", "apache", NULL};

static bool parse_confidence(const SgOption *option, const char *text, void *field,
                             GError **error) {
    return (sg_number_option.parse(option, text, field, NULL) && *(double *)field <= 1) ||
           sg_fail_usage(error, "'%s' is not a number from 0 to 1, such as 0.8", text);
}

static const SgOptionType sg_confidence_option = {parse_confidence, NULL};

#define OPTION(...) SG_OPTION(SgRedirectMapOptions, __VA_ARGS__)

static const SgOption map_options[] = {
    OPTION(format, "redirect-format", "FORMAT", choice,
           "The format of the redirect map, if not by extension", .choices = format_names),
    OPTION(min_confidence, "min-confidence", "X", confidence,
           "Less certain rules are written as comments (default 0.5)"),
    {0},
};

static const SgRedirectMapOptions defaults = {.format = -1, .min_confidence = 0.5};
const SgOptionGroup sg_redirect_map_group = {"Changes", map_options, &defaults, sizeof defaults};

static int format_of_path(const char *path, GError **error) {
    static const char *const extensions[] = {".csv",  ".json",     ".nginx", ".apache",
                                             ".conf", ".htaccess", NULL};
    static const int formats[] = {FORMAT_CSV,    FORMAT_JSON,  FORMAT_NGINX,
                                  FORMAT_APACHE, FORMAT_NGINX, FORMAT_APACHE};
    int index = sg_choose_extension(path, extensions, error);
    if (index < 0)
        return -1;
    g_autofree char *name = g_path_get_basename(path);
    bool names_apache = strcasestr(name, "apache") || strcasestr(name, "httpd");
    return names_apache && strcmp(extensions[index], ".conf") == 0 ? FORMAT_APACHE : formats[index];
}

bool sg_redirect_map_choose_format(SgRedirectMapOptions *options, const char *path,
                                   GError **error) {
    if (options->format < 0)
        options->format = format_of_path(path, error);
    return options->format >= 0;
}

static bool is_confident(const SgRedirect *redirect, double min_confidence) {
    return redirect->to != SG_NONE && redirect->confidence >= min_confidence;
}

static SgRedirectCounts write_table(const GArray *redirects, const SgVersion *new,
                                    SgTableFormat format, double min_confidence, FILE *stream) {
    g_autoptr(SgTable) table = sg_table_new(redirects->len);
    SgCell *old_urls = sg_table_add(table, "old_url", SG_TEXT);
    SgCell *new_urls = sg_table_add(table, "new_url", SG_TEXT);
    SgCell *confidences = sg_table_add(table, "confidence", SG_REAL);
    SgCell *reasons = sg_table_add(table, "reason", SG_TEXT);
    size_t confident = 0;
    for (guint i = 0; i < redirects->len; i++) {
        const SgRedirect *redirect = &g_array_index(redirects, SgRedirect, i);
        old_urls[i].text = redirect->from_url;
        new_urls[i].text = redirect->to == SG_NONE ? NULL : new->urls[redirect->to].url;
        confidences[i].real = redirect->confidence;
        reasons[i].text = redirect->reason;
        confident += is_confident(redirect, min_confidence);
    }
    sg_table_print(table, &(SgPrintOptions){.format = format}, stream);
    return (SgRedirectCounts){confident, redirects->len - confident};
}

/* On the new site's own host the target is a path, so that rules made from a staging site do not
 * send visitors there. */
static const char *target_of(const SgVersion *new, uint32_t url) {
    return new->paths[url] && new->paths[url][0] == '/' ? new->paths[url] : new->urls[url].url;
}

/* Apache joins a line that ends in a backslash to the next, even in a comment. */
static void write_left_out(const SgRedirect *redirect, const char *cause, FILE *stream) {
    g_autofree char *from =
        g_uri_escape_string(redirect->from, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH "%?", FALSE);
    fprintf(stream, "# %.200s: %s\n", from, cause);
}

/* Returns whether the rule is active, and not commented out. */
static bool write_rule(const SgRedirect *redirect, const SgVersion *new, Format format,
                       double min_confidence, FILE *stream) {
    if (redirect->to == SG_NONE || redirect->from[0] != '/') {
        write_left_out(redirect, redirect->to == SG_NONE ? "no match" : "on another host", stream);
        return false;
    }
    g_autoptr(GString) rule = g_string_new(NULL);
    (format == FORMAT_NGINX ? sg_append_nginx_rule : sg_append_apache_rule)(
        rule, &(SgRule){redirect->from, target_of(new, redirect->to), redirect->scope});
    if (rule->len > MAX_RULE_LENGTH) {
        write_left_out(redirect, "too long for a rule", stream);
        return false;
    }
    bool active = is_confident(redirect, min_confidence);
    fprintf(stream, "# confidence %ld%%: %s\n", lround(100 * redirect->confidence),
            redirect->reason);
    for (const char *line = rule->str; *line; line = strchr(line, '\n') + 1)
        fprintf(stream, "%s%.*s\n", active ? "" : "# ", (int)strcspn(line, "\n"), line);
    return active;
}

static SgRedirectCounts write_map(const SgPairing *pairing, Format format, double min_confidence,
                                  FILE *stream) {
    g_autoptr(GArray) redirects = sg_propose_redirects(pairing);
    if (format == FORMAT_CSV || format == FORMAT_JSON)
        return write_table(redirects, pairing->new,
                           format == FORMAT_CSV ? SG_FORMAT_CSV : SG_FORMAT_JSON, min_confidence,
                           stream);
    fputs(format == FORMAT_NGINX ? NGINX_HEADING : APACHE_HEADING, stream);
    size_t active = 0;
    for (guint i = 0; i < redirects->len; i++)
        active += write_rule(&g_array_index(redirects, SgRedirect, i), pairing->new, format,
                             min_confidence, stream);
    return (SgRedirectCounts){active, redirects->len - active};
}

bool sg_redirect_map_save(const SgPairing *pairing, const SgRedirectMapOptions *options,
                          const char *path, SgRedirectCounts *counts, GError **error) {
    g_autoptr(SgOutput) output = sg_output_open(path, error);
    if (!output)
        return false;
    *counts = write_map(pairing, (Format)options->format, options->min_confidence, output->stream);
    return sg_output_commit(output, error);
}
