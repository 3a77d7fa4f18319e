#include "crawl/response.h"

#include "crawl/focus/page_assessment.h"

#include <zstd.h>

SgResponse *sg_response_new(const char *url) {
    SgResponse *response = g_new0(SgResponse, 1);
    response->url = g_strdup(url);
    response->headers = g_string_sized_new(400);
    return response;
}

void sg_response_free(SgResponse *response) {
    if (!response)
        return;
    g_free(response->url);
    g_free(response->reason);
    g_strfreev(response->cookies);
    GString *buffers[] = {response->headers, response->body, response->source};
    for (size_t i = 0; i < G_N_ELEMENTS(buffers); i++)
        if (buffers[i])
            g_string_free(buffers[i], TRUE);
    sg_page_free(response->page);
    sg_page_free(response->converted);
    sg_page_assessment_free(response->assessment);
    g_free(response);
}

void sg_response_fail(SgResponse *response, SgOutcome outcome, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(response->reason);
    response->reason = reason;
    response->outcome = outcome;
}

void sg_response_add_header(SgResponse *response, const char *line, size_t length) {
    static const char *const secret_words[] = {"cookie",  "authoriz", "authentication", "token",
                                               "session", "secret",   "api-key"};
    while (length > 0 && g_ascii_isspace(line[length - 1]))
        length--;
    const char *colon = memchr(line, ':', length);
    if (!colon || g_ascii_isspace(line[0]) || memchr(line, '\0', length) ||
        g_ascii_strncasecmp(line, SG_NOTE_PREFIX, MIN(length, strlen(SG_NOTE_PREFIX))) == 0)
        return;
    char name[64] = "";
    for (size_t i = 0; line + i < colon && i + 1 < sizeof name; i++)
        name[i] = g_ascii_tolower(line[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(secret_words); i++)
        if (strstr(name, secret_words[i]))
            return;
    g_string_append_c(g_string_append_len(response->headers, line, (gssize)length), '\n');
}

/* The next line from `line` on with that name, or NULL. */
static const char *find_header(const char *line, const char *name) {
    size_t length = strlen(name);
    while (*line && (g_ascii_strncasecmp(line, name, length) != 0 || line[length] != ':')) {
        line = strchrnul(line, '\n');
        line += *line != '\0';
    }
    return *line ? line : NULL;
}

/* The value of the next header from `*line` on with that name, as a new string; or NULL. */
static char *next_value(const char **line, const char *name) {
    const char *start = find_header(*line, name);
    if (!start)
        return NULL;
    start += strlen(name) + 1;
    *line = strchrnul(start, '\n');
    return g_strchug(g_strndup(start, (size_t)(*line - start)));
}

char *sg_response_header(const SgResponse *response, const char *name) {
    bool is_list = strcmp(name, "Content-Encoding") == 0;
    char *value = NULL;
    const char *line = response->headers->str;
    for (char *next; (next = next_value(&line, name));) {
        g_autofree char *earlier = value;
        g_autofree char *own = next;
        value = earlier && is_list ? g_strjoin(",", earlier, own, NULL) : g_steal_pointer(&own);
    }
    return value;
}

char **sg_response_headers(const SgResponse *response, const char *name) {
    GPtrArray *values = g_ptr_array_new();
    const char *line = response->headers->str;
    for (char *value; (value = next_value(&line, name));)
        g_ptr_array_add(values, value);
    g_ptr_array_add(values, NULL);
    return (char **)g_ptr_array_free(values, FALSE);
}

void sg_response_remove_header(SgResponse *response, const char *name) {
    GString *headers = response->headers;
    for (const char *line; (line = find_header(headers->str, name));) {
        size_t length = strcspn(line, "\n");
        g_string_erase(headers, line - headers->str, (gssize)(length + (line[length] != '\0')));
    }
}

void sg_response_set_header(SgResponse *response, const char *name, const char *value) {
    sg_response_remove_header(response, name);
    g_string_append_printf(response->headers, "%s: %s\n", name, value);
}

char *sg_response_location(const SgResponse *response) {
    if (response->outcome != SG_ANSWERED)
        return NULL;
    return sg_response_header(response,
                              response->status / 100 == 3 ? "Location" : SG_NOTE_SCRIPT_LOCATION);
}

SgDeclaredType sg_response_declared_type(const SgResponse *response) {
    g_autofree char *type = sg_response_header(response, "Content-Type");
    if (!type || !strchr(type, '/') || g_str_has_prefix(type, "*/*"))
        return SG_UNTYPED;
    type[strcspn(type, ";, \t")] = '\0';
    bool is_html = g_ascii_strcasecmp(type, "text/html") == 0 ||
                   g_ascii_strcasecmp(type, "application/xhtml+xml") == 0;
    return is_html ? SG_HTML : SG_NOT_HTML;
}

/* The MIME Sniffing Standard, section 7.1. */
bool sg_looks_like_html(const GString *body) {
    static const char *const starts[] = {
        "<!doctype html", "<html", "<head",  "<script", "<iframe", "<h1",   "<div", "<font",
        "<table",         "<a",    "<style", "<title",  "<b",      "<body", "<br",  "<p",
        "<!--",
    };
    const char *text = body->str + strspn(body->str, "\xEF\xBB\xBF \t\r\n\f");
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        size_t length = strlen(starts[i]);
        if (g_ascii_strncasecmp(text, starts[i], length) == 0 &&
            (text[length] == '>' || g_ascii_isspace(text[length])))
            return true;
    }
    return false;
}

SgDocumentStatus sg_response_document_status(const SgResponse *response) {
    g_autofree char *name = sg_response_header(response, SG_NOTE_DOCUMENT);
    return name ? sg_document_status_named(name) : SG_DOCUMENT_NONE;
}

uint64_t sg_response_source_size(const SgResponse *response) {
    if (!sg_response_has_converted_text(response))
        return response->size;
    uint64_t size = ZSTD_getFrameContentSize(response->source->str, response->source->len);
    return size < ZSTD_CONTENTSIZE_ERROR ? size : 0;
}

bool sg_response_restore_body(SgResponse *response) {
    enum { LARGEST_SOURCE = 1 << 30 };
    const GString *source = response->source;
    GString *body = response->body ? response->body : g_string_new(NULL);
    uint64_t size = sg_response_source_size(response);
    response->body = g_string_set_size(body, MIN(size, LARGEST_SOURCE));
    return ZSTD_decompress(body->str, body->len, source->str, source->len) == size;
}

char *sg_describe_status(unsigned status) {
    static const struct {
        unsigned status;
        const char *phrase;
    } phrases[] = {
        {400, "Bad Request"},
        {401, "Unauthorized"},
        {403, "Forbidden"},
        {404, "Not Found"},
        {410, "Gone"},
        {429, "Too Many Requests"},
        {502, "Bad Gateway"},
        {500, "Internal Server Error"},
        {503, "Service Unavailable"},
        {504, "Gateway Timeout"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++)
        if (phrases[i].status == status)
            return g_strdup_printf("HTTP %u %s", status, phrases[i].phrase);
    return g_strdup_printf("HTTP %u", status);
}
