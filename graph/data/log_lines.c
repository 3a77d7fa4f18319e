#include "graph/data/log_lines.h"

#include "graph/readers/file_types.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

typedef SgLogLineKind LineParser(SgLogParser *parser, char *line, SgLogRequest *request);

struct SgLogParser {
    LineParser *parse;
    char **field_names; /* From the last "#Fields:" line of a W3C log. */
    json_t *entry;      /* The last line of a JSON log. */
    char *request_line; /* A copy of its "request". */
};

static SgLogLineKind check_request(const SgLogRequest *request) {
    return request->method && request->target && request->status >= 100 ? SG_LOG_REQUEST
                                                                        : SG_LOG_UNREADABLE;
}

/* Ends the word at `*rest` with a NUL and returns it. It is empty at the end of the line. */
static char *take_word(char **rest) {
    char *word = *rest;
    *rest += strcspn(word, " \t");
    if (**rest)
        *(*rest)++ = '\0';
    return word;
}

/* Ends the next quoted field at or after `*rest` with a NUL and returns it, or NULL. */
static char *take_quoted(char **rest) {
    char *field = strchr(*rest, '"');
    char *end = field;
    do
        end = end ? strchr(end + 1, '"') : NULL;
    while (end && end[-1] == '\\' && end[-2] != '\\');
    if (!end)
        return NULL;
    *end = '\0';
    *rest = end + 1;
    return field + 1;
}

/* METHOD TARGET PROTOCOL */
static void read_request_line(char *line, SgLogRequest *request) {
    request->method = take_word(&line);
    request->target = take_word(&line);
}

/* Apache's log of all virtual hosts puts NAME:PORT before the client's address. */
static const char *take_virtual_host(char *line) {
    char *first = take_word(&line);
    char *colon = strchr(first, ':');
    bool has_port = colon && g_ascii_isdigit(colon[1]) && !strchr(colon + 1, ':');
    return has_port && *line != '-' ? first : NULL;
}

/* CLIENT IDENT USER [TIME] "REQUEST" STATUS BYTES "REFERER" "AGENT" */
static SgLogLineKind parse_common(SgLogParser *parser G_GNUC_UNUSED, char *line,
                                  SgLogRequest *request) {
    char *rest = strstr(line, "] \"");
    char *request_line = rest ? take_quoted(&rest) : NULL;
    if (!request_line)
        return SG_LOG_UNREADABLE;
    read_request_line(request_line, request);
    request->status = strtol(rest, &rest, 10);
    if (take_quoted(&rest))
        request->agent = take_quoted(&rest);
    request->host = take_virtual_host(line);
    return check_request(request);
}

static void take_w3c_field(SgLogRequest *request, const char *name, const char *value) {
    const char *unless_empty = g_str_equal(value, "-") ? NULL : value;
    if (g_str_equal(name, "cs-method"))
        request->method = value;
    else if (g_str_equal(name, "cs-host"))
        request->host = unless_empty;
    else if (g_str_equal(name, "cs-uri-stem") || g_str_equal(name, "cs-uri"))
        request->target = value;
    else if (g_str_equal(name, "cs-uri-query"))
        request->query = unless_empty;
    else if (g_str_equal(name, "sc-status"))
        request->status = strtol(value, NULL, 10);
    else if (g_str_equal(name, "cs(User-Agent)"))
        request->agent = value;
}

/* The server names the fields anew whenever it starts, and they may then be others. */
static SgLogLineKind parse_w3c(SgLogParser *parser, char *line, SgLogRequest *request) {
    if (g_str_has_prefix(line, "#Fields:")) {
        g_strfreev(parser->field_names);
        parser->field_names = g_strsplit_set(g_strchug(line + strlen("#Fields:")), " \t", -1);
    }
    if (*line == '#')
        return SG_LOG_OTHER_ENTRY;
    for (char **name = parser->field_names; name && *name && *line; name++)
        take_w3c_field(request, *name, take_word(&line));
    return check_request(request);
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void read_caddy_request(const json_t *fields, SgLogRequest *request) {
    const json_t *agents = json_object_get(json_object_get(fields, "headers"), "User-Agent");
    request->method = text_of(fields, "method");
    request->host = text_of(fields, "host");
    request->target = text_of(fields, "uri");
    request->agent = agents ? json_string_value(json_array_get(agents, 0)) : "";
}

/* nginx has no JSON format of its own. By custom, the keys are the names of its variables. */
static void read_nginx_request(SgLogParser *parser, SgLogRequest *request) {
    const json_t *entry = parser->entry;
    request->method = text_of(entry, "request_method");
    request->host = text_of(entry, "host");
    request->target = text_of(entry, "request_uri");
    request->agent = text_of(entry, "http_user_agent");
    g_free(parser->request_line);
    parser->request_line = g_strdup(text_of(entry, "request"));
    if (parser->request_line)
        read_request_line(parser->request_line, request);
}

static SgLogLineKind parse_json(SgLogParser *parser, char *line, SgLogRequest *request) {
    json_decref(parser->entry);
    const json_t *entry = parser->entry = json_loads(line, 0, NULL);
    const json_t *status = json_object_get(entry, "status");
    if (!status)
        return entry ? SG_LOG_OTHER_ENTRY : SG_LOG_UNREADABLE;
    request->status = json_is_string(status) ? strtol(json_string_value(status), NULL, 10)
                                             : json_integer_value(status);
    const json_t *fields = json_object_get(entry, "request");
    if (json_is_object(fields))
        read_caddy_request(fields, request);
    else
        read_nginx_request(parser, request);
    return check_request(request);
}

static const struct {
    const char *beginning;
    LineParser *parse;
} formats[] = {
    {"\\s*(?:#[^\\n]*+\\s++)*?#Fields:[^\\n]*cs-uri", parse_w3c},
    {"\\s*(?:\\{[^\\n]*+\\s++)*?\\{(?=[^\\n]*\"status\" ?:)[^\\n]*\"request(?:_uri)?\" ?:",
     parse_json},
    {"\\s*(?:[^\\n]*\\n){0,3}?[^\\n]*? \\[\\d[^]\\n]{10,30}\\] \"[^\\n]*?\" \\d{3} ", parse_common},
};

SgLogParser *sg_log_parser_new(SgInput *input) {
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (sg_input_matches(input, formats[i].beginning))
            return g_memdup2(&(SgLogParser){.parse = formats[i].parse}, sizeof(SgLogParser));
    return NULL;
}

void sg_log_parser_free(SgLogParser *parser) {
    if (!parser)
        return;
    g_strfreev(parser->field_names);
    json_decref(parser->entry);
    g_free(parser->request_line);
    g_free(parser);
}

SgLogLineKind sg_log_parse(SgLogParser *parser, char *line, SgLogRequest *request) {
    *request = (SgLogRequest){0};
    line = g_strchomp(line + strspn(line, " \t"));
    return *line ? parser->parse(parser, line, request) : SG_LOG_OTHER_ENTRY;
}
