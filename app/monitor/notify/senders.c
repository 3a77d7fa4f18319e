#include "app/monitor/notify/senders.h"

#include "app/monitor/notify/bodies.h"
#include "app/monitor/notify/event_text.h"
#include "base/child.h"
#include "base/error.h"
#include "crawl/fetch/address.h"
#include "viz/wording.h"

#include <curl/curl.h>
#include <string.h>

enum { MAX_REPLY_LENGTH = 200 };

typedef struct curl_slist Lines;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURL, curl_easy_cleanup)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lines, curl_slist_free_all)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(curl_mime, curl_mime_free)

static bool matches(const char *regex, const char *text) {
    return g_regex_match_simple(regex, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Takes ownership of `line`. */
static void add_header(Lines **headers, char *line) {
    *headers = curl_slist_append(*headers, line);
    g_free(line);
}

static size_t keep_start(const char *bytes, size_t size, size_t count, void *data) {
    GString *reply = data;
    g_string_append_len(reply, bytes, (gssize)MIN(size * count, MAX_REPLY_LENGTH - reply->len));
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

static CURL *new_transfer(const char *url, const SgMessage *message) {
    const SgNotifySettings *settings = &message->config->notify;
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)MIN(settings->timeout, 24 * 3600));
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_stopped);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, message->stop);
    if (settings->ca_file)
        curl_easy_setopt(curl, CURLOPT_CAINFO, settings->ca_file);
    if (is_on_this_machine(url))
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    return curl;
}

/* Chat services take about one message a second. Returns whether it waited as the server asked,
 * which it does only within `seconds_left`. */
static bool wait_for_rate_limit(CURL *curl, const atomic_bool *stop, int64_t *seconds_left) {
    curl_off_t seconds = 0;
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &seconds);
    if (seconds <= 0 || seconds > *seconds_left)
        return false;
    *seconds_left -= seconds;
    for (curl_off_t tenths = seconds * 10; tenths > 0 && !*stop; tenths--)
        g_usleep(G_USEC_PER_SEC / 10);
    return !*stop;
}

static SgSendResult result_of_status(long status) {
    switch (status) {
    case 413:
    case 431:
        return SG_TOO_LARGE;
    case 400:
    case 406:
    case 422:
        return SG_CONTENT_REFUSED;
    case 403:
        return SG_FORBIDDEN;
    default:
        return SG_SEND_FAILED;
    }
}

static SgSendResult post(const SgMessage *message, Lines **headers, GError **error) {
    add_header(headers, g_strdup("Expect:"));
    g_autoptr(GString) reply = g_string_new(NULL);
    g_autoptr(CURL) curl = new_transfer(message->address, message);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "sitegraph/" SG_VERSION);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, *headers);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, message->body);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep_start);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, reply);
    int64_t seconds_left = message->config->notify.timeout;
    CURLcode code;
    long status = 0;
    do {
        g_string_truncate(reply, 0);
        code = curl_easy_perform(curl);
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    } while (status == 429 && wait_for_rate_limit(curl, message->stop, &seconds_left));
    if (code == CURLE_OK && status / 100 == 2)
        return SG_SENT;
    /* A reply may repeat the secret address, so only a code such as Slack's "no_service" is shown.
     */
    bool is_code = matches("^[a-z]+(_[a-z]+)+\\z", reply->str);
    if (code == CURLE_OK || status >= 400)
        sg_fail(error, "the server answered %ld%s%s", status, is_code ? " " : "",
                is_code ? reply->str : "");
    else
        sg_fail(error, "%s", curl_easy_strerror(code));
    return result_of_status(status);
}

SgSendResult sg_post_json(const SgMessage *message, GError **error) {
    g_autoptr(Lines) headers = curl_slist_append(NULL, "Content-Type: application/json");
    return post(message, &headers, error);
}

SgSendResult sg_post_to_ntfy(const SgMessage *message, GError **error) {
    g_autoptr(Lines) headers = curl_slist_append(NULL, "Content-Type: text/plain; charset=utf-8");
    g_autofree char *summary = sg_events_summary(message->events);
    add_header(&headers, sg_encoded_header("Title", summary, " "));
    g_auto(SgEventText) first = sg_event_text(message->events, 0, 0);
    if (sg_is_web_link(first.link))
        add_header(&headers, g_strconcat("Click: ", first.link, NULL));
    return post(message, &headers, error);
}

/* The same events always get the same Message-ID, so that mail programs can drop a duplicate. */
static Lines *mail_headers(const SgMessage *message, const char *from) {
    const SgTable *events = message->events;
    g_autofree char *recipients = g_strjoinv(",\r\n ", message->config->notify.email);
    g_autofree char *summary = sg_events_summary(events);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, message->body, -1);
    const char *time = sg_table_cells(events, "time")[events->row_count - 1].text;
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(time, NULL);
    Lines *headers = curl_slist_append(NULL, "Auto-Submitted: auto-generated");
    add_header(&headers, g_strconcat("From: ", from, NULL));
    add_header(&headers, g_strconcat("To: ", recipients, NULL));
    add_header(&headers, sg_encoded_header("Subject", summary, "\r\n "));
    add_header(&headers, g_date_time_format(date, "Date: %a, %d %b %Y %H:%M:%S +0000"));
    add_header(&headers,
               g_strdup_printf("Message-ID: <%" G_GINT64_FORMAT ".%.24s%s>",
                               sg_table_cells(events, "id")[0].integer, digest, strchr(from, '@')));
    return headers;
}

/* libcurl has one error code for every refusal, so the dialogue must show what was refused. */
typedef struct {
    char command[sizeof "RCPT"];        /* The latest before the refusal. */
    char refusal[MAX_REPLY_LENGTH + 1]; /* The server's reply, or empty. */
} SmtpDialogue;

static int follow_dialogue(CURL *curl, curl_infotype type, const char *line, size_t length,
                           void *data) {
    (void)curl;
    SmtpDialogue *dialogue = data;
    if (*dialogue->refusal || length == 0)
        return 0;
    if (type == CURLINFO_HEADER_OUT)
        memcpy(dialogue->command, line, MIN(length, sizeof dialogue->command - 1));
    else if (type == CURLINFO_HEADER_IN && (*line == '4' || *line == '5') &&
             !g_str_equal(dialogue->command, "EHLO")) /* HELO follows. */
        memcpy(dialogue->refusal, line, MIN(length, MAX_REPLY_LENGTH));
    return 0;
}

/* By the codes of RFC 5321 and 3463. A server that will not relay for us refuses each recipient,
 * but the fault is in the settings. */
static SgSendResult result_of_refusal(const SmtpDialogue *dialogue) {
    const char *reply = dialogue->refusal;
    if (g_str_equal(dialogue->command, "RCPT"))
        return matches("^55[0-3](?!.*(5\\.7\\.|relay|auth|sender))", reply) ? SG_NO_SUCH_RECIPIENT
                                                                            : SG_SEND_FAILED;
    if (matches("^552", reply))
        return SG_TOO_LARGE;
    return g_str_equal(dialogue->command, "DATA") && *reply == '5' ? SG_CONTENT_REFUSED
                                                                   : SG_SEND_FAILED;
}

/* Nobody can listen in between two programs of one machine, and its mail server rarely has a
 * certificate for "localhost". */
static void require_tls(CURL *curl, const SgNotifySettings *settings) {
    bool is_local = is_on_this_machine(settings->smtp);
    curl_easy_setopt(curl, CURLOPT_USE_SSL, (long)(is_local ? CURLUSESSL_TRY : CURLUSESSL_ALL));
    if (is_local && !settings->ca_file) {
        curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, 0L);
        curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, 0L);
    }
}

SgSendResult sg_send_mail(const SgMessage *message, GError **error) {
    const SgNotifySettings *settings = &message->config->notify;
    const char *from = settings->email_from ? settings->email_from : settings->email[0];
    g_autoptr(Lines) headers = mail_headers(message, from);
    g_autoptr(Lines) recipients = curl_slist_append(NULL, message->address);
    SmtpDialogue dialogue = {0};
    g_autoptr(curl_mime) body = NULL;
    g_autoptr(CURL) curl = new_transfer(settings->smtp, message);
    curl_mimepart *part = curl_mime_addpart(body = curl_mime_init(curl));
    curl_mime_data(part, message->body, CURL_ZERO_TERMINATED);
    curl_mime_type(part, "text/plain; charset=utf-8");
    curl_mime_encoder(part, "quoted-printable");
    curl_easy_setopt(curl, CURLOPT_MIMEPOST, body);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_MAIL_FROM, from);
    curl_easy_setopt(curl, CURLOPT_MAIL_RCPT, recipients);
    curl_easy_setopt(curl, CURLOPT_USERPWD, settings->smtp_user);
    curl_easy_setopt(curl, CURLOPT_VERBOSE, 1L);
    curl_easy_setopt(curl, CURLOPT_DEBUGFUNCTION, follow_dialogue);
    curl_easy_setopt(curl, CURLOPT_DEBUGDATA, &dialogue);
    require_tls(curl, settings);
    CURLcode code = curl_easy_perform(curl);
    if (code == CURLE_OK)
        return SG_SENT;
    g_autofree char *reply = sg_printable(g_strchomp(dialogue.refusal));
    sg_fail(error, "%s%s", *reply ? "the server answered " : curl_easy_strerror(code), reply);
    return result_of_refusal(&dialogue);
}

SgSendResult sg_send_to_command(const SgMessage *message, GError **error) {
    const SgWatchConfig *config = message->config;
    SgChildOptions options = {config->notify.command, config->folder,
                              .timeout = (double)config->notify.timeout, .stop = message->stop};
    g_autoptr(SgChild) child = sg_child_start(&options, error);
    return child && sg_child_write(child, message->body, strlen(message->body), error) &&
                   sg_child_finish(child, error)
               ? SG_SENT
               : SG_SEND_FAILED;
}
