/* XML as a stream of elements. It loads nothing from outside, and refuses to declare entities. */
#pragma once

#include "graph/readers/input.h"

typedef struct SgXml SgXml;

/* Names come without their prefix. `text` is what stands just before the end tag, if it was
 * asked for. */
typedef struct {
    void (*start)(SgXml *xml, const char *name, void *data);
    void (*end)(SgXml *xml, const char *name, const char *text, void *data);
} SgXmlHandlers;

bool sg_xml_read(SgInput *input, const SgXmlHandlers *handlers, void *data, GError **error);

/* An attribute of the element that starts, or NULL. It lasts until the handler returns. */
const char *sg_xml_attribute(SgXml *xml, const char *name);

/* Asks for the texts within the element that starts. Most others are only indentation. */
void sg_xml_keep_text(SgXml *xml);

/* Ends the reading with an error that names the line. */
void sg_xml_fail(SgXml *xml, const char *format, ...) G_GNUC_PRINTF(2, 3);
