/* What a page or a style sheet refers to besides links: the resources that a browser loads for it,
 * and its versions in other languages. */
#pragma once

#include "page/html/html.h"

typedef enum {
    SG_REFERENCE_IMAGE,
    SG_REFERENCE_ICON,
    SG_REFERENCE_STYLE,
    SG_REFERENCE_SCRIPT,
    SG_REFERENCE_FONT,
    SG_REFERENCE_MEDIA,
    SG_REFERENCE_ALTERNATE, /* By hreflang. All others are resources. */
} SgReferenceType;

/* Texts are offsets for sg_reference_text, where 0 is the empty one. */
typedef struct {
    uint32_t written;
    uint32_t url;      /* Once it is resolved. */
    uint32_t language; /* Of an alternate, as written. */
    SgReferenceType type;
    bool is_candidate; /* One of several sizes, among which the browser chooses. */
    bool is_in_css;    /* By url(), so it is loaded only if its rule applies. */
} SgReference;

typedef struct {
    GArray *items; /* Of SgReference, in document order. */
    GString *texts;
    GString *style; /* The text of the open `style` element, or NULL. */
} SgReferences;

SgReferences *sg_references_new(void);
void sg_references_free(SgReferences *references);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgReferences, sg_references_free)

static inline const char *sg_reference_text(const SgReferences *references, uint32_t text) {
    return references->texts->str + text;
}

/* What an SgHtmlReader must have among its `attributes`. */
#define SG_REFERENCE_ATTRIBUTES                                                                    \
    "href", "src", "rel", "type", "srcset", "as", "hreflang", "poster", "width", "style",          \
        "data-src", "data-srcset", "data-lazy-src", "data-lazy-srcset", "data-original"

/* Makes a reader without markers hear of all that may hold a reference in `source`. */
void sg_references_extend_reader(SgHtmlReader *reader, const SgHtmlSource *source);

/* The reader passes its events on to these. `sg_references_on_text` returns whether the text
 * belongs to a style sheet, and so not to the page. */
void sg_references_on_start(SgReferences *references, SgTag tag, const char *const *attributes);
bool sg_references_on_text(SgReferences *references, const char *text, size_t length);
void sg_references_on_end(SgReferences *references, SgTag tag);

/* Adds the url() and @import of a style sheet in UTF-8. */
void sg_references_add_css(SgReferences *references, const char *css);

/* Adds the alternates of the value of a Link header (RFC 8288). */
void sg_references_add_link_header(SgReferences *references, const char *header);

/* Gives those that lack it their `url`, and drops those that are no web addresses. `encoding` is as
 * for sg_url_resolve. */
void sg_references_resolve(SgReferences *references, const char *base, const char *encoding);

/* What the url() of a style sheet names, going by its extension: a font or an image. */
SgReferenceType sg_type_of_css_url(const char *url);
