#include "app/cli/compare_command.h"

#include "api/migration/plan_check.h"
#include "app/cli/terminal.h"
#include "base/error.h"
#include "base/strv.h"
#include "viz/wording.h"

#include <string.h>

enum { FAIL_ON_PLAN = 1 << SG_CHANGE_KIND_COUNT };

static bool parse_kinds(const SgOption *option, const char *text, void *field, GError **error) {
    g_auto(GStrv) names = NULL;
    if (!sg_names_option.parse(option, text, &names, error))
        return false;
    for (char **name = names; *name; name++) {
        uint32_t kinds = (1U << SG_CHANGE_KIND_COUNT) - 1;
        if (strcmp(*name, "mistakes") == 0) {
            kinds = (1U << SG_MISTAKE_KIND_COUNT) - 1;
        } else if (strcmp(*name, "plan") == 0) {
            kinds = FAIL_ON_PLAN;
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

static const SgOptionType sg_kinds_option = {parse_kinds, NULL};

#define OPTION(...) SG_OPTION(SgCompareOptions, __VA_ARGS__)

static const SgOption compare_options[] = {
    OPTION(fail_on, "fail-on", "A,B,...", kinds,
           "Exit with status 3 on these changes, on 'mistakes' or on 'any'"),
    OPTION(redirect_map, "redirect-map", "FILE", path,
           "Write redirects as .csv, .json, .conf (nginx), .htaccess or _redirects",
           .is_output = true),
    {0},
};

const SgOptionGroup sg_compare_command_group = {.title = "Changes", .options = compare_options};

bool sg_compare_options_check(SgCompareOptions *options, GError **error) {
    if (!sg_comparison_table_check(&options->table, options->plan, error))
        return false;
    if (!options->plan && (options->fail_on & FAIL_ON_PLAN))
        return sg_fail_usage(error, "--fail-on plan needs: diff OLD NEW --plan PLAN");
    if (options->redirect_map)
        return sg_redirect_map_choose_format(&options->redirects, options->redirect_map, error);
    if (options->redirects.decisions)
        return sg_fail_usage(error, "--redirect-decisions needs --redirect-map FILE");
    return options->redirects.format < 0 ||
           sg_fail_usage(error, "--redirect-format needs --redirect-map FILE");
}

static bool show_table(const SgComparison *comparison, const SgComparisonTableOptions *options,
                       SgTableOptions table_options, GError **error) {
    g_autoptr(SgTable) table = sg_comparison_table(comparison, options, error);
    table_options.transposed = options->figures;
    return table && sg_table_show(table, &table_options,
                                  sg_default_comparison_columns(comparison, options), error);
}

/* The short tables come last, where they stay on the screen. */
static bool show_all_tables(const SgComparison *comparison, const SgTableOptions *table_options,
                            GError **error) {
    const SgTableOptions *plain = sg_table_group.defaults;
    sg_clear_progress();
    if (comparison->changes->rows->row_count == 0) {
        puts("No page changes.");
    } else {
        if (!show_table(comparison, &(SgComparisonTableOptions){0}, *table_options, error))
            return false;
        putchar('\n');
        sg_table_show_whole(comparison->changes->summary, plain, NULL);
    }
    putchar('\n');
    return show_table(comparison, &(SgComparisonTableOptions){.figures = true}, *plain, error);
}

static bool matches_fail_on(const SgChanges *changes, const SgPlanCheck *check, uint32_t fail_on) {
    g_autoptr(GString) found = g_string_new(NULL);
    for (SgChangeKind kind = 0; kind < SG_CHANGE_KIND_COUNT; kind++)
        if ((fail_on >> kind & 1) && changes->counts[kind] > 0)
            g_string_append_printf(found, "%s%zu %s", found->len > 0 ? ", " : "",
                                   changes->counts[kind], sg_change_names[kind]);
    if (check && (fail_on & FAIL_ON_PLAN) && check->open_count > 0)
        g_string_append_printf(found, "%s%s not done", found->len > 0 ? ", " : "",
                               sg_counted((double)check->open_count, "step").text);
    if (found->len > 0)
        sg_say("--fail-on: %s", found->str);
    return found->len > 0;
}

static bool save_redirect_map(const SgComparison *comparison, const SgCompareOptions *options,
                              char ***notes, GError **error) {
    SgRedirectCounts counts;
    SgRedirectMapOptions redirects = options->redirects;
    redirects.filter = comparison->new->filter;
    if (!sg_redirect_map_save(comparison->pairing, &redirects, options->redirect_map, &counts,
                              notes, error))
        return false;
    GString *note = g_string_new(options->redirect_map);
    g_string_append_printf(note, ": %s", sg_counted((double)counts.redirects, "redirect").text);
    if (counts.gone > 0)
        g_string_append_printf(note, " and %s gone", sg_counted((double)counts.gone, "URL").text);
    if (counts.rules < counts.redirects + counts.gone)
        g_string_append_printf(note, " in %s", sg_counted((double)counts.rules, "rule").text);
    g_string_append_printf(note, ", and %s left for you to decide%s",
                           sg_counted((double)counts.undecided, "URL").text,
                           redirects.filter ? "; it covers only the pages that were chosen" : "");
    sg_strv_take(notes, g_string_free(note, FALSE));
    return true;
}

SgExitStatus sg_comparison_show(const SgComparison *comparison, const SgCompareOptions *options,
                                const SgTableOptions *table, bool in_full, GError **error) {
    g_autoptr(SgPlanCheck) check = NULL;
    if (options->plan && !(check = sg_check_plan_file(comparison, options->plan, error)))
        return SG_EXIT_FAILED;
    bool is_shown = check ? sg_table_show(check->steps, table, sg_plan_check_columns, error)
                    : in_full && !options->table.figures && !options->table.summary
                        ? show_all_tables(comparison, table, error)
                        : show_table(comparison, &options->table, *table, error);
    g_auto(GStrv) map_notes = NULL;
    if (!is_shown ||
        (options->redirect_map && !save_redirect_map(comparison, options, &map_notes, error)))
        return SG_EXIT_FAILED;
    fflush(stdout);
    g_auto(GStrv) warnings = NULL;
    sg_add_comparison_warnings(comparison, &warnings);
    sg_say_all(warnings);
    sg_say_all(check ? check->notes : NULL);
    sg_say_all(map_notes);
    return matches_fail_on(comparison->changes, check, options->fail_on) ? SG_EXIT_FAIL_ON
                                                                         : SG_EXIT_DONE;
}
