/* The scanning follows the tokenizer of the HTML standard, section 13.2.5. */
#include "page/html/html_mend.h"

#include "page/byte_vector.h"
#include "page/html/html_references.h"

enum {
    DEEPEST_NESTING = 32, /* Of one element. libxml2 searches all open ones at each end tag. */
    DEEPEST_STACK = 64,   /* Of all that are written; deeper ones count as badly nested. */
    SPARE_BYTES = 4096,
};

typedef struct {
    const char *from;
    const char *to;
} Span;

typedef uint64_t AttributeSet; /* A bit for each of the reader's attributes. */

typedef struct {
    SgTag tag;
    bool self_closing;
    bool is_shadow_root;
    AttributeSet present;
    Span values[SG_MAX_READER_ATTRIBUTES];
} Token;

typedef enum { NO_GAP, WORD_GAP, BLOCK_GAP } Gap;

typedef struct {
    const char *end;
    const SgTagIndex *index;
    const SgHtmlReader *reader;
    GString *out; /* Longer than what is written, so that most spans need no call to grow it. */
    size_t written;
    bool is_xhtml;
    AttributeSet by_initial[32]; /* Those that may begin with each letter. */
    AttributeSet by_length[32];  /* And those of each length. */
    AttributeSet markers;
    unsigned open[SG_TAG_COUNT];
    SgTag stack[DEEPEST_STACK]; /* The elements that are written and open. */
    unsigned depth;
    bool is_badly_nested;
    Gap gap; /* Owed before the next text; many tags in a row make one. */
} Mender;

enum { SPACE = 1, SLASH = 2, CLOSE = 4, EQUALS = 8, NOT_PLAIN = 16 };

static const unsigned char classes[256] = {
    [' '] = SPACE,
    ['\t'] = SPACE,
    ['\n'] = SPACE,
    ['\f'] = SPACE,
    ['\r'] = SPACE | NOT_PLAIN,
    ['/'] = SLASH,
    ['>'] = CLOSE,
    ['='] = EQUALS,
    ['&'] = NOT_PLAIN,
    ['<'] = NOT_PLAIN,
    ['"'] = NOT_PLAIN,
    ['\0'] = NOT_PLAIN,
};

static bool is(char c, unsigned class) {
    return classes[(unsigned char)c] & class;
}

static const char *skip_while(const Mender *m, const char *at, unsigned class) {
    while (at < m->end && is(*at, class))
        at++;
    return at;
}

static const char *skip_until(const Mender *m, const char *at, unsigned class) {
    while (at < m->end && !is(*at, class))
        at++;
    return at;
}

static const char *find(const Mender *m, const char *at, char c) {
    const char *found = memchr(at, c, (size_t)(m->end - at));
    return found ? found : m->end;
}

static bool starts_with(const Mender *m, const char *at, const char *prefix) {
    size_t length = strlen(prefix);
    return (size_t)(m->end - at) >= length && g_ascii_strncasecmp(at, prefix, length) == 0;
}

static inline void put_span(Mender *m, const char *from, const char *to) {
    size_t length = (size_t)(to - from);
    if (G_UNLIKELY(m->written + length > m->out->len))
        g_string_set_size(m->out, m->written + length + SPARE_BYTES);
    memcpy(m->out->str + m->written, from, length);
    m->written += length;
}

static inline void put(Mender *m, const char *text) {
    put_span(m, text, text + strlen(text));
}

static void put_character(Mender *m, gunichar character) {
    char utf8[6];
    if (character == '&')
        put(m, "&amp;");
    else if (character == '<')
        put(m, "&lt;");
    else if (character == '"')
        put(m, "&quot;");
    else if (character == SG_MENDED_BLOCK_GAP)
        put(m, "\n");
    else if (character)
        put_span(m, utf8, utf8 + g_unichar_to_utf8(character, utf8));
}

typedef enum { IN_TEXT, IN_ATTRIBUTE, IN_RAW_TEXT } Context;

/* The first byte from `at` on that is NOT_PLAIN, or `end`. */
static const char *skip_plain(const Mender *m, const char *at, const char *end) {
    for (size_t step; at < end && at + sizeof(SgByteVector) <= m->end; at += step) {
        SgByteVector bytes = sg_byte_vector_load(at);
        step = sg_byte_vector_first((bytes == '&') | (bytes == '<') | (bytes == '"') |
                                    (bytes == '\r') | (bytes == 0));
        if (step < sizeof bytes)
            return MIN(at + step, end);
    }
    while (at < end && !is(*at, NOT_PLAIN))
        at++;
    return MIN(at, end);
}

static void put_content(Mender *m, Span span, Context context) {
    for (const char *at = span.from; (at = skip_plain(m, at, span.to)) < span.to;) {
        if (*at == '"' && context != IN_ATTRIBUTE) {
            at++;
            continue;
        }
        put_span(m, span.from, at);
        SgHtmlReference reference = {.characters = {(gunichar)*at}, .end = at + 1};
        if (*at == '&' && context != IN_RAW_TEXT)
            sg_html_read_reference(at, span.to, context == IN_ATTRIBUTE, &reference);
        else if (*at == '\0' && context != IN_TEXT)
            reference.characters[0] = 0xFFFD;
        put_character(m, reference.characters[0]);
        put_character(m, reference.characters[1]);
        span.from = at = reference.end;
    }
    put_span(m, span.from, span.to);
}

static bool keeps_text(const Mender *m) {
    return (m->reader->all_text || m->open[SG_TAG_A] || m->open[SG_TAG_H1]) &&
           !m->open[SG_TAG_TEMPLATE];
}

static bool in_foreign_content(const Mender *m) {
    return m->open[SG_TAG_SVG] || m->open[SG_TAG_MATH];
}

static void put_gap(Mender *m) {
    if (m->gap != NO_GAP)
        put(m, m->gap == BLOCK_GAP ? (char[]){SG_MENDED_BLOCK_GAP, '\0'} : "<br>");
    m->gap = NO_GAP;
}

static void put_text(Mender *m, Span text, Context context) {
    if (text.from == text.to || !keeps_text(m))
        return;
    if (m->gap != NO_GAP && (text.from = skip_while(m, text.from, SPACE)) >= text.to)
        return;
    put_gap(m);
    put_content(m, text, context);
}

static bool is_name(Span name, const char *lower_case) {
    for (; name.from < name.to; name.from++, lower_case++)
        if (!*lower_case ||
            (*name.from != *lower_case && g_ascii_tolower(*name.from) != *lower_case))
            return false;
    return !*lower_case;
}

static void note_attribute(const Mender *m, Token *token, Span name, Span value) {
    AttributeSet left = m->by_initial[name.from[0] & 31] & m->by_length[(name.to - name.from) & 31];
    for (left &= ~token->present; left; left &= left - 1) {
        int i = __builtin_ctzll(left);
        if (is_name(name, m->reader->attributes[i])) {
            token->present |= (AttributeSet)1 << i;
            token->values[i] = value;
        }
    }
}

static const char *read_value(const Mender *m, const char *at, Span *value) {
    if (at < m->end && (*at == '"' || *at == '\'')) {
        *value = (Span){at + 1, find(m, at + 1, *at)};
        return value->to + (value->to < m->end);
    }
    *value = (Span){at, skip_until(m, at, SPACE | CLOSE)};
    return value->to;
}

/* Reads from a tag's name to its end. NULL if the page ends first. */
static const char *read_tag(const Mender *m, const char *at, Token *token) {
    uint64_t words[2] = {0};
    for (unsigned bit = 0; at < m->end && !is(*at, SPACE | SLASH | CLOSE); at++, bit += 8)
        if (bit < 128) /* Setting bit 5 lowers a letter and leaves a digit alone. */
            words[bit / 64] |= (uint64_t)((unsigned char)*at | 0x20) << bit % 64;
    SgTagName name = {.words = {GUINT64_TO_LE(words[0]), GUINT64_TO_LE(words[1])}};
    token->tag = sg_tag_find(m->index, &name);
    token->is_shadow_root = false;
    token->present = 0;

    bool wanted = m->reader->tags[token->tag] || m->reader->markers;
    for (;;) {
        const char *before = at;
        at = skip_while(m, at, SPACE | SLASH);
        if (at == m->end)
            return NULL;
        if (*at == '>') {
            token->self_closing = at > before && at[-1] == '/';
            return at + 1;
        }
        Span attribute = {at, skip_until(m, at + 1, SPACE | SLASH | CLOSE | EQUALS)};
        Span value = {at, at};
        at = skip_while(m, attribute.to, SPACE);
        if (at < m->end && *at == '=')
            at = read_value(m, skip_while(m, at + 1, SPACE), &value);
        if (wanted)
            note_attribute(m, token, attribute, value);
        if (token->tag == SG_TAG_TEMPLATE && starts_with(m, attribute.from, "shadowrootmode"))
            token->is_shadow_root = true;
    }
}

static void put_start_tag(Mender *m, const char *name, const Token *token) {
    put(m, "<");
    put(m, name);
    for (AttributeSet left = token->present; left; left &= left - 1) {
        int i = __builtin_ctzll(left);
        put(m, " ");
        put(m, m->reader->attributes[i]);
        put(m, "=\"");
        put_content(m, token->values[i], IN_ATTRIBUTE);
        put(m, "\"");
    }
    put(m, ">");
}

static void put_end_tag(Mender *m, SgTag tag) {
    put(m, "</");
    put(m, sg_tags[tag].name.text);
    put(m, ">");
}

static bool is_reported(const Mender *m, SgTag tag) {
    return m->reader->tags[tag] && !m->open[SG_TAG_TEMPLATE] &&
           !(tag == SG_TAG_TITLE && in_foreign_content(m));
}

static void owe_gap(Mender *m, SgTag tag) {
    unsigned traits = sg_tags[tag].traits;
    if ((traits & (SG_TAG_IS_BLOCK | SG_TAG_IS_SPACE)) && keeps_text(m))
        m->gap = MAX(m->gap, traits & SG_TAG_IS_BLOCK ? BLOCK_GAP : WORD_GAP);
}

/* The old parser also ends a heading or a form where a form begins. */
static void push_element(Mender *m, SgTag tag) {
    m->is_badly_nested |=
        m->depth == DEEPEST_STACK ||
        (tag == SG_TAG_FORM && (m->open[SG_TAG_H1] || m->open[SG_TAG_H2] || m->open[tag]));
    if (!m->is_badly_nested && !(sg_tags[tag].traits & SG_TAG_IS_VOID))
        m->stack[m->depth++] = tag;
}

static void pop_element(Mender *m, SgTag tag) {
    m->is_badly_nested |= m->depth == 0 || m->stack[--m->depth] != tag;
}

static void close_element(Mender *m, SgTag tag) {
    owe_gap(m, tag);
    if (m->open[tag] == 0 || tag == SG_TAG_HTML)
        return;
    if (is_reported(m, tag) && m->open[tag] <= DEEPEST_NESTING) {
        put_end_tag(m, tag);
        pop_element(m, tag);
    }
    /* An end tag inside a template may be that of an element around it. */
    m->is_badly_nested |= m->reader->tags[tag] && m->open[SG_TAG_TEMPLATE];
    m->open[tag]--;
}

static bool is_tag_of(const Mender *m, const char *at, const char *name) {
    size_t length = strlen(name);
    return starts_with(m, at, name) && at + length < m->end &&
           is(at[length], SPACE | SLASH | CLOSE);
}

/* Where the end tag of a raw element begins. In a script, "<!--" and then "<script" make the next
 * "</script" text. */
static const char *find_raw_end(const Mender *m, const char *at, SgTag tag) {
    const char *name = sg_tags[tag].name.text;
    const char *comment_end = at;
    bool nested = false;
    for (; tag != SG_TAG_PLAINTEXT && (at = find(m, at, '<')) + 1 < m->end; at++) {
        bool in_comment = at < comment_end;
        nested &= in_comment;
        if (at[1] == '/' && is_tag_of(m, at + 2, name)) {
            if (!nested)
                return at;
            nested = false;
        } else if (in_comment) {
            nested |= is_tag_of(m, at + 1, name);
        } else if (tag == SG_TAG_SCRIPT && at[1] == '!' && starts_with(m, at, "<!--")) {
            comment_end = memmem(at + 2, (size_t)(m->end - at - 2), "-->", 3);
            comment_end = comment_end ? comment_end : m->end;
        }
    }
    return m->end;
}

/* The old parser reads a script or style as it stands up to "</", and stops for good at a NUL. */
static void put_script(Mender *m, Span script) {
    for (const char *at = script.from; at < script.to; at++) {
        if (*at == '\0' || *at == SG_MENDED_BLOCK_GAP || (*at == '/' && at[-1] == '<')) {
            put_span(m, script.from, at);
            put(m, *at == '/' ? "\\/" : " ");
            script.from = at + 1;
        }
    }
    put_span(m, script.from, script.to);
}

static const char *mend_raw_content(Mender *m, const char *at, SgTag tag) {
    Span content = {at, find_raw_end(m, at, tag)};
    if (tag == SG_TAG_TITLE || tag == SG_TAG_SCRIPT || tag == SG_TAG_STYLE) {
        if (is_reported(m, tag) && tag == SG_TAG_TITLE)
            put_content(m, content, IN_TEXT);
        else if (is_reported(m, tag) && (tag == SG_TAG_STYLE || !m->reader->skips_script_text))
            put_script(m, content);
    } else if (!(sg_tags[tag].traits & SG_TAG_IS_UNSEEN)) {
        put_text(m, content, tag == SG_TAG_TEXTAREA ? IN_TEXT : IN_RAW_TEXT);
    }
    return content.to;
}

/* The end tag of a row or a cell may be left out, but a table has only one of each open. */
static void close_previous_table_part(Mender *m, SgTag tag) {
    if (sg_is_table_part(tag) && m->open[tag] >= MAX(m->open[SG_TAG_TABLE], 1) &&
        !m->open[SG_TAG_TEMPLATE])
        close_element(m, tag);
}

static const char *open_element(Mender *m, const char *at, const Token *token) {
    SgTag tag = token->tag;
    unsigned traits = sg_tags[tag].traits;
    if (tag == SG_TAG_A && !m->open[SG_TAG_TEMPLATE])
        close_element(m, tag);
    close_previous_table_part(m, tag);
    /* These end a drawing that was left open. */
    while ((tag == SG_TAG_DIV || tag == SG_TAG_P) && in_foreign_content(m))
        close_element(m, m->open[SG_TAG_SVG] ? SG_TAG_SVG : SG_TAG_MATH);
    owe_gap(m, tag);

    bool reported = is_reported(m, tag);
    if (reported && tag == SG_TAG_HTML && m->open[tag] == 0) {
        put_start_tag(m, SG_MENDED_HTML_TAG, token);
    } else if (reported && tag != SG_TAG_HTML && m->open[tag] < DEEPEST_NESTING) {
        put_gap(m);
        put_start_tag(m, sg_tags[tag].name.text, token);
        push_element(m, tag);
        if (tag == SG_TAG_EMBED || tag == SG_TAG_SOURCE || tag == SG_TAG_TRACK)
            put_end_tag(m, tag); /* The old parser does not know that they are void. */
    } else if ((token->present & m->markers) && !m->open[SG_TAG_TEMPLATE]) {
        put_start_tag(m, "param", token); /* An empty element that no reader knows. */
    }

    bool is_inert = tag == SG_TAG_TEMPLATE && (!token->is_shadow_root || m->open[tag]);
    bool tracked = reported || (traits & SG_TAG_IS_FOREIGN) || is_inert;
    if (tracked && !(traits & SG_TAG_IS_VOID))
        m->open[tag]++;
    if (token->self_closing && (m->is_xhtml || in_foreign_content(m)))
        close_element(m, tag);
    else if (traits & SG_TAG_IS_RAW)
        return mend_raw_content(m, at, tag);
    return at;
}

static const char *skip_comment(const Mender *m, const char *comment) {
    const char *body = comment + strlen("<!--");
    for (const char *at = body; (at = find(m, at, '>')) < m->end; at++)
        if (memcmp(at - 2, "--", 2) == 0 || (at - 3 >= body && memcmp(at - 3, "--!", 3) == 0))
            return at + 1;
    return m->end;
}

/* Handles what starts with the "<" at `at`, and returns its end. */
static const char *mend_markup(Mender *m, const char *at) {
    char next = at + 1 < m->end ? at[1] : ' ';
    bool is_end_tag = next == '/' && at + 2 < m->end && g_ascii_isalpha(at[2]);
    if (is_end_tag || g_ascii_isalpha(next)) {
        Token token;
        at = read_tag(m, at + 1 + is_end_tag, &token);
        if (at && is_end_tag)
            close_element(m, token.tag);
        return !at ? m->end : is_end_tag ? at : open_element(m, at, &token);
    }
    if (starts_with(m, at, "<!--"))
        return skip_comment(m, at);
    if (next == '!' || next == '?' || next == '/') {
        at = find(m, at, '>');
        return at + (at < m->end);
    }
    put_text(m, (Span){at, at + 1}, IN_TEXT);
    return at + 1;
}

static void index_attributes(Mender *m) {
    const SgHtmlReader *reader = m->reader;
    for (unsigned i = 0; reader->attributes[i]; i++) {
        g_assert(i < SG_MAX_READER_ATTRIBUTES);
        const char *name = reader->attributes[i];
        AttributeSet bit = (AttributeSet)1 << i;
        m->by_initial[name[0] & 31] |= bit;
        m->by_length[strlen(name) & 31] |= bit;
        m->markers |= reader->markers && g_strv_contains(reader->markers, name) ? bit : 0;
    }
}

bool sg_html_mend(const SgHtmlSource *source, const SgTagIndex *index, const SgHtmlReader *reader,
                  GString *mended) {
    Mender m = {
        .end = source->bytes + source->length,
        .index = index,
        .reader = reader,
        .out = mended,
        .is_xhtml = strcasestr(source->content_type, "xhtml"),
    };
    index_attributes(&m);
    put(&m, "<body>");
    for (const char *at = source->bytes; at < m.end;) {
        const char *markup = *at == '<' ? at : find(&m, at, '<');
        put_text(&m, (Span){at, markup}, IN_TEXT);
        at = markup < m.end ? mend_markup(&m, markup) : markup;
    }
    g_string_truncate(mended, m.written);
    return !m.is_badly_nested;
}
