#include "page/contact_text.h"

#include "page/squeeze.h"

enum { MOST_COLUMNS = 16, LONGEST_HEADING = 32, LONGEST_VALUE = 256, NO_MARK = -1 };

typedef struct {
    SgContactText *text;
    size_t line_start;
    int link; /* The marks that are still open. */
    int property;
    bool in_script;
    GString *script; /* The JSON-LD at hand, or NULL. */

    struct {
        size_t start;
        size_t end;
    } headings[MOST_COLUMNS]; /* Of the table at hand, in the lines. */
    unsigned column;          /* From 1; 0 outside a cell. */
    bool cell_is_empty;
} Reading;

const char *const sg_mark_properties[SG_MARK_KIND_COUNT] = {
    [SG_MARK_EMAIL] = "email",          [SG_MARK_PHONE] = "telephone",
    [SG_MARK_FAX] = "faxNumber",        [SG_MARK_ADDRESS] = "address",
    [SG_MARK_STREET] = "streetAddress", [SG_MARK_TOWN] = "addressLocality",
    [SG_MARK_REGION] = "addressRegion", [SG_MARK_POSTCODE] = "postalCode",
};

SgMarkKind sg_mark_of_property(const char *property) {
    SgMarkKind kind = 0;
    while (kind < SG_MARK_KIND_COUNT && g_strcmp0(property, sg_mark_properties[kind]) != 0)
        kind++;
    return kind;
}

static SgMark *mark_at(const Reading *reading, int index) {
    return &g_array_index(reading->text->marks, SgMark, index);
}

/* Returns the index of a mark that covers nothing yet. */
static int add_mark(Reading *reading, SgMarkKind kind, const char *value) {
    SgContactText *text = reading->text;
    g_autofree char *valid = g_utf8_make_valid(value, (gssize)strnlen(value, LONGEST_VALUE));
    uint32_t here = (uint32_t)text->lines->len;
    SgMark mark = {kind, here, here, g_string_chunk_insert(text->values, g_strstrip(valid))};
    g_array_append_val(text->marks, mark);
    return (int)text->marks->len - 1;
}

/* A mark without a value takes its text. */
static void close_mark(Reading *reading, int *index) {
    if (*index == NO_MARK)
        return;
    SgContactText *text = reading->text;
    SgMark *mark = mark_at(reading, *index);
    mark->end = (uint32_t)text->lines->len;
    mark->start = MIN(mark->start, mark->end);
    if (!*mark->value && mark->end - mark->start <= LONGEST_VALUE)
        mark->value = g_string_chunk_insert(text->values, text->lines->str + mark->start);
    *index = NO_MARK;
}

static void end_line(Reading *reading) {
    GString *lines = reading->text->lines;
    if (lines->len == reading->line_start)
        return;
    sg_squeeze_end(lines, reading->line_start, SIZE_MAX);
    lines->str[lines->len - 1] = '\n';
    reading->line_start = lines->len;
}

static void append(Reading *reading, const char *text, size_t length) {
    sg_squeeze_append(reading->text->lines, reading->line_start, text, length);
}

static bool is_contact_heading(const char *heading) {
    static const char *const words[] = {"fax", "faks", "tel", "phone", "mobil",
                                        "zip", "post", "plz", "poczt"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (strcasestr(heading, words[i]))
            return true;
    return false;
}

static void repeat_heading(Reading *reading, const char *text, size_t length) {
    while (length > 0 && g_ascii_isspace(*text))
        text++, length--;
    if (length == 0)
        return;
    reading->cell_is_empty = false;
    size_t start = reading->headings[reading->column - 1].start;
    size_t end = reading->headings[reading->column - 1].end;
    if (end <= start || end - start > LONGEST_HEADING || !strchr("+(0123456789", *text))
        return;
    char heading[LONGEST_HEADING + 1] = {0};
    memcpy(heading, reading->text->lines->str + start, end - start);
    if (!is_contact_heading(heading))
        return;
    append(reading, heading, end - start);
    end_line(reading);
}

static void on_text(void *data, const char *text, size_t length) {
    Reading *reading = data;
    if (reading->script)
        g_string_append_len(reading->script, text, (gssize)length);
    if (reading->in_script)
        return;
    if (reading->cell_is_empty)
        repeat_heading(reading, text, length);
    append(reading, text, length);
}

static void on_gap(void *data, bool is_block) {
    (void)is_block;
    Reading *reading = data;
    if (reading->property != NO_MARK &&
        mark_at(reading, reading->property)->start < reading->text->lines->len)
        close_mark(reading, &reading->property);
    end_line(reading);
}

/* Hexadecimal bytes, of which the first is XORed into the rest. */
static void read_cloudflare_address(Reading *reading, const char *hex) {
    char bytes[LONGEST_VALUE] = {0};
    for (size_t i = 0; i + 1 < sizeof bytes && g_ascii_isxdigit(hex[0]) && g_ascii_isxdigit(hex[1]);
         i++, hex += 2)
        bytes[i] =
            (char)((g_ascii_xdigit_value(hex[0]) << 4 | g_ascii_xdigit_value(hex[1])) ^ bytes[0]);
    add_mark(reading, SG_MARK_EMAIL, bytes + 1);
}

static void read_link(Reading *reading, const char *href) {
    static const char cloudflare[] = "/cdn-cgi/l/email-protection#";
    static const struct {
        const char *prefix;
        SgMarkKind kind;
    } schemes[] = {{"mailto:", SG_MARK_EMAIL},
                   {"tel:", SG_MARK_DIALLED},
                   {"callto:", SG_MARK_DIALLED},
                   {"fax:", SG_MARK_FAX}};
    href += strspn(href, " \t\r\n");
    const char *hidden = strstr(href, cloudflare);
    if (hidden)
        read_cloudflare_address(reading, hidden + strlen(cloudflare));
    for (size_t i = 0; i < G_N_ELEMENTS(schemes); i++) {
        size_t length = strlen(schemes[i].prefix);
        if (g_ascii_strncasecmp(href, schemes[i].prefix, length) != 0)
            continue;
        const char *target = href + length + strspn(href + length, "/");
        g_autofree char *value = g_uri_unescape_segment(target, strchrnul(target, '?'), NULL);
        if (value && *value)
            reading->link = add_mark(reading, schemes[i].kind, value);
    }
}

/* The parser does not tell where any element ends, so a property runs to the next one or to the
 * end of its line. */
static void read_property(Reading *reading, const char *property, const char *content) {
    close_mark(reading, &reading->property);
    SgMarkKind kind = sg_mark_of_property(property);
    if (kind == SG_MARK_KIND_COUNT || kind == SG_MARK_ADDRESS)
        return;
    if (content)
        add_mark(reading, kind, content);
    else
        reading->property = add_mark(reading, kind, "");
}

static void read_icon(Reading *reading, const char *classes) {
    if (!strstr(classes, "icon") && !strstr(classes, "fa-") && !strstr(classes, "bi-"))
        return;
    if (strstr(classes, "-fax"))
        append(reading, " ℻ ", strlen(" ℻ "));
    else if (strstr(classes, "-phone") || strstr(classes, "-telephone") ||
             strstr(classes, "-mobile"))
        append(reading, " ℡ ", strlen(" ℡ "));
}

static void follow_table(Reading *reading, SgTag tag) {
    if (tag == SG_TAG_TABLE)
        memset(reading->headings, 0, sizeof reading->headings);
    if (tag == SG_TAG_TABLE || tag == SG_TAG_TR) {
        reading->column = 0;
        reading->cell_is_empty = false;
    } else if ((tag == SG_TAG_TD || tag == SG_TAG_TH) && reading->column < MOST_COLUMNS) {
        reading->column++;
        reading->cell_is_empty = tag == SG_TAG_TD;
        if (tag == SG_TAG_TH)
            reading->headings[reading->column - 1].start = reading->text->lines->len;
    }
}

static void start_script(Reading *reading, const char *type) {
    reading->in_script = true;
    if (type && strcasestr(type, "ld+json") && !reading->script)
        reading->script = g_string_new(NULL);
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    Reading *reading = data;
    const char *value;
    if (tag == SG_TAG_HTML && (value = sg_html_attribute(attributes, "lang")))
        g_string_assign(reading->text->language, value);
    if (tag == SG_TAG_SCRIPT)
        start_script(reading, sg_html_attribute(attributes, "type"));
    follow_table(reading, tag);
    if (tag == SG_TAG_A) {
        close_mark(reading, &reading->link);
        if ((value = sg_html_attribute(attributes, "href")))
            read_link(reading, value);
    }
    if ((value = sg_html_attribute(attributes, "data-cfemail")))
        read_cloudflare_address(reading, value);
    if ((value = sg_html_attribute(attributes, "itemprop")))
        read_property(reading, value, sg_html_attribute(attributes, "content"));
    if ((value = sg_html_attribute(attributes, "class")))
        read_icon(reading, value);
}

static void end_script(Reading *reading) {
    if (reading->script)
        g_ptr_array_add(reading->text->json_ld,
                        g_string_free(g_steal_pointer(&reading->script), FALSE));
    reading->in_script = false;
}

static void on_end(void *data, SgTag tag) {
    Reading *reading = data;
    if (tag == SG_TAG_A)
        close_mark(reading, &reading->link);
    else if (tag == SG_TAG_SCRIPT)
        end_script(reading);
    else if (tag == SG_TAG_TH && reading->column > 0)
        reading->headings[reading->column - 1].end = reading->text->lines->len;
}

void sg_contact_text_read(SgContactText *text, SgHtmlParser *parser, const SgHtmlSource *source) {
    static const char *const attributes[] = {"lang", "href",         "itemprop", "content",
                                             "type", "data-cfemail", "class",    NULL};
    static const char *const markers[] = {"itemprop", "data-cfemail", "class", NULL};
    const SgHtmlReader reader = {
        .tags = {[SG_TAG_HTML] = true,
                 [SG_TAG_A] = true,
                 [SG_TAG_SCRIPT] = true,
                 [SG_TAG_TABLE] = true,
                 [SG_TAG_TR] = true,
                 [SG_TAG_TH] = true,
                 [SG_TAG_TD] = true},
        .attributes = attributes,
        .markers = markers,
        .all_text = true,
        .start = on_start,
        .end = on_end,
        .text = on_text,
        .gap = on_gap,
    };
    g_string_truncate(text->lines, 0);
    g_string_truncate(text->language, 0);
    g_array_set_size(text->marks, 0);
    g_ptr_array_set_size(text->json_ld, 0);
    g_string_chunk_clear(text->values);
    Reading reading = {.text = text, .link = NO_MARK, .property = NO_MARK};
    sg_html_parse(parser, source, &reader, &reading);
    end_script(&reading);
    close_mark(&reading, &reading.link);
    close_mark(&reading, &reading.property);
    end_line(&reading);
}

SgContactText *sg_contact_text_new(void) {
    SgContactText *text = g_new(SgContactText, 1);
    *text = (SgContactText){
        .lines = g_string_new(NULL),
        .marks = g_array_new(FALSE, FALSE, sizeof(SgMark)),
        .json_ld = g_ptr_array_new_with_free_func(g_free),
        .language = g_string_new(NULL),
        .values = g_string_chunk_new(1024),
    };
    return text;
}

void sg_contact_text_free(SgContactText *text) {
    if (!text)
        return;
    g_string_free(text->lines, TRUE);
    g_array_unref(text->marks);
    g_ptr_array_unref(text->json_ld);
    g_string_free(text->language, TRUE);
    g_string_chunk_free(text->values);
    g_free(text);
}
