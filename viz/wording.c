#include "viz/wording.h"

#include "base/option_names.h"
#include "graph/address.h"

#include <math.h>
#include <string.h>

G_GNUC_PRINTF(1, 2) static SgShortText short_printf(const char *format, ...) {
    SgShortText result;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

static SgShortText formatted(const char *format, double value) {
    SgShortText result = {"n/a"};
    if (isfinite(value))
        g_ascii_formatd(result.text, sizeof result.text, format, value);
    return result;
}

SgShortText sg_whole(double value) {
    if (!(fabs(value) < 1e15))
        return formatted("%.3g", value);
    SgShortText digits = formatted("%.0f", value);
    SgShortText result = {""};
    char *end = result.text;
    for (const char *digit = digits.text; *digit; digit++) {
        *end++ = *digit;
        if (*digit != '-' && digit[1] && strlen(digit + 1) % 3 == 0)
            *end++ = ',';
    }
    return result;
}

SgShortText sg_decimal(double value) {
    if (!(fabs(value) < 99.95) || value == 0)
        return sg_whole(value);
    int decimals = 2 - (int)floor(log10(fabs(value)));
    return formatted(decimals > 9 ? "%.2e" : short_printf("%%.%df", decimals).text, value);
}

SgShortText sg_percent(double share) {
    double percent = 100 * share;
    if (!isfinite(share))
        return sg_whole(share);
    if (percent > 99.9 && percent < 100)
        return short_printf("over 99.9%%");
    if (percent > 0 && percent < 0.001)
        return short_printf("under 0.001%%");
    const char *format = percent < 9.95 ? "%.2g" : "%.0f";
    return short_printf("%s%%",
                        formatted(percent > 99 && percent < 100 ? "%.1f" : format, percent).text);
}

SgShortText sg_compact(double value) {
    static const char *const units[] = {"", "k", "M", "B", "T"};
    size_t unit = 0;
    for (; fabs(value) >= 999.5 && unit + 1 < G_N_ELEMENTS(units); unit++)
        value /= 1000;
    return short_printf("%s%s", formatted(fabs(value) < 9.95 ? "%.2g" : "%.0f", value).text,
                        units[unit]);
}

SgShortText sg_counted(double count, const char *noun) {
    return short_printf("%s %s%s", sg_whole(count).text, noun, count == 1 ? "" : "s");
}

GDateTime *sg_parse_time(const char *iso) {
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    return iso ? g_date_time_new_from_iso8601(iso, utc) : NULL;
}

SgShortText sg_date(const char *iso) {
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    g_autoptr(GDateTime) time = sg_parse_time(iso);
    if (!time)
        return (SgShortText){""};
    return short_printf("%d %s %d", g_date_time_get_day_of_month(time),
                        months[g_date_time_get_month(time) - 1], g_date_time_get_year(time));
}

static bool is_noncharacter(gunichar c) {
    return (c & 0xFFFE) == 0xFFFE || (c >= 0xFDD0 && c <= 0xFDEF);
}

char *sg_printable(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    GString *line = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_ascii_isgraph(*at))
            g_string_append_c(line, *at);
        else if (!g_unichar_iscntrl(c) && !g_unichar_isspace(c) && !is_noncharacter(c))
            g_string_append_unichar(line, c);
        else if (line->len > 0 && line->str[line->len - 1] != ' ')
            g_string_append_c(line, ' ');
    }
    return g_strchomp(g_string_free(line, false));
}

/* Up to the slash that begins the path; 0 for what is no web address. */
static size_t origin_length(const char *url) {
    if (!sg_is_web_address(url))
        return 0;
    size_t scheme = strcspn(url, "/") + 2;
    return scheme + strcspn(url + scheme, "/");
}

char *sg_with_decoded_urls(const char *text) {
    g_auto(GStrv) result = g_strsplit(text, " ", -1);
    for (char **word = result; *word; word++)
        if (**word == '/' || sg_is_web_address(*word)) {
            g_autofree char *url = *word;
            *word = sg_decoded_url(url);
        }
    return g_strjoinv(" ", result);
}

char *sg_short_url(const SgSiteInfo *site, const char *url) {
    size_t origin = origin_length(site->start_url);
    if (origin > 0 && strncmp(url, site->start_url, origin) == 0 && url[origin] == '/')
        url += origin;
    return sg_decoded_url(url);
}

/* Replaces the matches of each regular expression in turn. */
static char *rewritten(const char *text, const char *const (*rules)[2], size_t count) {
    char *result = g_strdup(text);
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GRegex) pattern = g_regex_new(rules[i][0], 0, 0, NULL);
        g_autofree char *before = result;
        result = g_regex_replace(pattern, before, -1, 0, rules[i][1], 0, NULL);
    }
    return result;
}

char *sg_with_quotes(const char *text) {
    static const char *const rules[][2] = {{"`([^`]*)`", "“\\1”"}};
    return rewritten(text, rules, G_N_ELEMENTS(rules));
}

char *sg_with_home_page_named(const char *text) {
    static const char *const rules[][2] = {{"(?m)(^|: |• )/$", "\\1/ (home page)"}};
    return rewritten(text, rules, G_N_ELEMENTS(rules));
}

char *sg_without_options(const char *reason) {
    static const char *const rules[][2] = {
        {"`max-pages` (\\d+)", "the limit of \\1 pages"},
        {"`max-depth` (\\d+)", "the limit of \\1 clicks"},
        {"`max-host-pages` (\\d+)", "the limit of \\1 pages a host"},
        {"(the limit of 1 \\w+)s", "\\1"},
        {"`max-hosts`", "the limit on hosts"},
        {"`render` never runs no scripts", "no scripts were run"},
        {"`max-size`", "the size limit"},
        {"`exclude`", "an exclusion"},
        {", which 'sitegraph [^;]*", ""},
    };
    g_autofree char *line = sg_printable(reason);
    g_autofree char *message = sg_flags_as_options(line);
    g_autofree char *in_words = rewritten(message, rules, G_N_ELEMENTS(rules));
    g_autofree char *without_advice = sg_without_option_advice(in_words);
    return sg_options_as_flags(without_advice);
}

static const char *spelling_of(const char *word) {
    static const char *const spellings[][2] = {
        {"pagerank", "PageRank"}, {"url", "URL"}, {"urls", "URLs"}, {"ctr", "CTR"}, {"h1", "H1"},
        {"json", "JSON"},         {"ld", "LD"}};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (g_str_equal(word, spellings[i][0]))
            return spellings[i][1];
    return word;
}

char *sg_name_in_words(const char *name) {
    g_auto(GStrv) words = g_strsplit_set(name, "_-", -1);
    GString *text = g_string_new(NULL);
    for (char **word = words; *word; word++)
        g_string_append_printf(text, "%s%s", word == words ? "" : " ", spelling_of(*word));
    g_string_replace(text, "JSON LD", "JSON-LD", 0);
    return g_string_free(text, FALSE);
}

char *sg_column_title(const char *name) {
    static const char *const titles[][2] = {{"nodes", "Pages"},
                                            {"edges", "Links"},
                                            {"depth", "Click depth"},
                                            {"status", "HTTP status"}};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        if (strcmp(name, titles[i][0]) == 0)
            return g_strdup(titles[i][1]);
    char *title = sg_name_in_words(name);
    title[0] = g_ascii_toupper(title[0]);
    return title;
}

char *sg_left_out_totals(const SgTable *left_out) {
    if (!left_out || left_out->row_count == 0)
        return NULL;
    double copies = 0, tools = 0;
    for (size_t row = 0; row < left_out->row_count; row++) {
        bool is_copy =
            g_str_equal(sg_table_cells(left_out, "kind")[row].text, sg_url_kind_names[SG_URL_COPY]);
        *(is_copy ? &copies : &tools) += (double)sg_table_cells(left_out, "urls")[row].integer;
    }
    GString *text = g_string_new(NULL);
    if (copies > 0)
        g_string_printf(text, "%s %s", sg_whole(copies).text, copies == 1 ? "copy" : "copies");
    if (tools > 0)
        g_string_append_printf(text, "%s%s", copies > 0 ? " and " : "",
                               sg_counted(tools, "tool").text);
    return g_string_free(text, FALSE);
}
