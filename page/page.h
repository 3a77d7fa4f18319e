/* What a crawl needs of a page: its title, and the links that a browser sees in it. */
#pragma once

#include "page/html/html.h"
#include "page/link_flags.h"
#include "page/references.h"
#include "page/rendering.h"
#include "page/surroundings.h"
#include "page/url/url_identity.h"

/* Goes up whenever the same source would give another SgPage, so that stored links are not reused.
 */
enum { SG_PARSER_VERSION = 2 };

/* Texts are offsets for sg_page_text, where 0 is the empty one. */
typedef struct {
    uint32_t target; /* An index of SgPage.targets. */
    uint32_t anchor;
    uint32_t fragment; /* Decoded, without the "#". */
    uint32_t written;  /* An offset in SgPage.written, without the fragment. */
    uint8_t flags;
    bool by_script; /* The page as it was served has no link to its target. */
} SgPageLink;

typedef struct {
    GString *texts;
    GArray *targets; /* Of uint32_t texts: identities of URLs. One may stand here twice. */
    GArray *links;   /* Of SgPageLink, in document order. Only http and https links count. */
    SgReferences *references; /* NULL unless it was read from a source. */
    GString *written;         /* Likewise: the addresses of its links as they are written. */
    uint32_t title;
    uint32_t canonical; /* An identity, or empty. */
    /* A hash of the scripts that it loads, which pages of one template share; 0 without scripts. */
    uint32_t script_template;
    uint8_t rendering; /* SgRendering */
    bool noindex;
    bool has_login_form; /* A form asks for a name and a password. */
} SgPage;

/* `url` is where the page was found. `refresh` is its Refresh header or NULL; so may `rules` be.
 * Unless `surroundings` is NULL, it gets the page's text, which is slower. */
SgPage *sg_page_read(SgHtmlParser *parser, const SgHtmlSource *source, const char *url,
                     const char *refresh, const SgUrlRules *rules, SgSurroundings *surroundings);
/* A page without links, for a caller that knows them from elsewhere. */
SgPage *sg_page_new(void);
void sg_page_free(SgPage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgPage, sg_page_free)

/* Whether one of its links, other than a frame or a refresh, has no text or label. */
bool sg_page_has_empty_link(const SgPage *page);

/* Adds a text, and returns its offset. */
uint32_t sg_page_keep(SgPage *page, const char *text);

static inline const char *sg_page_text(const SgPage *page, uint32_t text) {
    return page->texts->str + text;
}
