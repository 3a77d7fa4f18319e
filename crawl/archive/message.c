#include "crawl/archive/message.h"

#include "page/html/encoding.h"
#include "page/strings.h"

size_t sg_head_length(const char *bytes, size_t length) {
    const char *end = bytes + MIN(length, SG_LONGEST_HEAD);
    for (const char *line = bytes, *feed; (feed = memchr(line, '\n', (size_t)(end - line)));
         line = feed + 1)
        if (feed == line || (feed == line + 1 && *line == '\r'))
            return (size_t)(feed + 1 - bytes);
    return 0;
}

void sg_add_header_lines(SgResponse *response, const char *bytes, size_t length) {
    g_autoptr(GString) header = g_string_new(NULL);
    for (const char *line = bytes, *end = bytes + length, *next; line < end; line = next) {
        const char *feed = memchr(line, '\n', (size_t)(end - line));
        next = feed ? feed + 1 : end;
        g_string_append_len(header, line, next - line);
        if (next < end && (*next == ' ' || *next == '\t')) { /* It goes on in the next line. */
            g_string_truncate(header, strlen(g_strchomp(header->str)));
            continue;
        }
        sg_response_add_header(response, header->str, header->len);
        g_string_truncate(header, 0);
    }
}

/* Returns 0 unless `bytes` begin with a status line. */
static uint16_t status_of(const char *bytes, size_t length) {
    char line[32] = "";
    memcpy(line, bytes, MIN(length, sizeof line - 1));
    if (g_ascii_strncasecmp(line, "HTTP/", strlen("HTTP/")) != 0)
        return 0;
    uint64_t status = g_ascii_strtoull(line + strcspn(line, " "), NULL, 10);
    return status >= 100 && status <= 999 ? (uint16_t)status : 0;
}

size_t sg_message_read_head(SgResponse *response, const char *bytes, size_t length) {
    size_t body = 0;
    response->status = 200;
    for (uint16_t status; (status = status_of(bytes + body, length - body));) {
        const char *start = bytes + body;
        size_t head = sg_head_length(start, length - body);
        head = head ? head : MIN(length - body, SG_LONGEST_HEAD);
        body += head;
        response->status = status;
        if (status < 200) /* An interim answer; the real one follows. */
            continue;
        const char *headers = memchr(start, '\n', head);
        if (headers)
            sg_add_header_lines(response, headers + 1, (size_t)(start + head - headers - 1));
        break;
    }
    return body;
}

bool sg_message_wants_body(const SgResponse *response) {
    g_autofree char *type = sg_response_header(response, "Content-Type");
    return sg_response_is_success(response) &&
           (sg_response_declared_type(response) != SG_NOT_HTML ||
            (type && strcasestr(type, "text/css")));
}

/* Appends the chunks of `body` to `joined`. Sets `is_whole` if they end with the last, empty one,
 * and returns false where the bytes are no chunks. */
static bool join_chunks(const GString *body, GString *joined, bool *is_whole) {
    const char *end = body->str + body->len;
    for (const char *at = body->str; at < end && !*is_whole;) {
        char *rest;
        uint64_t size = g_ascii_strtoull(at, &rest, 16);
        const char *after = rest + strspn(rest, " \t\r");
        const char *feed = memchr(after, '\n', (size_t)(end - after));
        if (!g_ascii_isxdigit(*at) || (after < end && *after != '\n' && *after != ';'))
            return false;
        if (!feed)
            return joined->len > 0;
        *is_whole = size == 0;
        size = MIN(size, (uint64_t)(end - feed - 1));
        g_string_append_len(joined, feed + 1, (gssize)size);
        at = feed + 1 + size;
        at += strspn(at, "\r\n");
    }
    return true;
}

static GString *without_chunks(const SgResponse *response, GString *body) {
    g_autofree char *coding = sg_response_header(response, "Transfer-Encoding");
    GString *joined = g_string_new(NULL);
    bool is_whole = false;
    bool is_chunked =
        join_chunks(body, joined, &is_whole) && (is_whole || sg_list_has_word(coding, "chunked"));
    g_string_free(is_chunked ? body : joined, TRUE);
    return is_chunked ? joined : body;
}

/* Keeps the header for the record, under a name that has no effect. */
static void rename_encoding_header(SgResponse *response) {
    static const char name[] = "Content-Encoding:";
    GString *headers = response->headers;
    g_autoptr(GString) before = g_string_new(headers->str);
    g_string_truncate(headers, 0);
    for (const char *line = before->str, *feed; (feed = strchr(line, '\n')); line = feed + 1) {
        if (g_ascii_strncasecmp(line, name, strlen(name)) == 0)
            g_string_append(headers, "X-Archive-Orig-");
        g_string_append_len(headers, line, feed + 1 - line);
    }
}

static bool is_text(const GString *body) {
    return sg_looks_like_html(body) ||
           (strlen(body->str) == body->len && sg_is_utf8(body->str, body->len));
}

void sg_message_set_body(SgResponse *response, GString *body) {
    body = response->body = without_chunks(response, body);
    g_autofree char *encoding = sg_response_header(response, "Content-Encoding");
    bool is_gzip = g_str_has_prefix(body->str, "\x1F\x8B");
    bool says_gzip = encoding && strcasestr(encoding, "gzip");
    bool says_only_gzip = says_gzip && !strchr(encoding, ',');
    if (is_gzip && !says_gzip) {
        rename_encoding_header(response);
        g_string_append(response->headers, "Content-Encoding: gzip\n");
    } else if (encoding && !is_gzip && (says_only_gzip || is_text(body))) {
        rename_encoding_header(response);
    }
}
