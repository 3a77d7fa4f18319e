#include "graph/data/access_log.h"

#include "base/error.h"
#include "base/strv.h"
#include "graph/data/url_groups.h"
#include "page/strings.h"

enum { MAX_LINE_LENGTH = 1 << 16, MAX_CACHED_AGENTS = 1 << 16 };

static const char resource_extensions[] =
    "css js mjs map json xml txt webmanifest ico png jpg jpeg gif webp avif svg woff woff2 ttf otf "
    "eot wasm mp3 mp4 webm";

static const char bot_agents[] = "^-?$|bot\\b|bot[/_-]|crawl|spider|slurp|scan|monitor|preview|"
                                 "fetch|https?:|@|headless|lighthouse|externalhit|sitegraph|"
                                 "^(?:curl|wget|python|go-http|java|okhttp|libwww|axios|node|php)";

static bool is_resource(const char *target) {
    size_t length = strcspn(target, "?#");
    const char *dot = memrchr(target, '.', length);
    char extension[sizeof "webmanifest"];
    size_t size = dot ? (size_t)(target + length - dot) : 0;
    if (size < 2 || size > sizeof extension)
        return false;
    g_strlcpy(extension, dot + 1, size);
    return sg_list_has_word(resource_extensions, extension);
}

/* A redirect is followed by a request for its target, which would count the visit twice. */
static bool is_visit(const SgLogRequest *request) {
    long status = request->status;
    bool is_answer =
        status == 200 || status == 304 || status == 404 || status == 410 || status >= 500;
    return is_answer && g_str_equal(request->method, "GET") &&
           sg_is_data_address(request->target) && !is_resource(request->target);
}

/* Apache and nginx write a byte outside ASCII as \xC3, which a URL has as %C3. False if the result
 * is not UTF-8. */
static bool spell_url(GString *url, const SgLogRequest *request) {
    sg_url_on_host(url, request->host, request->target);
    if (request->query)
        g_string_append(g_string_append_c(url, '?'), request->query);
    if (strchr(url->str, '\\'))
        g_string_replace(url, "\\x", "%", 0);
    return g_utf8_validate(url->str, -1, NULL);
}

typedef struct {
    GRegex *pattern;
    GHashTable *verdicts; /* Matching takes far longer than a look-up, and agents repeat. */
} BotDetector;

static void bot_detector_clear(BotDetector *bots) {
    g_regex_unref(bots->pattern);
    g_hash_table_unref(bots->verdicts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BotDetector, bot_detector_clear)

static bool is_bot(BotDetector *bots, const char *agent) {
    void *verdict = NULL;
    if (!agent || g_hash_table_lookup_extended(bots->verdicts, agent, NULL, &verdict))
        return verdict;
    verdict = GINT_TO_POINTER(g_regex_match(bots->pattern, agent, 0, NULL));
    if (g_hash_table_size(bots->verdicts) == MAX_CACHED_AGENTS)
        g_hash_table_remove_all(bots->verdicts);
    g_hash_table_insert(bots->verdicts, g_strdup(agent), verdict);
    return verdict;
}

/* A log holds whatever bytes its clients sent, so it is not read as UTF-8 text. */
static bool next_line(SgInput *input, GString *line) {
    g_string_truncate(line, 0);
    bool has_ending = sg_input_read_until(input, "\n", line, MAX_LINE_LENGTH);
    if (has_ending)
        sg_input_skip(input, 1);
    return has_ending || line->len > 0;
}

static void add_columns(SgDataFile *file, const GArray *bot_visits) {
    SgCell *people = sg_data_file_add(file, "visits", SG_INTEGER, SG_MEASURE_VISITS);
    SgCell *bots = sg_data_file_add(file, "bot_visits", SG_INTEGER, SG_MEASURE_AMOUNT);
    for (size_t row = 0; row < file->table->row_count; row++) {
        bots[row].integer = g_array_index(bot_visits, int64_t, row);
        people[row].integer = sg_data_rows(file, row) - bots[row].integer;
    }
}

SgDataFile *sg_data_of_access_log(SgInput *input, SgLogParser *parser, const char *name,
                                  GError **error) {
    g_auto(BotDetector) bots = {
        g_regex_new(bot_agents, G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL),
        g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, NULL)};
    g_autoptr(SgUrlGroups) urls = sg_url_groups_new();
    g_autoptr(GArray) bot_visits = g_array_new(FALSE, TRUE, sizeof(int64_t));
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) address = g_string_new(NULL);
    size_t unread = 0, first_unread = 0;
    for (size_t number = 1; next_line(input, line); number++) {
        SgLogRequest request;
        SgLogLineKind kind = sg_log_parse(parser, line->str, &request);
        if (kind == SG_LOG_UNREADABLE && unread++ == 0)
            first_unread = number;
        if (kind == SG_LOG_REQUEST && is_visit(&request) && spell_url(address, &request)) {
            uint32_t url = sg_url_groups_add(urls, address->str);
            if (url == bot_visits->len)
                g_array_set_size(bot_visits, url + 1);
            g_array_index(bot_visits, int64_t, url) += is_bot(&bots, request.agent);
        }
    }
    if (!sg_input_check(input, error))
        return NULL;
    SgDataFile *file = sg_url_groups_to_file(urls, name);
    add_columns(file, bot_visits);
    if (unread > 0)
        sg_strv_take(&file->remarks,
                     g_strdup_printf("%s: skipped the lines that are not in the log's format: %zu, "
                                     "from line %zu",
                                     name, unread, first_unread));
    return file;
}
