/* What the HTML parser is given: a source, and a reader to tell of it. */
#pragma once

#include "page/html/html_tags.h"

#include <glib.h>
#include <stdbool.h>

enum { SG_MAX_READER_ATTRIBUTES = 63 };

/* What a reader asks for, and where it hears of it. The less it asks, the faster the parse.
 * Nothing is heard from inside styles and scripts that it did not ask for, and templates other than
 * declarative shadow roots. */
typedef struct {
    bool tags[SG_TAG_COUNT];
    const char *const *attributes; /* NULL-ended. Others may be withheld. */
    /* NULL or NULL-ended: attributes, among the above, that make any element worth a `start`,
     * perhaps as SG_TAG_OTHER and without its `end`. */
    const char *const *markers;
    bool all_text;          /* Otherwise only text in `a`, `h1` and `title` is sure to come. */
    bool skips_script_text; /* Of a script it hears only the `start`. */

    /* `attributes` are names and values in turn, for sg_html_attribute. */
    void (*start)(void *data, SgTag tag, const char *const *attributes);
    void (*end)(void *data, SgTag tag);
    void (*text)(void *data, const char *text, size_t length);
    /* Between blocks, or between words that an element such as `br` parts. May come repeatedly. */
    void (*gap)(void *data, bool is_block);
} SgHtmlReader;

/* A page's source as it was served. */
typedef struct {
    const char *bytes;
    size_t length;
    const char *content_type; /* Empty if there was none. */
} SgHtmlSource;

/* NULL if the element lacks the attribute; empty if it has no value. */
const char *sg_html_attribute(const char *const *attributes, const char *name);

/* Whether an element has one of the reader's `markers`. */
bool sg_html_has_marker(const SgHtmlReader *reader, const char *const *attributes);

/* False only if the source surely lacks all these NULL-ended lower-case texts, in any case. A
 * reader need not ask for what only they would make useful. All have the same sign or digit at
 * `place`. */
bool sg_html_may_contain(const SgHtmlSource *source, const char *const *texts, size_t place);
