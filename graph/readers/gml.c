/* GML, as a stream. igraph's reader builds a tree of the whole file, at 700 bytes an edge. */
#include "graph/readers/character_references.h"
#include "graph/readers/formats.h"
#include "graph/readers/lines.h"

#include <math.h>
#include <string.h>

typedef enum { END, WORD, TEXT, OPEN, CLOSE } Token;

typedef struct {
    SgLines *lines;
    SgDraft *draft;
    const char *rest; /* Of the current line. */
    GString *key;
    GString *value;
    GHashTable *undeclared; /* The line of the first edge to each node that has not come yet. */
} Reader;

#define FAIL(reader, ...) sg_lines_fail((reader)->lines, (reader)->lines->number, __VA_ARGS__)

static bool next_line(Reader *reader) {
    bool has_line = sg_lines_next(reader->lines);
    reader->rest = has_line ? reader->lines->text->str : "";
    return has_line;
}

/* A text may run over several lines. */
static Token read_text(Reader *reader, GString *text) {
    size_t first_line = reader->lines->number;
    const char *end;
    for (reader->rest++; !(end = strchr(reader->rest, '"'));) {
        g_string_append_c(g_string_append(text, reader->rest), '\n');
        if (!next_line(reader)) {
            sg_lines_fail(reader->lines, first_line, "a quote opens here and never closes");
            return END;
        }
    }
    g_string_append_len(text, reader->rest, end - reader->rest);
    reader->rest = end + 1;
    return TEXT;
}

static Token read_token(Reader *reader, GString *text) {
    g_string_truncate(text, 0);
    while (!*reader->rest || *reader->rest == '#' || g_ascii_isspace(*reader->rest)) {
        if (g_ascii_isspace(*reader->rest))
            reader->rest++;
        else if (!next_line(reader))
            return END;
    }
    if (*reader->rest == '"')
        return read_text(reader, text);
    if (*reader->rest == '[' || *reader->rest == ']')
        return *reader->rest++ == '[' ? OPEN : CLOSE;
    size_t length = strcspn(reader->rest, " \t[]\"");
    g_string_append_len(text, reader->rest, (gssize)length);
    reader->rest += length;
    return WORD;
}

/* Reads the next key of a list, and its value: a WORD, a TEXT, or the OPEN of another list. END
 * after a failure, and at the token `last`. */
static Token read_pair(Reader *reader, Token last) {
    Token key = reader->lines->error ? last : read_token(reader, reader->key);
    if (key == last)
        return END;
    Token value = key == WORD ? read_token(reader, reader->value) : key;
    if (value == END)
        FAIL(reader, "the file ends before its last ']'; it may be cut short");
    else if (key != WORD || !(g_ascii_isalpha(*reader->key->str) || *reader->key->str == '_'))
        FAIL(reader, "a name, such as 'node' or 'label', is missing here");
    else if (value == CLOSE)
        FAIL(reader, "'%.40s' has no value", reader->key->str);
    return reader->lines->error ? END : value;
}

static bool has_key(const Reader *reader, const char *name) {
    return strcmp(reader->key->str, name) == 0;
}

static void skip_list(Reader *reader) {
    for (size_t depth = 1; depth > 0 && !reader->lines->error;) {
        Token value = read_pair(reader, CLOSE);
        depth = depth + (value == OPEN) - (value == END);
    }
}

/* Goes to the list's next pair whose value is no list. False at its end. */
static bool read_attribute(Reader *reader) {
    Token value;
    while ((value = read_pair(reader, CLOSE)) == OPEN)
        skip_list(reader);
    return value != END;
}

static char *decoded(const char *text) {
    static const char *const entities[][2] = {
        {"&quot;", "&#34;"}, {"&apos;", "&#39;"}, {"&lt;", "&#60;"},
        {"&gt;", "&#62;"},   {"&amp;", "&#38;"},
    };
    g_autoptr(GString) numbered = g_string_new(text);
    for (size_t i = 0; strchr(text, '&') && i < G_N_ELEMENTS(entities); i++)
        g_string_replace(numbered, entities[i][0], entities[i][1], 0);
    GString *plain = g_string_new(NULL);
    sg_decode_references(plain, numbered->str);
    return g_string_free(plain, FALSE);
}

static uint32_t declare_node(Reader *reader, const char *id) {
    uint32_t count = reader->draft->nodes->len;
    g_autofree char *number = id ? NULL : g_strdup_printf("node %u", count + 1);
    uint32_t node = sg_draft_node(reader->draft, id ? id : number);
    if (node != count && !g_hash_table_remove(reader->undeclared, GUINT_TO_POINTER(node)))
        FAIL(reader, "two nodes have the id '%.40s'", id ? id : number);
    return node;
}

static void read_node(Reader *reader) {
    static const char *const keys[] = {"id",        "label",   "name",        "url",    "title",
                                       "depth",     "status",  "kind",        "reason", "redirect",
                                       "canonical", "noindex", "content_type"};
    char *values[G_N_ELEMENTS(keys)] = {NULL};
    while (read_attribute(reader))
        for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
            if (!values[i] && reader->value->len > 0 && has_key(reader, keys[i]))
                values[i] = decoded(reader->value->str);
    uint32_t node = declare_node(reader, values[0]);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (values[i])
            sg_draft_describe(reader->draft, node, sg_attribute_of(keys[i]), values[i]);
        g_free(values[i]);
    }
}

static uint32_t read_endpoint(Reader *reader) {
    uint32_t count = reader->draft->nodes->len;
    uint32_t node = sg_draft_node(reader->draft, reader->value->str);
    if (node == count)
        g_hash_table_insert(reader->undeclared, GUINT_TO_POINTER(node),
                            GSIZE_TO_POINTER(reader->lines->number));
    return node;
}

static void read_edge(Reader *reader, GArray *edges) {
    SgDraftEdge edge = {.source = SG_NONE, .target = SG_NONE};
    double weight = NAN;
    for (double number; read_attribute(reader);) {
        if (has_key(reader, "source"))
            edge.source = read_endpoint(reader);
        else if (has_key(reader, "target"))
            edge.target = read_endpoint(reader);
        else if ((has_key(reader, "weight") || (has_key(reader, "value") && isnan(weight))) &&
                 sg_parse_number(reader->value->str, &number))
            weight = number;
    }
    if (edge.source == SG_NONE || edge.target == SG_NONE)
        FAIL(reader, "this edge has no %s", edge.source == SG_NONE ? "source" : "target");
    edge.weight = sg_draft_weight(reader->draft, isnan(weight) ? 1 : weight);
    g_array_append_val(edges, edge);
}

static void check_nodes(Reader *reader) {
    for (uint32_t node = 0; node < reader->draft->nodes->len && !reader->lines->error; node++) {
        void *line = g_hash_table_lookup(reader->undeclared, GUINT_TO_POINTER(node));
        if (line)
            sg_lines_fail(reader->lines, GPOINTER_TO_SIZE(line), "no node has the id '%.40s'",
                          sg_draft_at(reader->draft, node)->id);
    }
}

/* The edges are buffered, as `directed` may follow them. */
static void read_graph(Reader *reader) {
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(SgDraftEdge));
    bool is_directed = false;
    for (Token value; (value = read_pair(reader, CLOSE)) != END;) {
        if (value == OPEN && has_key(reader, "node"))
            read_node(reader);
        else if (value == OPEN && has_key(reader, "edge"))
            read_edge(reader, edges);
        else if (value == OPEN)
            skip_list(reader);
        else if (has_key(reader, "directed"))
            is_directed = strcmp(reader->value->str, "0") != 0;
    }
    check_nodes(reader);
    for (unsigned i = 0; i < edges->len && !reader->lines->error; i++)
        sg_draft_add_edge(reader->draft, &g_array_index(edges, SgDraftEdge, i), is_directed);
}

bool sg_read_gml(SgInput *input, SgDraft *draft, GError **error) {
    g_auto(SgLines) lines = sg_lines_begin(input);
    g_autoptr(GString) key = g_string_new(NULL);
    g_autoptr(GString) value = g_string_new(NULL);
    g_autoptr(GHashTable) undeclared = g_hash_table_new(NULL, NULL);
    Reader reader = {&lines, draft, "", key, value, undeclared};
    bool has_graph = false;
    for (Token token; (token = read_pair(&reader, END)) != END;) {
        bool is_graph = token == OPEN && g_ascii_strcasecmp(key->str, "graph") == 0;
        if (is_graph && has_graph)
            FAIL(&reader, "a second graph begins here; save each in a file of its own");
        else if (is_graph)
            read_graph(&reader);
        else if (token == OPEN)
            skip_list(&reader);
        has_graph |= is_graph;
    }
    return sg_lines_end(&lines, error);
}
