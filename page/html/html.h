/* HTML as a stream of events, from libxml2's SAX parser. */
#pragma once

#include "page/html/html_reader.h"

/* Holds buffers from one page to the next. Each thread needs its own. */
typedef struct SgHtmlParser SgHtmlParser;

SgHtmlParser *sg_html_parser_new(void);
void sg_html_parser_free(SgHtmlParser *parser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgHtmlParser, sg_html_parser_free)

/* Decodes the source in the encoding that the HTML standard chooses, and tells `reader` of it.
 * Returns that encoding (see page/html/encoding.h). */
const char *sg_html_parse(SgHtmlParser *parser, const SgHtmlSource *source,
                          const SgHtmlReader *reader, void *data);

/* Work that calls sg_html_parse on the source that it is given, and on no other. */
typedef struct {
    void (*run)(SgHtmlParser *parser, const SgHtmlSource *source, void *data);
    void *data;
} SgHtmlJob;

/* Has the next sg_html_parse run `job` on its source, so that one parse serves both. The results
 * are those of separate parses. A job may add a further job in the same way. */
void sg_html_share_next_parse(SgHtmlParser *parser, SgHtmlJob job);

/* The source in UTF-8, by the same choice. It lasts until the next call with `parser`. */
SgHtmlSource sg_html_decode(SgHtmlParser *parser, const SgHtmlSource *source);
