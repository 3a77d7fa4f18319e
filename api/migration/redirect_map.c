#include "api/migration/redirect_map.h"

#include "api/migration/decisions_file.h"
#include "api/outputs/outputs.h"
#include "base/error.h"
#include "base/output.h"
#include "export/table_printer.h"
#include "restructure/redirects/rule_file.h"

#include <string.h>

typedef enum { FORMAT_CSV, FORMAT_JSON, FORMAT_NGINX, FORMAT_APACHE, FORMAT_NETLIFY } Format;

static const char *const format_names[] = {"csv", "json", "nginx", "apache", "netlify", NULL};
static const char *const state_names[] = {"doubtful", "settled", "sure"};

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
    OPTION(decisions, "redirect-decisions", "FILE", path,
           "A CSV file that settles doubtful redirects: old_url, decision, target"),
    {0},
};

static const SgRedirectMapOptions defaults = {.format = -1, .min_confidence = 0.5};
const SgOptionGroup sg_redirect_map_group = {"Changes", map_options, &defaults, sizeof defaults};

static int format_of_path(const char *path, GError **error) {
    static const char *const extensions[] = {".csv",  ".json",     ".nginx", ".apache",
                                             ".conf", ".htaccess", NULL};
    static const int formats[] = {FORMAT_CSV,    FORMAT_JSON,  FORMAT_NGINX,
                                  FORMAT_APACHE, FORMAT_NGINX, FORMAT_APACHE};
    g_autofree char *name = g_path_get_basename(path);
    if (g_str_has_suffix(name, "_redirects"))
        return FORMAT_NETLIFY;
    int index = sg_choose_extension(path, extensions, error);
    if (index < 0)
        return -1;
    bool names_apache = strcasestr(name, "apache") || strcasestr(name, "httpd");
    return names_apache && strcmp(extensions[index], ".conf") == 0 ? FORMAT_APACHE : formats[index];
}

bool sg_redirect_map_choose_format(SgRedirectMapOptions *options, const char *path,
                                   GError **error) {
    if (options->format < 0)
        options->format = format_of_path(path, error);
    return options->format >= 0;
}

/* A new array of SgRedirect: the proposals, as the user's decisions leave them. */
static GArray *redirects_of(const SgPairing *pairing, const SgRedirectMapOptions *options,
                            char ***notes, GError **error) {
    g_autoptr(GArray) decisions = NULL;
    if (options->decisions && !(decisions = sg_read_decisions(options->decisions, error)))
        return NULL;
    g_autoptr(SgRuleScopes) scopes = sg_rule_scopes_new(pairing);
    GArray *redirects = sg_propose_redirects(pairing, scopes, options->min_confidence);
    if (decisions)
        sg_apply_decisions(pairing, scopes, decisions, options->decisions, redirects, notes);
    if (options->filter)
        sg_filter_redirects(redirects, options->filter);
    return redirects;
}

static SgTable *table_of(const GArray *redirects) {
    SgTable *table = sg_table_new(0);
    sg_table_add(table, "old_url", SG_TEXT);
    sg_table_add(table, "new_url", SG_TEXT);
    sg_table_add(table, "confidence", SG_REAL);
    sg_table_add(table, "reason", SG_TEXT);
    sg_table_add(table, "state", SG_TEXT);
    for (guint i = 0; i < redirects->len; i++) {
        const SgRedirect *redirect = &g_array_index(redirects, SgRedirect, i);
        sg_table_append(table, (SgCell[]){{.text = redirect->from_url},
                                          {.text = redirect->target_url},
                                          {.real = redirect->confidence},
                                          {.text = redirect->reason},
                                          {.text = state_names[redirect->state]}});
    }
    return table;
}

static int compare_states(const void *a, const void *b) {
    return (int)((const SgRedirect *)a)->state - (int)((const SgRedirect *)b)->state;
}

SgTable *sg_redirect_map_table(const SgPairing *pairing, const SgRedirectMapOptions *options,
                               char ***notes, GError **error) {
    g_autoptr(GArray) redirects = redirects_of(pairing, options, notes, error);
    if (!redirects)
        return NULL;
    g_array_sort(redirects, compare_states); /* The sort is stable. */
    return table_of(redirects);
}

static SgRedirectCounts write_table(const GArray *redirects, const SgRedirectMapOptions *options,
                                    FILE *stream) {
    const char *columns[] = {
        "old_url", "new_url", "confidence", "reason", options->decisions ? "state" : NULL, NULL};
    g_autoptr(SgTable) table = table_of(redirects);
    g_autoptr(SgTable) shown = sg_table_borrow(table, columns, table->row_count, NULL);
    SgTableFormat format = options->format == FORMAT_CSV ? SG_FORMAT_CSV : SG_FORMAT_JSON;
    sg_table_print(shown, &(SgPrintOptions){.format = format}, stream);
    SgRedirectCounts counts = {0};
    for (guint i = 0; i < redirects->len; i++) {
        const SgRedirect *redirect = &g_array_index(redirects, SgRedirect, i);
        sg_count_redirect(&counts, redirect, redirect->state != SG_REDIRECT_DOUBTFUL);
    }
    counts.rules = counts.redirects + counts.gone;
    return counts;
}

bool sg_redirect_map_write(const SgPairing *pairing, const SgRedirectMapOptions *options,
                           FILE *stream, SgRedirectCounts *counts, char ***notes, GError **error) {
    static const SgRuleSyntax *const syntaxes[] = {[FORMAT_NGINX] = &sg_nginx_syntax,
                                                   [FORMAT_APACHE] = &sg_apache_syntax,
                                                   [FORMAT_NETLIFY] = &sg_netlify_syntax};
    g_autoptr(GArray) redirects = redirects_of(pairing, options, notes, error);
    if (!redirects)
        return false;
    const SgRuleSyntax *syntax = syntaxes[options->format];
    *counts = syntax ? sg_write_rule_file(pairing, redirects, syntax, stream, notes)
                     : write_table(redirects, options, stream);
    return true;
}

bool sg_redirect_map_save(const SgPairing *pairing, const SgRedirectMapOptions *options,
                          const char *path, SgRedirectCounts *counts, char ***notes,
                          GError **error) {
    g_autoptr(SgOutput) output = sg_output_open(path, error);
    return output &&
           sg_redirect_map_write(pairing, options, output->stream, counts, notes, error) &&
           sg_output_commit(output, error);
}
