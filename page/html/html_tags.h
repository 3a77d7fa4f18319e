/* The HTML elements that matter to links, resources and text. All others are inline and carry
 * nothing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    SG_TAG_IS_BLOCK = 1 << 0,  /* Its start and end cut the text into segments. */
    SG_TAG_IS_SPACE = 1 << 1,  /* It parts words without ending the segment. */
    SG_TAG_IS_VOID = 1 << 2,   /* It has no content and no end tag. */
    SG_TAG_IS_RAW = 1 << 3,    /* Its content holds no markup. */
    SG_TAG_IS_UNSEEN = 1 << 4, /* Its content is not part of the page that a visitor reads. */
    SG_TAG_IS_FOREIGN = 1 << 5,
};

/* Identifier, name, traits. */
#define SG_TAG_LIST(X)                                                                             \
    X(A, "a", 0)                                                                                   \
    X(ADDRESS, "address", SG_TAG_IS_BLOCK)                                                         \
    X(AREA, "area", SG_TAG_IS_VOID)                                                                \
    X(ARTICLE, "article", SG_TAG_IS_BLOCK)                                                         \
    X(ASIDE, "aside", SG_TAG_IS_BLOCK)                                                             \
    X(AUDIO, "audio", 0)                                                                           \
    X(BASE, "base", SG_TAG_IS_VOID)                                                                \
    X(BLOCKQUOTE, "blockquote", SG_TAG_IS_BLOCK)                                                   \
    X(BR, "br", SG_TAG_IS_SPACE | SG_TAG_IS_VOID)                                                  \
    X(BUTTON, "button", SG_TAG_IS_SPACE)                                                           \
    X(CAPTION, "caption", SG_TAG_IS_BLOCK)                                                         \
    X(CENTER, "center", SG_TAG_IS_BLOCK)                                                           \
    X(DD, "dd", SG_TAG_IS_BLOCK)                                                                   \
    X(DETAILS, "details", SG_TAG_IS_BLOCK)                                                         \
    X(DIALOG, "dialog", SG_TAG_IS_BLOCK)                                                           \
    X(DIV, "div", SG_TAG_IS_BLOCK)                                                                 \
    X(DL, "dl", SG_TAG_IS_BLOCK)                                                                   \
    X(DT, "dt", SG_TAG_IS_BLOCK)                                                                   \
    X(EMBED, "embed", SG_TAG_IS_VOID)                                                              \
    X(FIELDSET, "fieldset", SG_TAG_IS_BLOCK)                                                       \
    X(FIGCAPTION, "figcaption", SG_TAG_IS_BLOCK)                                                   \
    X(FIGURE, "figure", SG_TAG_IS_BLOCK)                                                           \
    X(FOOTER, "footer", SG_TAG_IS_BLOCK)                                                           \
    X(FORM, "form", SG_TAG_IS_BLOCK)                                                               \
    X(FRAME, "frame", SG_TAG_IS_VOID)                                                              \
    X(H1, "h1", SG_TAG_IS_BLOCK)                                                                   \
    X(H2, "h2", SG_TAG_IS_BLOCK)                                                                   \
    X(H3, "h3", SG_TAG_IS_BLOCK)                                                                   \
    X(H4, "h4", SG_TAG_IS_BLOCK)                                                                   \
    X(H5, "h5", SG_TAG_IS_BLOCK)                                                                   \
    X(H6, "h6", SG_TAG_IS_BLOCK)                                                                   \
    X(HEADER, "header", SG_TAG_IS_BLOCK)                                                           \
    X(HGROUP, "hgroup", SG_TAG_IS_BLOCK)                                                           \
    X(HR, "hr", SG_TAG_IS_BLOCK | SG_TAG_IS_VOID)                                                  \
    X(HTML, "html", 0)                                                                             \
    X(IFRAME, "iframe", SG_TAG_IS_RAW | SG_TAG_IS_UNSEEN)                                          \
    X(IMG, "img", SG_TAG_IS_SPACE | SG_TAG_IS_VOID)                                                \
    X(INPUT, "input", SG_TAG_IS_SPACE | SG_TAG_IS_VOID)                                            \
    X(LEGEND, "legend", SG_TAG_IS_BLOCK)                                                           \
    X(LI, "li", SG_TAG_IS_BLOCK)                                                                   \
    X(LINK, "link", SG_TAG_IS_VOID)                                                                \
    X(MAIN, "main", SG_TAG_IS_BLOCK)                                                               \
    X(MATH, "math", SG_TAG_IS_FOREIGN)                                                             \
    X(MENU, "menu", SG_TAG_IS_BLOCK)                                                               \
    X(META, "meta", SG_TAG_IS_VOID)                                                                \
    X(NAV, "nav", SG_TAG_IS_BLOCK)                                                                 \
    X(NOEMBED, "noembed", SG_TAG_IS_RAW | SG_TAG_IS_UNSEEN)                                        \
    X(NOFRAMES, "noframes", SG_TAG_IS_RAW | SG_TAG_IS_UNSEEN)                                      \
    X(NOSCRIPT, "noscript", 0)                                                                     \
    X(OL, "ol", SG_TAG_IS_BLOCK)                                                                   \
    X(OPTION, "option", SG_TAG_IS_BLOCK)                                                           \
    X(P, "p", SG_TAG_IS_BLOCK)                                                                     \
    X(PLAINTEXT, "plaintext", SG_TAG_IS_BLOCK | SG_TAG_IS_RAW)                                     \
    X(PRE, "pre", SG_TAG_IS_BLOCK)                                                                 \
    X(SCRIPT, "script", SG_TAG_IS_RAW | SG_TAG_IS_UNSEEN)                                          \
    X(SECTION, "section", SG_TAG_IS_BLOCK)                                                         \
    X(SELECT, "select", SG_TAG_IS_BLOCK)                                                           \
    X(SOURCE, "source", SG_TAG_IS_VOID)                                                            \
    X(STYLE, "style", SG_TAG_IS_RAW | SG_TAG_IS_UNSEEN)                                            \
    X(SUMMARY, "summary", SG_TAG_IS_BLOCK)                                                         \
    X(SVG, "svg", SG_TAG_IS_FOREIGN)                                                               \
    X(TABLE, "table", SG_TAG_IS_BLOCK)                                                             \
    X(TBODY, "tbody", 0)                                                                           \
    X(TD, "td", SG_TAG_IS_BLOCK)                                                                   \
    X(TEMPLATE, "template", SG_TAG_IS_UNSEEN)                                                      \
    X(TEXTAREA, "textarea", SG_TAG_IS_BLOCK | SG_TAG_IS_RAW)                                       \
    X(TH, "th", SG_TAG_IS_BLOCK)                                                                   \
    X(THEAD, "thead", 0)                                                                           \
    X(TITLE, "title", SG_TAG_IS_RAW)                                                               \
    X(TR, "tr", SG_TAG_IS_BLOCK)                                                                   \
    X(TRACK, "track", SG_TAG_IS_VOID)                                                              \
    X(UL, "ul", SG_TAG_IS_BLOCK)                                                                   \
    X(VIDEO, "video", 0)                                                                           \
    X(XMP, "xmp", SG_TAG_IS_BLOCK | SG_TAG_IS_RAW)

#define SG_TAG_ENUMERATOR(identifier, name, traits) SG_TAG_##identifier,
typedef enum { SG_TAG_OTHER, SG_TAG_LIST(SG_TAG_ENUMERATOR) SG_TAG_COUNT } SgTag;

static inline bool sg_is_table_part(SgTag tag) {
    return tag == SG_TAG_TD || tag == SG_TAG_TH || tag == SG_TAG_TR || tag == SG_TAG_THEAD ||
           tag == SG_TAG_TBODY;
}

/* A name in lower case and padded with zeros, so that it compares as two words. */
typedef union {
    char text[16];
    uint64_t words[2];
} SgTagName;

typedef struct {
    SgTagName name;
    unsigned traits;
} SgTagInfo;

extern const SgTagInfo sg_tags[SG_TAG_COUNT];

/* Finds tags by name. Pages hold millions of them, too many for a general hash table. */
enum { SG_TAG_SLOTS = 1024 };
typedef struct {
    uint8_t slots[SG_TAG_SLOTS];
} SgTagIndex;

void sg_tag_index_init(SgTagIndex *index);

static inline size_t sg_tag_slot(const SgTagName *name) {
    return (size_t)(name->words[0] * 0x9E3779B97F4A7C15U >> 54);
}

static inline SgTag sg_tag_find(const SgTagIndex *index, const SgTagName *name) {
    for (size_t slot = sg_tag_slot(name);; slot = (slot + 1) % SG_TAG_SLOTS) {
        SgTag tag = index->slots[slot];
        if (tag == SG_TAG_OTHER || memcmp(sg_tags[tag].name.text, name->text, sizeof *name) == 0)
            return tag;
    }
}
