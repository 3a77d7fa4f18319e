/* Pajek's .net files. igraph 0.10's reader gives all edges the direction of the last section, even
 * an empty one, and refuses a file in which only some edges have a weight. */
#include "graph/readers/character_references.h"
#include "graph/readers/formats.h"
#include "graph/readers/lines.h"

#include <string.h>

typedef struct Reader Reader;

/* Reads a line of its section, from the first word on. */
typedef void LineReader(Reader *reader);

struct Reader {
    SgLines *lines;
    SgDraft *draft;
    char *rest;          /* Of the current line. */
    uint32_t first_node; /* Vertex 1; the others follow it. */
    uint32_t node_count;
    LineReader *read_line;
    bool is_directed;
    uint32_t matrix_row;
};

static char *end_of_word(char *word) {
    while (*word && *word != ' ' && *word != '\t')
        word++;
    return word;
}

/* The next word or quoted text of the line, or NULL. */
static char *next_word(Reader *reader) {
    char *word = sg_after_blanks(reader->rest);
    if (!*word)
        return NULL;
    char *end = *word == '"' ? strchrnul(++word, '"') : end_of_word(word);
    reader->rest = end + (*end != '\0');
    *end = '\0';
    return word;
}

#define FAIL(reader, ...) sg_lines_fail((reader)->lines, (reader)->lines->number, __VA_ARGS__)

static bool find_vertex(Reader *reader, const char *word, uint32_t *node) {
    double number = 0;
    if (!word || !sg_parse_number(word, &number) || number < 1 || number > reader->node_count)
        return FAIL(reader, "'%.40s' is none of the %u vertices", word ? word : "",
                    reader->node_count);
    *node = reader->first_node + (uint32_t)number - 1;
    return true;
}

static void add_edge(Reader *reader, uint32_t source, uint32_t target, double weight) {
    SgDraftEdge edge = {source, target, .weight = sg_draft_weight(reader->draft, weight)};
    sg_draft_add_edge(reader->draft, &edge, reader->is_directed);
}

static void read_vertex(Reader *reader) {
    uint32_t node = 0;
    const char *word = find_vertex(reader, next_word(reader), &node) ? next_word(reader) : NULL;
    if (!word)
        return;
    g_autoptr(GString) label = g_string_new(NULL);
    sg_decode_references(label, word);
    sg_draft_describe(reader->draft, node, SG_ATTRIBUTE_LABEL, label->str);
}

static void read_edge(Reader *reader) {
    uint32_t source = 0;
    uint32_t target = 0;
    if (!find_vertex(reader, next_word(reader), &source) ||
        !find_vertex(reader, next_word(reader), &target))
        return;
    double weight;
    const char *word = next_word(reader);
    add_edge(reader, source, target, word && sg_parse_number(word, &weight) ? weight : 1);
}

static void read_list(Reader *reader) {
    uint32_t source = 0;
    uint32_t target = 0;
    if (!find_vertex(reader, next_word(reader), &source))
        return;
    for (const char *word; (word = next_word(reader)) && find_vertex(reader, word, &target);)
        add_edge(reader, source, target, 1);
}

static void read_matrix_row(Reader *reader) {
    uint32_t row = reader->matrix_row++;
    uint32_t column = 0;
    double weight;
    for (const char *word; MAX(row, column) < reader->node_count && (word = next_word(reader)) &&
                           sg_parse_number(word, &weight);
         column++)
        if (weight != 0)
            add_edge(reader, reader->first_node + row, reader->first_node + column, weight);
    if (column != reader->node_count || next_word(reader))
        FAIL(reader, "the matrix must have %u rows of as many numbers", reader->node_count);
}

static void declare_vertices(Reader *reader) {
    uint64_t count = g_ascii_strtoull(reader->rest, NULL, 10);
    if (count > SG_MAX_DECLARED_NODES)
        FAIL(reader, "the limit is %d vertices", SG_MAX_DECLARED_NODES);
    else if (reader->node_count > 0)
        FAIL(reader, "a second network begins here; save each in a file of its own");
    while (!reader->lines->error && reader->node_count < count)
        sg_draft_numbered_node(reader->draft, ++reader->node_count);
}

/* False at a section that is no part of a network, such as the partitions of a project file. */
static bool begin_section(Reader *reader) {
    static const struct {
        const char *name;
        LineReader *read_line;
        bool is_directed;
    } sections[] = {
        {"*network", read_vertex, false},   {"*vertices", read_vertex, false},
        {"*arcs", read_edge, true},         {"*edges", read_edge, false},
        {"*arcslist", read_list, true},     {"*edgeslist", read_list, false},
        {"*matrix", read_matrix_row, true},
    };
    const char *name = next_word(reader);
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        if (g_ascii_strcasecmp(name, sections[i].name) != 0)
            continue;
        reader->read_line = sections[i].read_line;
        reader->is_directed = sections[i].is_directed;
        reader->matrix_row = 0;
        if (strcmp(sections[i].name, "*vertices") == 0)
            declare_vertices(reader);
        return true;
    }
    sg_import_notice(reader->draft->options, "%s:%zu: left out %s and all that follows",
                     reader->lines->input->name, reader->lines->number, name);
    return false;
}

bool sg_read_pajek(SgInput *input, SgDraft *draft, GError **error) {
    g_auto(SgLines) lines = sg_lines_begin(input);
    Reader reader = {&lines, draft, .first_node = draft->nodes->len, .read_line = read_vertex};
    while (sg_lines_next(&lines)) {
        reader.rest = sg_after_blanks(lines.text->str);
        if (*reader.rest != '*' && *reader.rest != '%' && *reader.rest)
            reader.read_line(&reader);
        else if (*reader.rest == '*' && !begin_section(&reader))
            break;
    }
    return sg_lines_end(&lines, error);
}
