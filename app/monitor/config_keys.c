#include "app/monitor/config_keys.h"

#include "api/collect/crawl_options.h"
#include "app/monitor/events.h"
#include "app/monitor/settings.h"
#include "base/child.h"
#include "base/error.h"
#include "base/strv.h"

#include <string.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

typedef struct {
    const char
        *names; /* Each has a space on both sides; the first is the one-letter abbreviation. */
    int64_t size;
} Unit;

static const Unit periods[] = {
    {" w week weeks ", 7 * DAY},        {" d day days ", DAY},
    {" h hr hrs hour hours ", HOUR},    {" m min mins minute minutes ", MINUTE},
    {" s sec secs second seconds ", 1}, {0},
};
static const Unit sizes[] = {
    {" t tb tib ", 1LL << 40},
    {" g gb gib ", 1 << 30},
    {" m mb mib ", 1 << 20},
    {" k kb kib ", 1 << 10},
    {0},
};

/* The sum of numbers with units, as in "1h 30m"; 0 if the text is anything else. */
static double read_amount(const char *text, const Unit *units) {
    g_autofree char *lower = g_ascii_strdown(text, -1);
    double sum = 0;
    for (char *at = lower; *at; at += strspn(at, " ")) {
        double number = g_ascii_isdigit(*at) ? g_ascii_strtod(at, &at) : 0;
        at += strspn(at, " ");
        size_t length = strcspn(at, " 0123456789");
        g_autofree char *name = g_strdup_printf(" %.*s ", (int)length, at);
        const Unit *unit = units;
        while (unit->names && !strstr(unit->names, name))
            unit++;
        if (!unit->names || number == 0)
            return 0;
        sum += number * (double)unit->size;
        at += length;
    }
    return sum;
}

char *sg_format_period(int64_t seconds) {
    GString *text = g_string_new(NULL);
    for (const Unit *unit = periods; unit->names; seconds %= unit->size, unit++)
        if (seconds >= unit->size)
            g_string_append_printf(text, "%" G_GINT64_FORMAT "%c", seconds / unit->size,
                                   unit->names[1]);
    return g_string_free(text, FALSE);
}

static bool parse_period(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    double seconds = read_amount(text, periods);
    if (seconds < 1 || seconds > 366.0 * DAY)
        return sg_fail(error, "'%s' is not a time from 1s to a year, such as 30m, 2h or 1d", text);
    *(int64_t *)field = (int64_t)seconds;
    return true;
}

static bool parse_advance(const SgOption *option, const char *text, void *field, GError **error) {
    *(int64_t *)field = 0;
    return g_ascii_strcasecmp(text, "never") == 0 || parse_period(option, text, field, error);
}

static bool parse_size(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    double bytes = read_amount(text, sizes);
    if (bytes < 256 << 10 || bytes > 1e18)
        return sg_fail(error, "'%s' is not a size of at least 256K, such as 500M or 2G", text);
    *(uint64_t *)field = (uint64_t)bytes;
    return true;
}

/* A date without a time stands for `default_time` seconds after the start of that day. */
static bool parse_date(const char *text, int64_t default_time, void *field, GError **error) {
    size_t length = strlen(text);
    bool is_day = length == strlen("2030-01-31");
    const char *rest = is_day ? "T00:00:00" : length == strlen("2030-01-31 08:00") ? ":00" : "";
    g_autofree char *whole = g_strconcat(text, rest, NULL);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(whole, utc);
    if (!date)
        return sg_fail(error, "'%s' is not a date such as 2030-01-31 or 2030-01-31 08:00", text);
    *(int64_t *)field = g_date_time_to_unix(date) + (is_day ? default_time : 0);
    return true;
}

static bool parse_start_date(const SgOption *option, const char *text, void *field,
                             GError **error) {
    (void)option;
    return parse_date(text, 0, field, error);
}

static bool parse_end_date(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    return parse_date(text, DAY, field, error);
}

static char *regex_of_ignored(const char *text) {
    size_t length = strlen(text);
    if (length > 2 && text[0] == '/' && text[length - 1] == '/')
        return g_strndup(text + 1, length - 2);
    if (g_regex_match_simple("^\\^|\\\\|\\.[*+]|\\][*+{]", text, 0, 0))
        return g_strdup(text);
    g_autofree char *words = g_regex_escape_string(text, -1);
    return g_strdup_printf("^.*?%s.*", words);
}

static bool parse_ignored(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    char *source = regex_of_ignored(text);
    sg_strv_take(field, source);
    g_autoptr(GRegex) regex = g_regex_new(source, 0, 0, error);
    return regex;
}

static bool parse_kinds(const SgOption *option, const char *text, void *field, GError **error) {
    g_auto(GStrv) names = NULL;
    if (!sg_names_option.parse(option, text, (void *)&names, error))
        return false;
    unsigned *kinds = field;
    *kinds = 0;
    for (char **name = names; *name; name++) {
        int kind = sg_choose("kind", *name, sg_event_kind_names, error);
        if (kind < 0)
            return false;
        *kinds |= 1U << kind;
    }
    return true;
}

static bool check_email_address(const char *text, GError **error) {
    return g_regex_match_simple("^[\\w.!#$%&'*+/=?^`{|}~-]+@[\\w.-]+$", text, G_REGEX_RAW, 0) ||
           sg_fail(error, "'%s' is not an e-mail address such as anna@example.org", text);
}

static bool parse_email_address(const SgOption *option, const char *text, void *field,
                                GError **error) {
    return check_email_address(text, error) && sg_text_option.parse(option, text, field, error);
}

static bool parse_email_addresses(const SgOption *option, const char *text, void *field,
                                  GError **error) {
    bool is_valid = sg_names_option.parse(option, text, field, error);
    for (char **email_address = *(char ***)field; is_valid && *email_address; email_address++)
        is_valid = check_email_address(*email_address, error);
    return is_valid;
}

/* The address may hold a secret, so the error does not repeat it. */
static bool parse_server(const SgOption *option, const char *text, void *field, GError **error) {
    if (!sg_secret_option.parse(option, text, field, error))
        return false;
    const char *scheme = option->choices[0];
    g_autofree char *form = g_strdup_printf("^%ss?://[^\\s/]\\S*$", scheme);
    return g_regex_match_simple(form, *(char **)field, G_REGEX_CASELESS, 0) ||
           sg_fail(error, "expected an address that begins with %ss:// or %s://", scheme, scheme);
}

static const SgOptionType sg_period_option = {parse_period, NULL};
static const SgOptionType sg_advance_option = {parse_advance, NULL};
static const SgOptionType sg_size_option = {parse_size, NULL};
static const SgOptionType sg_start_date_option = {parse_start_date, NULL};
static const SgOptionType sg_end_date_option = {parse_end_date, NULL};
static const SgOptionType sg_ignored_option = {parse_ignored, sg_option_clear_texts};
static const SgOptionType sg_kinds_option = {parse_kinds, NULL};
static const SgOptionType sg_email_address_option = {parse_email_address, sg_option_clear_text};
static const SgOptionType sg_email_addresses_option = {parse_email_addresses,
                                                       sg_option_clear_texts};
static const SgOptionType sg_server_option = {parse_server, sg_option_clear_text};

#define MONITOR(...) SG_OPTION(SgWatchConfig, __VA_ARGS__)
#define SITE(...) SG_OPTION(SgWatchedSite, __VA_ARGS__)

static const char *const http[] = {"http", NULL};
static const char *const smtp[] = {"smtp", NULL};

static const SgOption monitor_keys[] = {
    MONITOR(state, "state", "FILE", path, "The folder of the history and the stores"),
    MONITOR(max_disk, "max-disk", "SIZE", size, "The size limit of that folder"),
    MONITOR(notify.webhook, "webhook", "URL", server, "Where to post events", .choices = http),
    MONITOR(notify.slack, "slack", "URL", server, "An incoming webhook of Slack", .choices = http),
    MONITOR(notify.discord, "discord", "URL", server, "A webhook of Discord", .choices = http),
    MONITOR(notify.teams, "teams", "URL", server, "A webhook of Teams", .choices = http),
    MONITOR(notify.ntfy, "ntfy", "URL", server, "A topic of ntfy", .choices = http),
    MONITOR(notify.command, "command", "COMMAND", command, "A program that reads events"),
    MONITOR(notify.email, "email", "ADDRESS", email_addresses, "The recipients"),
    MONITOR(notify.email_from, "email-from", "ADDRESS", email_address, "The sender"),
    MONITOR(notify.smtp, "smtp", "URL", server, "The mail server", .choices = smtp),
    MONITOR(notify.smtp_user, "smtp-user", "NAME:PASSWORD", secret,
            "The account on the mail server"),
    MONITOR(notify.ca_file, "notify-ca-file", "FILE", readable, "Certificates to trust"),
    MONITOR(notify.kinds, "notify", "KIND,...", kinds, "The events to send"),
    MONITOR(notify.timeout, "notify-timeout", "TIME", period, "The longest time for a delivery"),
    {0},
};

static const SgOption schedule_keys[] = {
    SITE(crawl.sources, "url", "URL", texts, "Where to start"),
    SITE(every, "every", "TIME", period, "From the start of one crawl to the next"),
    SITE(from, "from", "DATE", start_date, "The first day"),
    SITE(until, "until", "DATE", end_date, "The last day"),
    SITE(is_paused, "paused", NULL, flag, "Do not check it for now"),
    SITE(remind, "remind", "TIME", advance, "How long before a deadline to remind of it"),
    SITE(on_page, "on-page", "COMMAND", command, "A program that reads each page"),
    SITE(crawl.threads, "threads", "N", workers, "Threads that read pages"),
    {0},
};

static const SgOption site_keys[] = {
    SITE(ignore, "ignore", "TEXT", ignored, "Text whose changes are not reported"),
    {0},
};

static const SgOption topic_keys[] = {
    SITE(seeds, "seeds", "FILE", readable, "A list of further addresses to start from"),
    {0},
};

const SgOptionGroup sg_schedule_keys = {.options = schedule_keys};
const SgOptionGroup sg_topic_keys = {.options = topic_keys};
const SgOptionGroup sg_monitor_keys = {.options = monitor_keys};
const SgOptionGroup sg_site_keys = {.options = site_keys};
