/* sitegraph_site_table: the options of each table, and the calls that make it. */
#include "api/analysis/click_path.h"
#include "api/analysis/data_columns.h"
#include "api/analysis/link_columns.h"
#include "api/analysis/pages_table.h"
#include "api/analysis/sections_table.h"
#include "api/analysis/warnings.h"
#include "api/audit/audit_table.h"
#include "api/audit/suggesting.h"
#include "api/library/call.h"
#include "api/library/table.h"
#include "api/migration/comparison_table.h"
#include "api/migration/plan_check.h"
#include "api/migration/proposal.h"
#include "api/search/match_table.h"
#include "api/search/search_table.h"
#include "base/error.h"
#include "base/strv.h"

typedef struct {
    SgTableOptions table;
    bool between;
    bool unmatched;
    SgGrouping group;
    char *from;
    char *to;
    SgAuditTableOptions audit;
    SgSuggestOptions suggest;
    SgProposeOptions propose;
    char *query;
    SgSearchOptions search;
    char *language;
    SgMatchTableOptions match;
    SgComparisonTableOptions comparison;
    char *old_store;
    char *plan;
    bool steps;
} Settings;

/* Sets `shown`, or else `error`, and the warnings. */
typedef void Maker(sitegraph_table *table, const Settings *settings, GError **error);

/* Takes ownership of `whole`, which is NULL after a failure. */
static void select_from(sitegraph_table *table, SgTable *whole, const Settings *settings,
                        const char *const *default_columns, GError **error) {
    table->whole = whole;
    if (whole)
        table->shown = sg_table_apply_options(whole, &settings->table, default_columns, error);
}

static void make_pages(sitegraph_table *table, const Settings *settings, GError **error) {
    if (settings->unmatched)
        select_from(table, sg_unmatched_table(table->site->analysis, error), settings, NULL, error);
    else
        table->shown = sg_pages_table(table->site->analysis, &settings->table, error);
    sg_add_column_warnings(table->site->analysis, &table->warnings);
}

static void make_links(sitegraph_table *table, const Settings *settings, GError **error) {
    table->shown = sg_link_table(table->site->analysis, &settings->table, error);
}

static void make_metrics(sitegraph_table *table, const Settings *settings, GError **error) {
    g_autoptr(SgTable) summary = sg_table_new(0);
    table->transposed = true;
    if (sg_analysis_add_summary(table->site->analysis, table->site->store, summary, error))
        select_from(table, g_steal_pointer(&summary), settings, NULL, error);
}

static void make_sections(sitegraph_table *table, const Settings *settings, GError **error) {
    SgTable *whole =
        sg_sections_table(table->site->analysis, settings->group, settings->between, error);
    select_from(table, whole, settings, NULL, error);
}

static bool require(const char *value, const char *option, GError **error) {
    return value || sg_fail_usage(error, "`%s` is missing", option);
}

static void make_path(sitegraph_table *table, const Settings *settings, GError **error) {
    if (!require(settings->to, "to", error))
        return;
    SgTable *whole = sg_click_path(table->site->analysis, settings->from, settings->to, error);
    select_from(table, whole, settings, NULL, error);
}

static void make_audit(sitegraph_table *table, const Settings *settings, GError **error) {
    if (!sg_audit_table_check(&settings->audit, error) ||
        !(table->findings = sg_audit(table->site->analysis, &settings->audit.audit, error)))
        return;
    select_from(table, sg_audit_table(table->findings, &settings->audit), settings, NULL, error);
    sg_add_audit_warnings(table->findings, &table->warnings);
}

static void make_suggest(sitegraph_table *table, const Settings *settings, GError **error) {
    const sitegraph_site *site = table->site;
    select_from(
        table,
        sg_suggest(site->analysis, site->store, &settings->suggest, settings->table.limit, error),
        settings, NULL, error);
}

static void make_propose(sitegraph_table *table, const Settings *settings, GError **error) {
    select_from(table, sg_proposal_table(table->site->analysis, &settings->propose, error),
                settings, NULL, error);
}

static void make_search(sitegraph_table *table, const Settings *settings, GError **error) {
    const sitegraph_site *site = table->site;
    g_autoptr(SgLanguages) languages =
        sg_languages_new(settings->language ? settings->language : site->options.language);
    SgSearchOptions options = settings->search;
    options.store = site->store;
    options.languages = languages;
    table->shown = sg_search_table(site->analysis, settings->query ? settings->query : "", &options,
                                   &settings->table, &table->search, error);
    if (table->shown)
        sg_strv_extend(&table->warnings, table->search->warnings);
}

static void make_match(sitegraph_table *table, const Settings *settings, GError **error) {
    const sitegraph_site *site = table->site;
    const SgMatchTableOptions *options = &settings->match;
    const char *language = options->text.language ? options->text.language : site->options.language;
    if (!(table->patterns = sg_match_table_patterns(options, error)) ||
        !(table->matches = sg_analysis_match(site->analysis, table->patterns, language, error)))
        return;
    SgTable *whole = sg_match_table(table->matches, options, false);
    g_auto(GStrv) columns = sg_default_match_columns(whole, options);
    select_from(table, whole, settings, (const char *const *)columns, error);
    sg_strv_extend(&table->warnings, table->matches->warnings);
}

static void show_comparison(sitegraph_table *table, const Settings *settings, GError **error) {
    const SgComparisonTableOptions *options = &settings->comparison;
    table->transposed = options->figures;
    if (settings->steps)
        table->shown =
            sg_table_apply_options(table->comparison->steps, &settings->table, NULL, error);
    else
        select_from(table, sg_comparison_table(table->comparison, options, error), settings,
                    sg_default_comparison_columns(table->comparison, options), error);
}

static void show_plan_check(sitegraph_table *table, const Settings *settings, GError **error) {
    g_autoptr(SgPlanCheck) check = sg_check_plan_file(table->comparison, settings->plan, error);
    if (!check)
        return;
    select_from(table, g_steal_pointer(&check->steps), settings, sg_plan_check_columns, error);
    sg_strv_extend(&table->warnings, check->notes);
}

static void make_diff(sitegraph_table *table, const Settings *settings, GError **error) {
    if (!sg_comparison_table_check(&settings->comparison, settings->plan, error) ||
        !require(settings->old_store, "compare", error))
        return;
    table->comparison =
        sg_compare_with_store(table->site->analysis, settings->old_store, true, error);
    if (!table->comparison)
        return;
    (settings->plan ? show_plan_check : show_comparison)(table, settings, error);
    sg_add_crawl_warnings(table->comparison->old->site, &table->warnings);
}

static void make_whatif(sitegraph_table *table, const Settings *settings, GError **error) {
    if (settings->steps + settings->comparison.figures + settings->comparison.summary > 1)
        sg_fail_usage(error, "choose one of `figures`, `summary` and `steps`");
    else if (require(settings->plan, "plan", error) &&
             (table->comparison =
                  sg_compare_with_plan(table->site->analysis, settings->plan, error)))
        show_comparison(table, settings, error);
}

#define OPTION(...) SG_OPTION(Settings, __VA_ARGS__)

/* Most of these are arguments on the command line. */
static const SgOption sections_options[] = {
    OPTION(group, "group", "BY", choice, "What a row stands for", .choices = sg_grouping_names),
    {0},
};
static const SgOption path_options[] = {
    OPTION(from, "from", "URL", text, "The first page (default: the start page)"),
    OPTION(to, "to", "URL", text, "The last page"),
    {0},
};
static const SgOption search_options[] = {
    OPTION(query, "query", "QUERY", text, "What to find"),
    OPTION(language, "language", "CODE", language, "The language of all pages"),
    {0},
};
static const SgOption diff_options[] = {
    OPTION(old_store, "compare", "OLD", path, "The store of the earlier crawl"),
    OPTION(plan, "plan", "FILE", path, "The plan whose steps to check"),
    {0},
};
static const SgOption whatif_options[] = {
    OPTION(plan, "plan", "FILE", path, "The plan to try"),
    OPTION(steps, "steps", NULL, flag, "A row for each step, with its effect"),
    {0},
};

// clang-format off
#define OWN(list) {&(const SgOptionGroup){.options = (list)}, 0}
#define SHARED(group, member) {&(group), offsetof(Settings, member)}
#define GROUPS(...) {SHARED(sg_table_selection_group, table), __VA_ARGS__}
// clang-format on

static const struct {
    const char *name;
    Maker *make;
    SgOptionBinding groups[5];
    bool allows_groups; /* Whether it makes sense for a site that was opened with `group`. */
} kinds[] = {
    {"pages", make_pages, GROUPS(SHARED(sg_unmatched_group, unmatched)), true},
    {"links", make_links, GROUPS({0}), true},
    {"metrics", make_metrics, GROUPS({0}), true},
    {"sections", make_sections, GROUPS(SHARED(sg_between_group, between), OWN(sections_options)),
     false},
    {"path", make_path, GROUPS(OWN(path_options)), true},
    {"audit", make_audit, GROUPS(SHARED(sg_audit_table_group, audit)), true},
    {"suggest", make_suggest, GROUPS(SHARED(sg_suggest_group, suggest)), true},
    {"propose", make_propose, GROUPS(SHARED(sg_propose_group, propose)), false},
    {"search", make_search, GROUPS(SHARED(sg_search_group, search), OWN(search_options)), false},
    {"match", make_match,
     GROUPS(SHARED(sg_patterns_group, match.text), SHARED(sg_language_group, match.text),
            SHARED(sg_match_table_group, match)),
     true},
    {"diff", make_diff, GROUPS(SHARED(sg_comparison_table_group, comparison), OWN(diff_options)),
     true},
    {"whatif", make_whatif,
     GROUPS(SHARED(sg_comparison_table_group, comparison), OWN(whatif_options)), true},
};

static void make_table(sitegraph_table *table, const char *name, const char *const *options,
                       GError **error) {
    const char *names[G_N_ELEMENTS(kinds) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        names[i] = kinds[i].name;
    int kind = sg_choose("table", name, names, error);
    if (kind < 0)
        return;
    if (!kinds[kind].allows_groups && table->site->options.group != SG_GROUP_NONE) {
        sg_fail_usage(error, "the table '%s' needs a site that was opened without `group`", name);
        return;
    }
    Settings settings = {0};
    if (sg_call_read_options(kinds[kind].groups, options, &settings, error))
        kinds[kind].make(table, &settings, error);
    sg_option_bindings_clear(kinds[kind].groups, &settings);
}

sitegraph_status sitegraph_site_table(sitegraph_site *site, const char *name,
                                      const char *const *options, sitegraph_table **table,
                                      char **message) {
    GError *error = NULL;
    sitegraph_table *made = g_new0(sitegraph_table, 1);
    made->site = g_rc_box_acquire(site);
    made->warnings = g_new0(char *, 1);
    make_table(made, name, options, &error);
    if (!made->shown)
        g_clear_pointer(&made, sitegraph_table_free);
    else if (made->comparison)
        sg_add_comparison_warnings(made->comparison, &made->warnings);
    else
        sg_add_scope_warnings(site->analysis, &made->warnings);
    *table = made;
    return sg_call_finish(error, message);
}
