#include "api/collect/crawl_options.h"

#include "api/collect/url_list.h"
#include "base/error.h"
#include "base/strv.h"
#include "crawl/options.h"
#include "graph/text_file.h"

#include <string.h>
#include <unistd.h>

/* "env:NAME" and "@FILE" keep a secret out of the shell's history and the list of processes. */
static char **read_secret(const char *text, GError **error) {
    if (text[0] == '@')
        return sg_read_lines(text + 1, error);
    const char *value = g_str_has_prefix(text, "env:") ? g_getenv(text + strlen("env:")) : text;
    if (value)
        return g_strdupv((char *[]){(char *)value, NULL});
    sg_fail_usage(error, "the environment variable %s is not set", text + strlen("env:"));
    return NULL;
}

static bool parse_secrets(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    g_auto(GStrv) lines = read_secret(text, error);
    bool any = false;
    for (char **line = lines; line && *line; line++) {
        if (*g_strstrip(*line))
            sg_strv_take(field, g_strdup(*line));
        any |= **line != '\0';
    }
    return any || (lines && sg_fail_usage(error, "the value is empty"));
}

static bool parse_secret(const SgOption *option, const char *text, void *field, GError **error) {
    g_auto(GStrv) lines = NULL;
    if (!parse_secrets(option, text, (void *)&lines, error))
        return false;
    sg_option_clear_text(field);
    *(char **)field = g_strdup(lines[0]);
    return !lines[1] || sg_fail_usage(error, "%s has more than one line", text + 1);
}

static bool parse_cookies(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    /* The user gave cookies in place of a file name. The error for a missing file would print them.
     */
    if (strpbrk(text, "=;\t") && !g_file_test(text, G_FILE_TEST_EXISTS))
        return sg_fail_usage(error, "this takes the name of a cookies.txt file; send a single "
                                    "cookie with `header` 'Cookie: NAME=VALUE'");
    sg_option_clear_texts(field);
    return (*(char ***)field = sg_read_lines(text, error));
}

static bool parse_urls(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    GPtrArray **tables = field;
    SgUrlTable *table = sg_url_list_read(text, error);
    if (!table)
        return false;
    if (!*tables)
        *tables = g_ptr_array_new_with_free_func((GDestroyNotify)sg_url_table_free);
    g_ptr_array_add(*tables, table);
    return true;
}

static void clear_urls(void *field) {
    g_clear_pointer((GPtrArray **)field, g_ptr_array_unref);
}

static bool parse_readable(const SgOption *option, const char *text, void *field, GError **error) {
    if (access(text, R_OK) != 0)
        return sg_fail_errno(error, "read", text);
    return sg_path_option.parse(option, text, field, error);
}

static bool parse_route(const SgOption *option, const char *text, void *field, GError **error) {
    if (!g_regex_match_simple("^[^:\\s]+:\\d+:[\\[\\]\\da-fA-F.:,]+$", text, G_REGEX_RAW, 0))
        return sg_fail_usage(
            error, "'%s' is not HOST:PORT:ADDRESS, such as example.org:443:192.0.2.7", text);
    return sg_texts_option.parse(option, text, field, error);
}

static bool parse_line(const SgOption *option, const char *text, void *field, GError **error) {
    if (strpbrk(text, "\r\n"))
        return sg_fail_usage(error, "the value must be one line");
    return sg_text_option.parse(option, text, field, error);
}

static bool parse_seconds(const SgOption *option, const char *text, void *field, GError **error) {
    return sg_number_option.parse(option, text, field, error) &&
           (*(double *)field > 0 || sg_fail_usage(error, "the time must be above 0"));
}

static bool parse_megabytes(const SgOption *option, const char *text, void *field, GError **error) {
    uint32_t megabytes = 0;
    bool valid = sg_workers_option.parse(option, text, &megabytes, error);
    *(uint32_t *)field = megabytes << 20;
    return valid;
}

static bool parse_place(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    return sg_worker_place_parse(text, field) ||
           sg_fail_usage(error, "'%s' is not K/N with K from 1 to N, such as 2/4", text);
}

static SgCrawlOptions *options_around(const SgOption *option, void *field) {
    return (SgCrawlOptions *)((char *)field - option->offset);
}

static bool parse_order(const SgOption *option, const char *text, void *field, GError **error) {
    options_around(option, field)->is_order_chosen = true;
    return sg_choice_option.parse(option, text, field, error);
}

static bool parse_query(const SgOption *option, const char *text, void *field, GError **error) {
    SgCrawlOptions *options = options_around(option, field);
    if (!options->is_order_chosen)
        options->order = SG_ORDER_BEST;
    return parse_line(option, text, field, error);
}

static bool parse_synonyms(const SgOption *option, const char *text, void *field, GError **error) {
    if (!g_file_test(text, G_FILE_TEST_IS_REGULAR) && !g_str_has_suffix(text, ".txt"))
        return sg_texts_option.parse(option, text, field, error);
    g_auto(GStrv) lines = sg_read_lines(text, error);
    for (char **line = lines; line && *line; line++)
        if (*g_strstrip(*line) && **line != '#')
            sg_strv_take(field, g_strdup(*line));
    return lines;
}

static const SgOptionType sg_order_option = {parse_order, NULL};
static const SgOptionType sg_query_option = {parse_query, sg_option_clear_text};
static const SgOptionType sg_synonyms_option = {parse_synonyms, sg_option_clear_texts};
static const SgOptionType sg_place_option = {parse_place, NULL};
const SgOptionType sg_secret_option = {parse_secret, sg_option_clear_text};
static const SgOptionType sg_secrets_option = {parse_secrets, sg_option_clear_texts};
static const SgOptionType sg_cookies_option = {parse_cookies, sg_option_clear_texts};
const SgOptionType sg_urls_option = {parse_urls, clear_urls};
const SgOptionType sg_readable_option = {parse_readable, sg_option_clear_text};
static const SgOptionType sg_route_option = {parse_route, sg_option_clear_texts};
static const SgOptionType sg_line_option = {parse_line, sg_option_clear_text};
static const SgOptionType sg_seconds_option = {parse_seconds, NULL};
static const SgOptionType sg_megabytes_option = {parse_megabytes, NULL};

bool sg_option_is_secret(const SgOption *option) {
    return option->type == &sg_secret_option || option->type == &sg_secrets_option ||
           option->type == &sg_cookies_option;
}

bool sg_option_is_path(const SgOption *option) {
    return option->type == &sg_path_option || option->type == &sg_readable_option ||
           option->type == &sg_urls_option || option->type == &sg_cookies_option;
}

#define OPTION(...) SG_OPTION(SgCrawlOptions, __VA_ARGS__)

/* A crawl and a discovery share these. */
#define QUERY_OPTIONS                                                                              \
    OPTION(focus.query, "query", "QUERY", query,                                                   \
           "The topic to look for, in the grammar of 'match'"),                                    \
        OPTION(focus.synonyms, "synonyms", "A,B,...", synonyms,                                    \
               "Words that may stand for each other in the query; or a file of such lists")

#define LIMIT_OPTIONS                                                                              \
    OPTION(max_pages, "max-pages", "N", positive, "Stop after N pages"),                           \
        OPTION(max_depth, "max-depth", "N", count,                                                 \
               "Crawl only pages at most N clicks from the start"),                                \
        OPTION(include, "include", "REGEX", texts, "Crawl only URLs that match one of these"),     \
        OPTION(exclude, "exclude", "REGEX", texts, "Crawl no URL that matches one of these"),      \
        OPTION(url_rules.drop_parameters, "drop-param", "NAME", names,                             \
               "Drop this query parameter; NAME* drops all with that prefix")

#define TRANSFER_OPTIONS                                                                           \
    OPTION(concurrency, "concurrency", "N", workers,                                               \
           "Concurrent transfers (default 16; at most 8 to a remote host)"),                       \
        OPTION(rate, "rate", "N", number,                                                          \
               "Requests per second to a host (default 10 if remote); 0 lifts the limits"),        \
        OPTION(timeout, "timeout", "SECONDS", seconds,                                             \
               "The time limit of a transfer, or of parsing a document (default 30)"),             \
        OPTION(max_body_size, "max-size", "MIB", megabytes,                                        \
               "The largest page or document, decompressed (default 64)")

#define DOCUMENT_OPTIONS                                                                           \
    OPTION(documents, "documents", NULL, flag,                                                     \
           "Read PDF, DOCX, ODT, XLSX, text and feeds, as a query or patterns do"),                \
        OPTION(no_documents, "no-documents", NULL, flag, "Read no documents")

#define RENDERING_OPTIONS                                                                          \
    OPTION(rendering.mode, "render", "WHEN", choice, "Run the pages' scripts in a browser",        \
           .choices = sg_render_mode_names),                                                       \
        OPTION(rendering.browser, "browser", "PROGRAM", text,                                      \
               "The Chrome or Chromium to render with"),                                           \
        OPTION(rendering.no_third_party, "no-third-party", NULL, flag,                             \
               "Let scripts request nothing from other sites")

static const SgOption crawl_options[] = {
    OPTION(order, "order", "ORDER", order, "The order of the crawl", .choices = sg_order_names),
    QUERY_OPTIONS,
    LIMIT_OPTIONS,
    OPTION(subdomains, "subdomains", NULL, flag, "Treat the whole registered domain as internal"),
    OPTION(stay_in_folder, "stay-in-folder", NULL, flag, "Crawl only under the start's folder"),
    OPTION(raw, "raw", NULL, flag, "Keep copies, tools and soft 404s as pages"),
    OPTION(url_rules.drop_query, "drop-query", NULL, flag, "Drop every query"),
    OPTION(base_url, "base-url", "URL", text, "The public address or path of a folder"),
    OPTION(url_tables, "urls", "FILE", urls, "Also crawl the URLs of this list or store"),
    OPTION(no_sitemaps, "no-sitemaps", NULL, flag, "Do not read sitemaps"),
    OPTION(no_resources, "no-resources", NULL, flag,
           "Do not check images, styles, scripts, fonts and media"),
    OPTION(check_external, "check-external", NULL, flag, "Ask each external link for its status"),
    OPTION(no_trap_guard, "no-trap-guard", NULL, flag,
           "Also follow URLs that look like crawler traps"),
    OPTION(ignore_robots, "ignore-robots", NULL, flag,
           "Disregard robots.txt, on a site of your own"),
    DOCUMENT_OPTIONS,
    RENDERING_OPTIONS,
    TRANSFER_OPTIONS,
    {0},
};

static const SgOption focus_options[] = {
    OPTION(focus.keep, "keep", "WHICH", choice, "The pages whose sources are stored",
           .choices = sg_keep_names),
    OPTION(focus.language, "language", "CODE", text,
           "The language of all pages (default: each page's own)"),
    {0},
};

static const SgOption discover_options[] = {
    QUERY_OPTIONS,
    OPTION(focus.places, "place", "NAME", names,
           "Ask the engines about this place, and rank its pages first"),
    OPTION(discovery.engines, "engine", "URL", texts,
           "Take seeds from this SearXNG or OpenSearch template"),
    OPTION(discovery.result_pages, "result-pages", "N", positive,
           "Pages of results to read from an engine or a form (default 5)"),
    OPTION(discovery.post_forms, "post-forms", NULL, flag, "Also send search forms that use POST"),
    OPTION(discovery.no_expired, "no-expired", NULL, flag,
           "Leave out results whose deadline has passed"),
    OPTION(discovery.max_hosts, "max-hosts", "N", positive,
           "Visit at most N hosts (default: the seeds' and 40 more)"),
    OPTION(discovery.max_host_pages, "max-host-pages", "N", positive,
           "Fetch at most N URLs of a host (default 100)"),
    LIMIT_OPTIONS,
    DOCUMENT_OPTIONS,
    RENDERING_OPTIONS,
    TRANSFER_OPTIONS,
    {0},
};

static const SgOption access_options[] = {
    OPTION(secrets.user, "user", "NAME:PASSWORD", secret, "Basic authentication"),
    OPTION(secrets.bearer, "bearer", "TOKEN", secret, "Bearer authentication"),
    OPTION(secrets.headers, "header", "'NAME: VALUE'", secrets, "An extra request header"),
    OPTION(secrets.cookies, "cookies", "FILE", cookies, "Cookies in the Netscape format"),
    OPTION(follow_actions, "follow-actions", NULL, flag,
           "Also request links such as 'log out', 'edit' and 'add to basket'"),
    OPTION(proxy, "proxy", "URL", secret, "An HTTP or SOCKS proxy"),
    OPTION(ca_file, "ca-file", "FILE", readable, "Certificates to trust, in PEM format"),
    OPTION(resolve, "resolve", "HOST:PORT:ADDRESS", route, "Connect to this address for that host"),
    OPTION(user_agent, "user-agent", "TEXT", line, "The User-Agent header"),
    {0},
};

static const SgOption worker_options[] = {
    OPTION(worker.redis, "redis", "URL", secret,
           "Be one worker of a job on this server: redis[s]://HOST:PORT"),
    OPTION(worker.job, "job", "NAME", line, "The name that the job's workers share"),
    OPTION(worker.place, "worker", "K/N", place,
           "This worker's number, from 1, and how many there are"),
    OPTION(worker.partition, "partition", "BY", choice, "How URLs are divided among the workers",
           .choices = sg_partition_names),
    OPTION(worker.mode, "mode", "MODE", choice, "What to do with a URL of another worker",
           .choices = sg_parallel_mode_names),
    OPTION(worker.patience, "patience", "SECONDS", seconds,
           "How long to wait for a missing worker (default 300)"),
    {0},
};

const SgOptionGroup sg_focus_group = {.title = "With a query", .options = focus_options};
const SgOptionGroup sg_discover_group = {"Discovery", discover_options, &sg_crawl_defaults,
                                         sizeof sg_crawl_defaults};
const SgOptionGroup sg_worker_group = {.title = "Parallel crawl", .options = worker_options};
const SgOptionGroup sg_crawl_group = {"Crawling", crawl_options, &sg_crawl_defaults,
                                      sizeof sg_crawl_defaults};
const SgOptionGroup sg_access_group = {.title = "Access (give a secret as env:VARIABLE or @FILE)",
                                       .options = access_options};

static const SgOption resume_options[] = {
    SG_OPTION(SgCrawlOptions, resume, "resume", NULL, flag, "Continue an unfinished crawl"),
    SG_OPTION(SgCrawlOptions, restart, "restart", NULL, flag,
              "Discard an unfinished crawl and begin again"),
    {0},
};

const SgOptionGroup sg_resume_group = {.title = "Crawling", .options = resume_options};
