#include "app/monitor/channels.h"

#include "app/monitor/notification.h"
#include "base/child.h"
#include "base/error.h"
#include "crawl/fetch/address.h"

#include <curl/curl.h>
#include <string.h>

typedef struct curl_slist Lines;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURL, curl_easy_cleanup)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lines, curl_slist_free_all)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(curl_mime, curl_mime_free)

static size_t discard(const char *bytes, size_t size, size_t count, void *data) {
    (void)bytes, (void)data;
    return size * count;
}

static int is_stopped(void *stop, curl_off_t a, curl_off_t b, curl_off_t c, curl_off_t d) {
    (void)a, (void)b, (void)c, (void)d;
    return *(const atomic_bool *)stop;
}

static bool is_on_this_machine(const char *url) {
    g_autofree char *lower = g_ascii_strdown(strstr(url, "://"), -1);
    g_autofree char *web_address = g_strconcat("http", lower, "/", NULL);
    return sg_url_is_loopback(web_address);
}

static bool transfer(CURL *curl, const char *url, const SgNotifySettings *settings,
                     const atomic_bool *stop, GError **error) {
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)MIN(settings->timeout, 24 * 3600));
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_stopped);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, stop);
    if (settings->ca_file)
        curl_easy_setopt(curl, CURLOPT_CAINFO, settings->ca_file);
    if (is_on_this_machine(url))
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    CURLcode result = curl_easy_perform(curl);
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    if (status >= 400 || (result == CURLE_OK && status / 100 != 2))
        return sg_fail(error, "the server answered %ld", status);
    return result == CURLE_OK || sg_fail(error, "%s", curl_easy_strerror(result));
}

static bool post(const SgWatchConfig *config, const SgTable *events, const atomic_bool *stop,
                 GError **error) {
    g_autofree char *json = sg_notification_json(events);
    g_autoptr(Lines) headers = curl_slist_append(NULL, "Content-Type: application/json");
    headers = curl_slist_append(headers, "Expect:");
    g_autoptr(CURL) curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "sitegraph/" SG_VERSION);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, json);
    return transfer(curl, config->notify.webhook, &config->notify, stop, error);
}

/* The Subject header. Text that is not ASCII is written as RFC 2047 encoded words. */
static char *subject_of(const SgTable *events) {
    enum { WORD_CHARACTERS = 10 }; /* Of up to four bytes, within the 76 columns of a line. */
    g_autofree char *summary = sg_notification_summary(events);
    if (g_str_is_ascii(summary))
        return g_strconcat("Subject: ", summary, NULL);
    GString *header = g_string_new("Subject:");
    for (const char *at = summary; *at;) {
        const char *start = at;
        for (int i = 0; i < WORD_CHARACTERS && *at; i++)
            at = g_utf8_next_char(at);
        g_autofree char *word = g_base64_encode((const guchar *)start, (size_t)(at - start));
        g_string_append_printf(header, " =?UTF-8?B?%s?=%s", word, *at ? "\r\n" : "");
    }
    return g_string_free(header, FALSE);
}

/* The same events always get the same Message-ID, so that mail programs can drop a duplicate. */
static Lines *mail_headers(const SgTable *events, const char *email_body, const char *from,
                           char **to) {
    g_autofree char *recipients = g_strjoinv(",\r\n ", to);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, email_body, -1);
    const char *time = sg_table_cells(events, "time")[events->row_count - 1].text;
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(time, NULL);
    char *lines[] = {
        g_strconcat("From: ", from, NULL),
        g_strconcat("To: ", recipients, NULL),
        subject_of(events),
        g_date_time_format(date, "Date: %a, %d %b %Y %H:%M:%S +0000"),
        g_strdup_printf("Message-ID: <%" G_GINT64_FORMAT ".%.24s%s>",
                        sg_table_cells(events, "id")[0].integer, digest, strchr(from, '@')),
        g_strdup("Auto-Submitted: auto-generated"),
    };
    Lines *headers = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        headers = curl_slist_append(headers, lines[i]);
        g_free(lines[i]);
    }
    return headers;
}

static bool mail(const SgWatchConfig *config, const SgTable *events, const atomic_bool *stop,
                 GError **error) {
    const SgNotifySettings *settings = &config->notify;
    const char *from = settings->email_from ? settings->email_from : settings->email[0];
    g_autofree char *email_body = sg_notification_email_body(events);
    g_autoptr(Lines) headers = mail_headers(events, email_body, from, settings->email);
    g_autoptr(Lines) recipients = NULL;
    for (char **to = settings->email; *to; to++)
        recipients = curl_slist_append(recipients, *to);

    g_autoptr(curl_mime) body = NULL;
    g_autoptr(CURL) curl = curl_easy_init();
    curl_mimepart *part = curl_mime_addpart(body = curl_mime_init(curl));
    curl_mime_data(part, email_body, CURL_ZERO_TERMINATED);
    curl_mime_type(part, "text/plain; charset=utf-8");
    curl_mime_encoder(part, "quoted-printable");
    curl_easy_setopt(curl, CURLOPT_MIMEPOST, body);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_MAIL_FROM, from);
    curl_easy_setopt(curl, CURLOPT_MAIL_RCPT, recipients);
    curl_easy_setopt(curl, CURLOPT_USERPWD, settings->smtp_user);
    curl_easy_setopt(curl, CURLOPT_USE_SSL,
                     (long)(is_on_this_machine(settings->smtp) ? CURLUSESSL_TRY : CURLUSESSL_ALL));
    return transfer(curl, settings->smtp, settings, stop, error);
}

static bool run(const SgWatchConfig *config, const SgTable *events, const atomic_bool *stop,
                GError **error) {
    g_autofree char *json = sg_notification_json(events);
    SgChildOptions options = {config->notify.command, config->folder,
                              .timeout = (double)config->notify.timeout, .stop = stop};
    g_autoptr(SgChild) child = sg_child_start(&options, error);
    return child && sg_child_write(child, json, strlen(json), error) &&
           sg_child_finish(child, error);
}

const SgChannel sg_channels[SG_CHANNEL_COUNT] = {
    {"webhook", offsetof(SgNotifySettings, webhook), post},
    {"email", offsetof(SgNotifySettings, email), mail},
    {"command", offsetof(SgNotifySettings, command), run},
};
