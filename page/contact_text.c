#include "page/contact_text.h"

#include "page/squeeze.h"

enum { MAX_COLUMNS = 16, MAX_HEADING_LENGTH = 32, MAX_VALUE_LENGTH = 256, NO_MARK = -1 };

typedef struct {
    SgContactText *text;
    size_t line_start;
    int link; /* The marks that are still open. */
    int property;
    bool in_script;
    GString *script; /* The JSON-LD being read, or NULL. */

    struct {
        size_t start;
        size_t end;
    } headings[MAX_COLUMNS]; /* Of the current table, as ranges in the lines. */
    unsigned column;         /* From 1; 0 outside a cell. */
    bool cell_is_empty;
} ContactReader;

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

static SgMark *mark_at(const ContactReader *state, int index) {
    return &g_array_index(state->text->marks, SgMark, index);
}

/* Returns the index of a mark that covers nothing yet. */
static int add_mark(ContactReader *state, SgMarkKind kind, const char *value) {
    SgContactText *text = state->text;
    g_autofree char *valid = g_utf8_make_valid(value, (gssize)strnlen(value, MAX_VALUE_LENGTH));
    uint32_t here = (uint32_t)text->lines->len;
    SgMark mark = {kind, here, here, g_string_chunk_insert(text->values, g_strstrip(valid))};
    g_array_append_val(text->marks, mark);
    return (int)text->marks->len - 1;
}

/* A mark without a value takes its text. */
static void close_mark(ContactReader *state, int *index) {
    if (*index == NO_MARK)
        return;
    SgContactText *text = state->text;
    SgMark *mark = mark_at(state, *index);
    mark->end = (uint32_t)text->lines->len;
    mark->start = MIN(mark->start, mark->end);
    if (!*mark->value && mark->end - mark->start <= MAX_VALUE_LENGTH)
        mark->value = g_string_chunk_insert(text->values, text->lines->str + mark->start);
    *index = NO_MARK;
}

static void end_line(ContactReader *state) {
    GString *lines = state->text->lines;
    if (lines->len == state->line_start)
        return;
    sg_squeeze_end(lines, state->line_start, SIZE_MAX);
    lines->str[lines->len - 1] = '\n';
    state->line_start = lines->len;
}

static void append(ContactReader *state, const char *text, size_t length) {
    sg_squeeze_append(state->text->lines, state->line_start, text, length);
}

static bool is_contact_heading(const char *heading) {
    static const char *const words[] = {"fax", "faks", "tel", "phone", "mobil",
                                        "zip", "post", "plz", "poczt"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (strcasestr(heading, words[i]))
            return true;
    return false;
}

static void repeat_heading(ContactReader *state, const char *text, size_t length) {
    while (length > 0 && g_ascii_isspace(*text))
        text++, length--;
    if (length == 0)
        return;
    state->cell_is_empty = false;
    size_t start = state->headings[state->column - 1].start;
    size_t end = state->headings[state->column - 1].end;
    if (end <= start || end - start > MAX_HEADING_LENGTH || !strchr("+(0123456789", *text))
        return;
    char heading[MAX_HEADING_LENGTH + 1] = {0};
    memcpy(heading, state->text->lines->str + start, end - start);
    if (!is_contact_heading(heading))
        return;
    append(state, heading, end - start);
    end_line(state);
}

static void on_text(void *data, const char *text, size_t length) {
    ContactReader *state = data;
    if (state->script)
        g_string_append_len(state->script, text, (gssize)length);
    if (state->in_script)
        return;
    if (state->cell_is_empty)
        repeat_heading(state, text, length);
    append(state, text, length);
}

static void on_gap(void *data, bool is_block) {
    (void)is_block;
    ContactReader *state = data;
    if (state->property != NO_MARK &&
        mark_at(state, state->property)->start < state->text->lines->len)
        close_mark(state, &state->property);
    end_line(state);
}

/* Hexadecimal bytes, of which the first is XORed into the rest. */
static void read_cloudflare_address(ContactReader *state, const char *hex) {
    char bytes[MAX_VALUE_LENGTH] = {0};
    for (size_t i = 0; i + 1 < sizeof bytes && g_ascii_isxdigit(hex[0]) && g_ascii_isxdigit(hex[1]);
         i++, hex += 2)
        bytes[i] =
            (char)((g_ascii_xdigit_value(hex[0]) << 4 | g_ascii_xdigit_value(hex[1])) ^ bytes[0]);
    add_mark(state, SG_MARK_EMAIL, bytes + 1);
}

static void read_link(ContactReader *state, const char *href) {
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
        read_cloudflare_address(state, hidden + strlen(cloudflare));
    for (size_t i = 0; i < G_N_ELEMENTS(schemes); i++) {
        size_t length = strlen(schemes[i].prefix);
        if (g_ascii_strncasecmp(href, schemes[i].prefix, length) != 0)
            continue;
        const char *target = href + length + strspn(href + length, "/");
        g_autofree char *value = g_uri_unescape_segment(target, strchrnul(target, '?'), NULL);
        if (value && *value)
            state->link = add_mark(state, schemes[i].kind, value);
    }
}

/* The parser does not tell where any element ends, so a property runs to the next one or to the
 * end of its line. */
static void read_property(ContactReader *state, const char *property, const char *content) {
    close_mark(state, &state->property);
    SgMarkKind kind = sg_mark_of_property(property);
    if (kind == SG_MARK_KIND_COUNT || kind == SG_MARK_ADDRESS)
        return;
    if (content)
        add_mark(state, kind, content);
    else
        state->property = add_mark(state, kind, "");
}

/* What the class of an icon has in it: that of a fax, and then those of a telephone. */
static const char *const icon_words[] = {"-fax", "-phone", "-telephone", "-mobile", NULL};

static void read_icon(ContactReader *state, const char *classes) {
    if (!strstr(classes, "icon") && !strstr(classes, "fa-") && !strstr(classes, "bi-"))
        return;
    const char *const *word = icon_words;
    while (*word && !strstr(classes, *word))
        word++;
    const char *sign = word == icon_words ? " ℻ " : " ℡ ";
    if (*word)
        append(state, sign, strlen(sign));
}

static void track_table_cell(ContactReader *state, SgTag tag) {
    if (tag == SG_TAG_TABLE)
        memset(state->headings, 0, sizeof state->headings);
    if (tag == SG_TAG_TABLE || tag == SG_TAG_TR) {
        state->column = 0;
        state->cell_is_empty = false;
    } else if ((tag == SG_TAG_TD || tag == SG_TAG_TH) && state->column < MAX_COLUMNS) {
        state->column++;
        state->cell_is_empty = tag == SG_TAG_TD;
        if (tag == SG_TAG_TH)
            state->headings[state->column - 1].start = state->text->lines->len;
    }
}

static void start_script(ContactReader *state, const char *type) {
    state->in_script = true;
    if (type && strcasestr(type, "ld+json") && !state->script)
        state->script = g_string_new(NULL);
}

static void on_start(void *data, SgTag tag, const char *const *attributes) {
    ContactReader *state = data;
    const char *value;
    if (tag == SG_TAG_HTML && (value = sg_html_attribute(attributes, "lang")))
        g_string_assign(state->text->language, value);
    if (tag == SG_TAG_SCRIPT)
        start_script(state, sg_html_attribute(attributes, "type"));
    track_table_cell(state, tag);
    if (tag == SG_TAG_A) {
        close_mark(state, &state->link);
        if ((value = sg_html_attribute(attributes, "href")))
            read_link(state, value);
    }
    if ((value = sg_html_attribute(attributes, "data-cfemail")))
        read_cloudflare_address(state, value);
    if ((value = sg_html_attribute(attributes, "itemprop")))
        read_property(state, value, sg_html_attribute(attributes, "content"));
    if ((value = sg_html_attribute(attributes, "class")))
        read_icon(state, value);
}

static void end_script(ContactReader *state) {
    if (state->script)
        g_ptr_array_add(state->text->json_ld,
                        g_string_free(g_steal_pointer(&state->script), FALSE));
    state->in_script = false;
}

static void on_end(void *data, SgTag tag) {
    ContactReader *state = data;
    if (tag == SG_TAG_A)
        close_mark(state, &state->link);
    else if (tag == SG_TAG_SCRIPT)
        end_script(state);
    else if (tag == SG_TAG_TH && state->column > 0)
        state->headings[state->column - 1].end = state->text->lines->len;
}

void sg_contact_text_read(SgContactText *text, SgHtmlParser *parser, const SgHtmlSource *source) {
    /* Most elements have a class, so it is asked for only where it may name an icon. */
    const char *class = sg_html_may_contain(source, icon_words, 0) ? "class" : NULL;
    const char *const attributes[] = {"lang", "href",         "itemprop", "content",
                                      "type", "data-cfemail", class,      NULL};
    const char *const markers[] = {"itemprop", "data-cfemail", class, NULL};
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
    ContactReader state = {.text = text, .link = NO_MARK, .property = NO_MARK};
    sg_html_parse(parser, source, &reader, &state);
    end_script(&state);
    close_mark(&state, &state.link);
    close_mark(&state, &state.property);
    end_line(&state);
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
