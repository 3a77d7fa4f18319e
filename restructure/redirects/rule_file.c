#include "restructure/redirects/rule_file.h"

#include "base/strv.h"
#include "restructure/redirects/netlify_limits.h"

#include <math.h>
#include <string.h>

typedef struct {
    const SgRuleSyntax *syntax;
    SgNetlifyLimits *limits; /* NULL for other servers. */
    FILE *stream;
} Writer;

void sg_count_redirect(SgRedirectCounts *counts, const SgRedirect *redirect, bool is_in_force) {
    if (!is_in_force)
        counts->undecided++;
    else if (redirect->target)
        counts->redirects++;
    else
        counts->gone++;
}

/* A new string. Apache joins a line that ends in a backslash to the next, even in a comment. */
static char *fit_for_comment(const char *address) {
    return g_uri_escape_string(address, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH "%?{}", FALSE);
}

/* Why not even a commented rule can be written, or NULL. */
static const char *obstacle(const Writer *writer, const SgRedirect *redirect) {
    if (!redirect->target && redirect->state == SG_REDIRECT_DOUBTFUL)
        return "no match";
    if (redirect->from[0] != '/')
        return "on another host";
    return writer->limits ? sg_netlify_obstacle(writer->limits, redirect) : NULL;
}

/* Returns whether the rule is in force, and not commented out. */
static bool write_rule(const Writer *writer, const SgRedirect *redirect) {
    const char *cause = obstacle(writer, redirect);
    g_autoptr(GString) rule = g_string_new(NULL);
    if (!cause)
        writer->syntax->append_rule(rule, redirect);
    if (cause || rule->len > writer->syntax->max_rule_length) {
        g_autofree char *from = fit_for_comment(redirect->from);
        fprintf(writer->stream, "# %.200s: %s\n", from, cause ? cause : "too long for a rule");
        return false;
    }
    if (redirect->state == SG_REDIRECT_SETTLED)
        fprintf(writer->stream, "# settled: %s\n", redirect->reason);
    else
        fprintf(writer->stream, "# confidence %ld%%: %s\n", lround(100 * redirect->confidence),
                redirect->reason);
    bool is_in_force = redirect->state != SG_REDIRECT_DOUBTFUL;
    for (const char *line = rule->str; *line; line = strchr(line, '\n') + 1)
        fprintf(writer->stream, "%s%.*s\n", is_in_force ? "" : "# ", (int)strcspn(line, "\n"),
                line);
    return is_in_force;
}

static void write_pattern_rule(const Writer *writer, const SgPatternRule *rule) {
    g_autofree char *from = fit_for_comment(rule->shape.from);
    g_autofree char *to = rule->shape.to ? fit_for_comment(rule->shape.to) : g_strdup("gone");
    fprintf(writer->stream, "\n# %s -> %s: %u URLs", from, to, rule->count);
    if (rule->is_closed)
        fputs(", and no others", writer->stream);
    else if (rule->listed->len > 0)
        fprintf(writer->stream, ", with %u left out", rule->listed->len);
    g_autoptr(GString) text = g_string_new("\n");
    writer->syntax->append_pattern_rule(text, rule);
    fputs(text->str, writer->stream);
}

/* A new array of the redirects that need rules of their own. Where the first rule that matches
 * decides, and a path matches with any query, those with more parameters must come first. */
static GPtrArray *single_redirects(const Writer *writer, const GArray *redirects,
                                   const bool *is_covered) {
    GPtrArray *singles = g_ptr_array_new();
    for (guint i = 0; i < redirects->len; i++)
        if (!is_covered[i])
            g_ptr_array_add(singles, &g_array_index(redirects, SgRedirect, i));
    if (writer->limits)
        g_ptr_array_sort(singles, sg_netlify_rule_order);
    return singles;
}

SgRedirectCounts sg_write_rule_file(const SgPairing *pairing, const GArray *redirects,
                                    const SgRuleSyntax *syntax, FILE *stream, char ***notes) {
    g_autoptr(SgNetlifyLimits) limits =
        syntax->dialect == SG_PLACEHOLDERS ? sg_netlify_limits_new(pairing->new) : NULL;
    Writer writer = {syntax, limits, stream};
    g_autofree bool *is_covered = g_new0(bool, redirects->len + 1);
    g_autoptr(GArray) patterns =
        sg_find_pattern_rules(pairing, redirects, syntax->dialect, is_covered);
    g_autoptr(GPtrArray) singles = single_redirects(&writer, redirects, is_covered);

    SgRedirectCounts counts = {0};
    fputs(syntax->heading, stream);
    for (guint i = 0; i < singles->len; i++)
        sg_count_redirect(&counts, singles->pdata[i], write_rule(&writer, singles->pdata[i]));
    size_t single_count = counts.redirects + counts.gone;
    counts.rules = single_count + patterns->len;
    for (guint i = 0; i < patterns->len; i++)
        write_pattern_rule(&writer, &g_array_index(patterns, SgPatternRule, i));
    for (guint i = 0; i < redirects->len; i++)
        if (is_covered[i])
            sg_count_redirect(&counts, &g_array_index(redirects, SgRedirect, i), true);
    if (limits && (single_count > 2000 || patterns->len > 100))
        sg_strv_take(notes, g_strdup("Cloudflare reads only 2,000 single rules and 100 patterns "
                                     "of a _redirects file, and this one has more"));
    if (syntax == &sg_apache_syntax && single_count > 1000)
        sg_strv_take(notes, g_strdup("Apache reads .htaccess anew for each request; put this many "
                                     "rules in the virtual host"));
    return counts;
}
