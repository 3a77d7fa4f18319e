#include "crawl/fetch/transfer.h"

#include "crawl/decompress.h"

enum {
    LONGEST_HEADERS = 256 << 10,
    LONGEST_DRAIN = 32 << 10, /* Reading this much for nothing is cheaper than a new connection. */
};

static bool repeats_a_secret(const SgTransfer *transfer, const char *line, size_t length) {
    static const char *const needed[] = {"Content-Type:", "Content-Encoding:", "Location:"};
    for (size_t i = 0; i < G_N_ELEMENTS(needed); i++)
        if (g_ascii_strncasecmp(line, needed[i], strlen(needed[i])) == 0)
            return false;
    for (unsigned i = 0; transfer->secret_values && i < transfer->secret_values->len; i++) {
        const char *secret = transfer->secret_values->pdata[i];
        if (memmem(line, length, secret, strlen(secret)))
            return true;
    }
    return false;
}

/* Decides whether the body is worth receiving. */
static bool on_last_header(SgTransfer *transfer) {
    SgResponse *response = transfer->response;
    long status = 0;
    curl_off_t length = -1;
    curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(transfer->easy, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
    if (status < 200) {
        g_string_truncate(response->headers, 0);
        return true;
    }
    transfer->has_headers = true;
    response->status = (uint16_t)status;
    response->size = (uint64_t)MAX(length, 0);

    SgDeclaredType type = sg_response_declared_type(response);
    bool is_success = sg_response_is_success(response);
    bool is_wanted = transfer->want == SG_WANT_FILE ||
                     (transfer->want == SG_WANT_PAGE && type != SG_NOT_HTML) ||
                     sg_may_want_file(transfer->files, response);
    if (transfer->want == SG_WANT_ANY_BODY || (is_success && is_wanted)) {
        response->body = g_string_sized_new(MIN(response->size, transfer->limit));
        return true;
    }
    transfer->satisfied = true;
    return transfer->want == SG_WANT_HEAD || (length < 0 ? !is_success : length <= LONGEST_DRAIN);
}

static size_t on_header(char *line, size_t size, size_t length, void *data) {
    (void)size;
    SgTransfer *transfer = data;
    SgResponse *response = transfer->response;
    transfer->last_data = g_get_monotonic_time();
    if (transfer->has_headers)
        return length;
    if (line[0] == '\r' || line[0] == '\n')
        return on_last_header(transfer) ? length : 0;
    if (response->headers->len + length > LONGEST_HEADERS) {
        sg_response_fail(response, SG_UNUSABLE, "the headers are longer than the limit");
        return 0;
    }
    if (!repeats_a_secret(transfer, line, length))
        sg_response_add_header(response, line, length);
    return length;
}

/* The first bytes show whether the rest is of use. A compressed body shows nothing. */
static bool turns_out_unwanted(const SgTransfer *transfer) {
    const SgResponse *response = transfer->response;
    g_autofree char *encoding = sg_response_header(response, "Content-Encoding");
    SgDeclaredType type = sg_response_declared_type(response);
    bool is_page = type == SG_HTML || (type == SG_UNTYPED && sg_looks_like_html(response->body));
    return transfer->want == SG_WANT_PAGE && !encoding && !is_page &&
           !sg_wants_file(transfer->files, response);
}

static size_t on_body(char *bytes, size_t size, size_t length, void *data) {
    (void)size;
    SgTransfer *transfer = data;
    SgResponse *response = transfer->response;
    transfer->last_data = g_get_monotonic_time();
    if (!response->body)
        return (transfer->drained += length) <= LONGEST_DRAIN ? length : 0;

    size_t before = response->body->len;
    g_string_append_len(response->body, bytes, (gssize)MIN(length, transfer->limit - before));
    bool is_sniffed =
        before < SG_SNIFFED_FILE_LENGTH && response->body->len >= SG_SNIFFED_FILE_LENGTH;
    bool is_short = response->size > 0 && response->size <= LONGEST_DRAIN;
    if (is_sniffed && !is_short && turns_out_unwanted(transfer)) {
        transfer->satisfied = true;
        return 0;
    }
    if (before + length > transfer->limit ||
        (is_sniffed && transfer->files && response->size > transfer->limit)) {
        sg_response_fail_as_too_large(response, transfer->limit);
        return 0;
    }
    return length;
}

SgTransfer *sg_transfer_new(const char *url, SgWant want, size_t limit) {
    SgTransfer *transfer = g_new0(SgTransfer, 1);
    transfer->response = sg_response_new(url);
    transfer->want = want;
    transfer->limit = limit;
    CURL *easy = transfer->easy = curl_easy_init();
    curl_easy_setopt(easy, CURLOPT_URL, url);
    curl_easy_setopt(easy, CURLOPT_NOBODY, (long)(want == SG_WANT_HEAD));
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, transfer->error);
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, on_header);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
    return transfer;
}

void sg_transfer_free(SgTransfer *transfer) {
    curl_easy_cleanup(transfer->easy);
    curl_slist_free_all(transfer->headers);
    curl_slist_free_all(transfer->route);
    sg_response_free(transfer->response);
    g_free(transfer);
}

static bool may_pass(CURLcode code) {
    static const CURLcode passing[] = {
        CURLE_COULDNT_RESOLVE_PROXY,
        CURLE_COULDNT_RESOLVE_HOST,
        CURLE_COULDNT_CONNECT,
        CURLE_OPERATION_TIMEDOUT,
        CURLE_SSL_CONNECT_ERROR,
        CURLE_GOT_NOTHING,
        CURLE_SEND_ERROR,
        CURLE_RECV_ERROR,
        CURLE_PARTIAL_FILE,
        CURLE_HTTP2,
        CURLE_HTTP2_STREAM,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(passing); i++)
        if (code == passing[i])
            return true;
    return false;
}

/* How OpenSSL and GnuTLS describe an HTTP answer to their greeting. */
static bool is_answered_in_the_clear(const SgTransfer *transfer) {
    return strstr(transfer->error, "wrong version number") ||
           strstr(transfer->error, "packet length too long") ||
           strstr(transfer->error, "unexpected TLS packet");
}

static const char proxy_denial[] =
    "the proxy asks for credentials (HTTP 407); write `proxy` http://NAME:PASSWORD@HOST:PORT";

static void explain(SgTransfer *transfer, CURLcode code, double timeout) {
    SgResponse *response = transfer->response;
    double silence = (double)(g_get_monotonic_time() - transfer->last_data) / G_USEC_PER_SEC;
    long proxy_status = 0;
    curl_easy_getinfo(transfer->easy, CURLINFO_HTTP_CONNECTCODE, &proxy_status);
    response->has_remedy = true;
    if (transfer->refusal) {
        response->has_remedy = false;
        sg_response_fail(response, SG_REFUSED, "%s", transfer->refusal);
    } else if (code == CURLE_OPERATION_TIMEDOUT) {
        bool is_dripping = response->body && response->body->len > 0 && silence < timeout / 2;
        sg_response_fail(response, is_dripping ? SG_UNUSABLE : SG_FAILED,
                         "the transfer timed out after %g s (`timeout`)", timeout);
    } else if (proxy_status == 407) {
        sg_response_fail(response, SG_UNUSABLE, "%s", proxy_denial);
    } else if (code == CURLE_SSL_CONNECT_ERROR && is_answered_in_the_clear(transfer)) {
        sg_response_fail(
            response, SG_UNUSABLE,
            "the server does not speak https on that port; write http:// in the address");
    } else if (code == CURLE_PEER_FAILED_VERIFICATION) {
        sg_response_fail(response, SG_UNUSABLE, "%s (`ca-file` names a certificate to trust)",
                         transfer->error);
    } else if (code == CURLE_COULDNT_CONNECT) {
        long cause = 0;
        curl_easy_getinfo(transfer->easy, CURLINFO_OS_ERRNO, &cause);
        response->has_remedy = cause == 0;
        sg_response_fail(response, SG_FAILED, "cannot connect: %s",
                         cause ? g_strerror((int)cause)
                               : "no socket could be opened; too many files may be open");
    } else {
        response->has_remedy = false;
        /* libcurl's detailed text on a proxy may repeat its password, and that on the file of
         * certificates has its path. */
        bool is_detailed = *transfer->error && code != CURLE_SSL_CACERT_BADFILE &&
                           !strcasestr(transfer->error, "proxy");
        sg_response_fail(response, may_pass(code) ? SG_FAILED : SG_UNUSABLE, "%s",
                         is_detailed ? transfer->error : curl_easy_strerror(code));
    }
}

static char **cookies_of(const SgTransfer *transfer) {
    struct curl_slist *lines = NULL;
    curl_easy_getinfo(transfer->easy, CURLINFO_COOKIELIST, &lines);
    if (!lines)
        return NULL;
    g_autoptr(GStrvBuilder) cookies = g_strv_builder_new();
    for (const struct curl_slist *line = lines; line; line = line->next)
        g_strv_builder_add(cookies, line->data);
    curl_slist_free_all(lines);
    return g_strv_builder_end(cookies);
}

SgTransferResult sg_transfer_finish(SgTransfer *transfer, CURLcode code, double timeout) {
    SgResponse *response = transfer->response;
    if (code == CURLE_OK && !transfer->has_headers)
        code = CURLE_PARTIAL_FILE;
    if (code != CURLE_OK && !transfer->satisfied && response->outcome == SG_ANSWERED)
        explain(transfer, code, timeout);
    if (response->status == 408 || response->status == 429 || response->status / 100 == 5) {
        g_autofree char *status = sg_describe_status(response->status);
        sg_response_fail(response, SG_FAILED, "%s", status);
    }

    if (response->status == 407) {
        sg_response_fail(response, SG_UNUSABLE, "%s", proxy_denial);
        response->has_remedy = true;
    }

    curl_off_t microseconds = 0;
    curl_off_t retry_after = 0;
    curl_easy_getinfo(transfer->easy, CURLINFO_TOTAL_TIME_T, &microseconds);
    curl_easy_getinfo(transfer->easy, CURLINFO_RETRY_AFTER, &retry_after);
    response->milliseconds = (uint32_t)((microseconds + 999) / 1000);
    return (SgTransferResult){
        .response = g_steal_pointer(&transfer->response),
        .owner = transfer->owner,
        .cookies = cookies_of(transfer),
        .retry_after = MAX(retry_after, 0),
        .timed_out = code == CURLE_OPERATION_TIMEDOUT,
        .unreachable = code == CURLE_COULDNT_RESOLVE_PROXY || code == CURLE_COULDNT_RESOLVE_HOST ||
                       code == CURLE_COULDNT_CONNECT,
    };
}
