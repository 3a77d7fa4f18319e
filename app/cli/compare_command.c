#include "app/cli/compare_command.h"

#include "api/migration/redirect_map.h"
#include "app/cli/terminal.h"
#include "app/cli/warnings.h"
#include "base/error.h"
#include "base/output.h"
#include "viz/wording.h"

#include <string.h>

static bool parse_kinds(const SgOption *option, const char *text, void *field, GError **error) {
    g_auto(GStrv) names = NULL;
    if (!sg_names_option.parse(option, text, &names, error))
        return false;
    for (char **name = names; *name; name++) {
        uint32_t kinds = (1U << SG_CHANGE_KIND_COUNT) - 1;
        if (strcmp(*name, "mistakes") == 0) {
            kinds = (1U << SG_MISTAKE_KIND_COUNT) - 1;
        } else if (strcmp(*name, "any") != 0) {
            int kind = sg_choose("change", *name, sg_change_names, error);
            if (kind < 0)
                return false;
            kinds = 1U << kind;
        }
        *(uint32_t *)field |= kinds;
    }
    return true;
}

static bool parse_confidence(const SgOption *option, const char *text, void *field,
                             GError **error) {
    return (sg_number_option.parse(option, text, field, NULL) && *(double *)field <= 1) ||
           sg_fail_usage(error, "'%s' is not a number from 0 to 1, such as 0.8", text);
}

static const SgOptionType sg_kinds_option = {parse_kinds, NULL};
static const SgOptionType sg_confidence_option = {parse_confidence, NULL};

#define OPTION(...) SG_OPTION(SgCompareOptions, __VA_ARGS__)

static const SgOption compare_options[] = {
    OPTION(figures, "figures", NULL, flag, "Only the figures, before and after"),
    OPTION(summary, "summary", NULL, flag, "Only the number of changes of each kind"),
    OPTION(fail_on, "fail-on", "A,B,...", kinds,
           "Exit with status 3 on these changes, on 'mistakes' or on 'any'"),
    OPTION(redirect_map, "redirect-map", "FILE", path,
           "Write redirects as .csv, .json, .conf (nginx) or .htaccess", .is_output = true),
    OPTION(redirect_format, "redirect-format", "FORMAT", choice, "Its format, whatever its name",
           .choices = sg_redirect_format_names),
    OPTION(min_confidence, "min-confidence", "X", confidence,
           "Less certain rules are written as comments (default 0.5)"),
    {0},
};

static const SgCompareOptions defaults = {.redirect_format = -1, .min_confidence = 0.5};
const SgOptionGroup sg_compare_command_group = {"Changes", compare_options, &defaults,
                                                sizeof defaults};

bool sg_compare_options_check(SgCompareOptions *options, GError **error) {
    if (options->figures && options->summary)
        return sg_fail_usage(error, "choose one of --figures and --summary");
    if (!options->redirect_map)
        return options->redirect_format < 0 ||
               sg_fail_usage(error, "--redirect-format needs --redirect-map FILE");
    if (options->redirect_format < 0)
        options->redirect_format = sg_redirect_format_of(options->redirect_map, error);
    return options->redirect_format >= 0;
}

static bool save_redirects(const SgPairing *pairing, const SgCompareOptions *options,
                           SgRedirectCounts *counts, GError **error) {
    g_autoptr(SgOutput) output = sg_output_open(options->redirect_map, error);
    if (!output)
        return false;
    *counts = sg_write_redirect_map(pairing, (SgRedirectFormat)options->redirect_format,
                                    options->min_confidence, output->stream);
    return sg_output_commit(output, error);
}

static bool show_figures(const SgComparison *comparison, SgTableOptions shape, GError **error) {
    g_autoptr(SgTable) figures = sg_comparison_figures(comparison, error);
    shape.transposed = true;
    return figures && sg_table_show(figures, &shape, NULL, error);
}

/* The short tables come last, where they stay on the screen. */
static bool show_tables(const SgComparison *comparison, const SgCompareOptions *options,
                        const SgTableOptions *table, bool in_full, GError **error) {
    static const char *const default_columns[] = {"change", "old_url", "new_url", "detail", NULL};
    const SgChanges *changes = comparison->changes;
    const SgTableOptions *plain = sg_table_group.defaults;
    if (options->figures)
        return show_figures(comparison, *table, error);
    if (options->summary)
        return sg_table_show(changes->summary, table, NULL, error);
    if (!in_full)
        return sg_table_show(changes->rows, table, default_columns, error);
    sg_clear_progress();
    if (changes->rows->row_count == 0) {
        puts("No page changes.");
    } else {
        if (!sg_table_show(changes->rows, table, default_columns, error))
            return false;
        putchar('\n');
        sg_table_show(changes->summary, plain, NULL, NULL);
    }
    putchar('\n');
    return show_figures(comparison, *plain, error);
}

static void say_unknown(const SgVersion *version, const char *own, const char *other,
                        const char *change) {
    uint32_t count = sg_count_unknown(version);
    if (count > 0)
        sg_say("the %s crawl did not reach %s of the %s site, which cannot be called %s", other,
               sg_counted(count, "page").text, own, change);
}

static bool matches_fail_on(const SgChanges *changes, uint32_t fail_on) {
    g_autoptr(GString) found = g_string_new(NULL);
    for (SgChangeKind kind = 0; kind < SG_CHANGE_KIND_COUNT; kind++)
        if ((fail_on >> kind & 1) && changes->counts[kind] > 0)
            g_string_append_printf(found, "%s%zu %s", found->len > 0 ? ", " : "",
                                   changes->counts[kind], sg_change_names[kind]);
    if (found->len > 0)
        sg_say("--fail-on: %s", found->str);
    return found->len > 0;
}

SgExitStatus sg_comparison_show(const SgComparison *comparison, const SgCompareOptions *options,
                                const SgTableOptions *table, bool in_full, GError **error) {
    SgRedirectCounts counts = {0};
    if (!show_tables(comparison, options, table, in_full, error) ||
        (options->redirect_map && !save_redirects(comparison->pairing, options, &counts, error)))
        return SG_EXIT_FAILED;
    fflush(stdout);
    sg_warn_of_scope(comparison->new);
    say_unknown(comparison->pairing->old, "old", "new", "removed");
    say_unknown(comparison->pairing->new, "new", "old", "added");
    if (options->redirect_map)
        sg_say("%s: %s, and %s left for you to decide", options->redirect_map,
               sg_counted((double)counts.rules, "redirect").text,
               sg_counted((double)counts.undecided, "URL").text);
    return matches_fail_on(comparison->changes, options->fail_on) ? SG_EXIT_FAIL_ON : SG_EXIT_DONE;
}
