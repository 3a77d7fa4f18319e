/* The _redirects file of Netlify, which Cloudflare and GitLab Pages read as well. */
#include "page/url/url.h"
#include "restructure/redirects/rule_syntax.h"

#include <string.h>

enum { MAX_RULE_LENGTH = 1000 /* Cloudflare's limit. */ };

/* A rule that answers with an error needs a page to show. The host's own stands in for it. */
#define ERROR_PAGE "/404.html"

/* With `has_placeholders`, {name} becomes :name. */
static void append_address(GString *out, const char *address, bool has_placeholders,
                           bool is_source) {
    g_string_append(out, g_str_has_prefix(address, "//") ? "/." : "");
    bool in_query = false;
    for (const char *at = address; *at; at++) {
        if (has_placeholders && *at == '{') {
            int length = (int)strcspn(++at, "}");
            if (is_source && g_str_has_prefix(at, SG_SPLAT "}"))
                g_string_append_c(out, '*');
            else
                g_string_append_printf(out, ":%.*s", length, at);
            at += length;
        } else if (is_source && *at == (in_query ? '&' : '?')) {
            g_string_append_c(out, ' ');
            in_query = true;
        } else if (g_ascii_isgraph(*at)) {
            g_string_append_c(out, *at);
        } else {
            sg_url_append_escape(out, (unsigned char)*at);
        }
    }
}

static void append_line(GString *out, const char *from, const char *to, bool has_placeholders,
                        unsigned status) {
    append_address(out, from, has_placeholders, true);
    g_string_append_c(out, ' ');
    append_address(out, to ? to : ERROR_PAGE, has_placeholders, false);
    g_string_append_printf(out, " %u\n", status);
}

static void append_rule(GString *out, const SgRedirect *redirect) {
    append_line(out, redirect->from, redirect->target, false, redirect->target ? 301 : 410);
}

/* The URLs that are left out answer 404, as they would without the pattern. */
static void append_pattern_rule(GString *out, const SgPatternRule *rule) {
    for (guint i = 0; i < rule->listed->len; i++)
        append_line(out, g_array_index(rule->listed, SgListedUrl, i).path, NULL, false, 404);
    append_line(out, rule->shape.from, rule->shape.to, true, rule->shape.to ? 301 : 410);
}

const SgRuleSyntax sg_netlify_syntax = {
    "# Redirects for Netlify and Cloudflare, by sitegraph. Put them at the top of the file "
    "_redirects, in the folder that is published.\n",
    SG_PLACEHOLDERS, MAX_RULE_LENGTH, append_rule, append_pattern_rule};
