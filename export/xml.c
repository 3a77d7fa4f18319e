#include "export/xml.h"

#include "export/text.h"
#include "graph/incomplete_note.h"
#include "graph/settings.h"

/* Gephi keeps the first eight for columns of its own; other readers put the rest beside the
 * attributes. */
static const char *const reserved_ids[] = {
    "id",           "label", "timeset", "weight", "degree", "indegree", "outdegree",
    "eccentricity", "pid",   "viz",     "x",      "y",      "z",        "size",
    "color",        "r",     "g",       "b",      NULL,
};

/* The XML escape for the character at `text`, or NULL if it needs none. XML has no way to write
 * most control characters, U+FFFE or U+FFFF. */
static const char *xml_replacement(const char *text) {
    switch (*text) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '\t':
        return "&#9;";
    case '\n':
        return "&#10;";
    case '\r':
        return "&#13;";
    default:
        if (g_ascii_isprint(*text))
            return NULL;
        gunichar character = g_utf8_get_char(text);
        if (character == 0xFFFE || character == 0xFFFF)
            return "\uFFFD";
        return g_unichar_iscntrl(character) ? " " : NULL;
    }
}

void sg_xml_append_text(GString *out, const char *text) {
    const char *unwritten = text;
    for (; *text; text = *text & 0x80 ? g_utf8_next_char(text) : text + 1) {
        const char *replacement = xml_replacement(text);
        if (!replacement)
            continue;
        g_string_append_len(out, unwritten, text - unwritten);
        g_string_append(out, replacement);
        unwritten = g_utf8_next_char(text);
    }
    g_string_append(out, unwritten);
}

void sg_xml_append_cell(GString *out, const SgColumn *column, size_t row) {
    if (column->type == SG_TEXT)
        sg_xml_append_text(out, column->cells[row].text);
    else
        sg_append_scalar(out, column->type, column->cells[row]);
}

void sg_xml_append_float(GString *out, const char *before, const SgColumn *column, size_t row) {
    g_string_append(out, before);
    sg_append_real(out, "%.9g", sg_column_number(column, row));
}

void sg_xml_append_description(GString *out, const SgSiteInfo *site) {
    sg_xml_append_text(g_string_append(out, "The page graph of "),
                       site->name ? site->name : "a site");
    g_autofree char *filter = sg_describe_crawl_filter(site);
    if (filter)
        sg_xml_append_text(g_string_append(out, ". The crawl covered only the URLs kept by "),
                           filter);
    if (site->incomplete)
        sg_xml_append_text(g_string_append(out, SG_INCOMPLETE_NOTE), site->incomplete);
}

/* Gephi lower-cases ids, and other readers go by titles. So a column gets a new title, escaped,
 * whose lower case is an id that is neither reserved nor `taken`. */
static char *unique_title(const char *name, GHashTable *taken) {
    g_autoptr(GString) title = g_string_new(NULL);
    sg_xml_append_text(title, name);
    g_autofree char *plain_id = g_utf8_strdown(title->str, -1);
    if (g_strv_contains(reserved_ids, plain_id))
        g_string_prepend(title, "page_");
    size_t length = title->len;
    for (unsigned copy = 2; !g_hash_table_add(taken, g_utf8_strdown(title->str, -1)); copy++)
        g_string_append_printf(g_string_truncate(title, length), "_%u", copy);
    return g_strdup(title->str);
}

static const SgColumn *find_numeric_column(const SgTable *nodes, const char *name) {
    const SgColumn *column = sg_table_find(nodes, name);
    return column && column->type != SG_TEXT ? column : NULL;
}

static bool is_long(const SgColumn *column, size_t row_count) {
    for (size_t row = 0; column->type == SG_INTEGER && row < row_count; row++)
        if (fabs(sg_column_number(column, row)) > INT32_MAX)
            return true;
    return false;
}

SgNodeColumns sg_node_columns(const SgTable *nodes) {
    SgNodeColumns parts = {
        .url = sg_table_find(nodes, "url"),
        .title = sg_table_find(nodes, "title"),
        .x = find_numeric_column(nodes, "x"),
        .y = find_numeric_column(nodes, "y"),
        .size = find_numeric_column(nodes, "size"),
        .color = find_numeric_column(nodes, "color"),
        .attributes = g_array_new(FALSE, FALSE, sizeof(SgXmlAttribute)),
    };
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < nodes->columns->len; i++) {
        const SgColumn *column = sg_table_at(nodes, i);
        if (column == parts.x || column == parts.y || column == parts.size || column == parts.color)
            continue;
        char *title = unique_title(column->name, taken);
        SgXmlAttribute attribute = {column, title, g_utf8_strdown(title, -1),
                                    is_long(column, nodes->row_count)};
        g_array_append_val(parts.attributes, attribute);
    }
    return parts;
}

void sg_node_columns_clear(SgNodeColumns *columns) {
    for (unsigned i = 0; i < columns->attributes->len; i++) {
        g_free(g_array_index(columns->attributes, SgXmlAttribute, i).title);
        g_free(g_array_index(columns->attributes, SgXmlAttribute, i).id);
    }
    g_array_unref(columns->attributes);
}

const SgColumn *sg_node_label(const SgNodeColumns *columns, size_t row) {
    if (sg_has_value(columns->title, row) && columns->title->type == SG_TEXT &&
        *columns->title->cells[row].text)
        return columns->title;
    return sg_has_value(columns->url, row) ? columns->url : NULL;
}
