#include "graph/readers/xml.h"

#include "base/error.h"
#include "graph/readers/lines.h"
#include "graph/readers/xml_silence.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

enum { BLOCK_SIZE = 1 << 16 };

/* How libxml2 hands over each attribute. */
typedef struct {
    const char *name, *prefix, *uri, *value, *end;
} Attribute;

struct SgXml {
    const char *file;
    const SgXmlHandlers *handlers;
    void *data;
    xmlParserCtxt *parser;
    const Attribute *attributes;
    int attribute_count;
    GPtrArray *values; /* A GString for each attribute, used again for the next element. */
    GString *text;
    GError *error;
    unsigned depth;
    unsigned text_depth; /* Of the outermost open element whose text is wanted, or 0. */
};

void sg_xml_fail(SgXml *xml, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sg_fail_at_line(&xml->error, xml->file, (size_t)xmlSAX2GetLineNumber(xml->parser), format,
                    arguments);
    va_end(arguments);
}

const char *sg_xml_attribute(SgXml *xml, const char *name) {
    for (int i = 0; i < xml->attribute_count; i++) {
        const Attribute *attribute = &xml->attributes[i];
        if (attribute->name[0] != name[0] || strcmp(attribute->name, name) != 0)
            continue;
        while (xml->values->len <= (unsigned)i)
            g_ptr_array_add(xml->values, g_string_new(NULL));
        GString *value = g_string_truncate(xml->values->pdata[i], 0);
        /* A parser that substitutes no entities leaves each ampersand as "&#38;". */
        for (const char *at = attribute->value; at < attribute->end;) {
            const char *ampersand = memchr(at, '&', (size_t)(attribute->end - at));
            g_string_append_len(value, at, (ampersand ? ampersand + 1 : attribute->end) - at);
            at = ampersand ? MIN(ampersand + strlen("&#38;"), attribute->end) : attribute->end;
        }
        return value->str;
    }
    return NULL;
}

void sg_xml_keep_text(SgXml *xml) {
    if (xml->text_depth == 0)
        xml->text_depth = xml->depth;
}

static void forget_text(SgXml *xml) {
    if (xml->text->len > 0)
        g_string_truncate(xml->text, 0);
}

static void on_start(void *data, const xmlChar *name, const xmlChar *prefix G_GNUC_UNUSED,
                     const xmlChar *uri G_GNUC_UNUSED, int namespace_count G_GNUC_UNUSED,
                     const xmlChar **namespaces G_GNUC_UNUSED, int attribute_count,
                     int defaulted_count G_GNUC_UNUSED, const xmlChar **attributes) {
    SgXml *xml = data;
    xml->depth++;
    xml->attributes = (const Attribute *)attributes;
    xml->attribute_count = attribute_count;
    forget_text(xml);
    if (!xml->error)
        xml->handlers->start(xml, (const char *)name, xml->data);
}

static void on_end(void *data, const xmlChar *name, const xmlChar *prefix G_GNUC_UNUSED,
                   const xmlChar *uri G_GNUC_UNUSED) {
    SgXml *xml = data;
    xml->depth--;
    if (!xml->error)
        xml->handlers->end(xml, (const char *)name, xml->text->str, xml->data);
    forget_text(xml);
    if (xml->depth < xml->text_depth)
        xml->text_depth = 0;
}

static void on_text(void *data, const xmlChar *text, int length) {
    SgXml *xml = data;
    if (xml->text_depth > 0)
        g_string_append_len(xml->text, (const char *)text, length);
}

static void on_entity(void *data, const xmlChar *name, int type G_GNUC_UNUSED,
                      const xmlChar *public_id G_GNUC_UNUSED,
                      const xmlChar *system_id G_GNUC_UNUSED, xmlChar *content G_GNUC_UNUSED) {
    SgXml *xml = data;
    sg_xml_fail(xml, "it declares the entity '%s', and entities are never loaded; remove it", name);
    xmlStopParser(xml->parser);
}

static void report_parse_error(SgXml *xml) {
    const xmlError *cause = xmlCtxtGetLastError(xml->parser);
    if (!cause) {
        sg_fail(&xml->error, "%s is not in the encoding that it declares; save it as UTF-8",
                xml->file);
        return;
    }
    g_autofree char *message = g_utf8_make_valid(cause->message ? cause->message : "", -1);
    message[strcspn(message, "\n")] = '\0';
    bool is_cut = cause->code == XML_ERR_DOCUMENT_END && xml->depth > 0;
    sg_fail(&xml->error, "%s:%d: the XML is not well-formed (%s); export the file again", xml->file,
            cause->line, is_cut ? "it ends too early" : message);
}

static void free_value(void *value) {
    g_string_free(value, TRUE);
}

bool sg_xml_read(SgInput *input, const SgXmlHandlers *handlers, void *data, GError **error) {
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(free_value);
    g_autoptr(GString) text = g_string_new(NULL);
    SgXml xml = {input->name, handlers, data, .values = values, .text = text};
    xmlSAXHandler sax = {.initialized = XML_SAX2_MAGIC,
                         .startElementNs = on_start,
                         .endElementNs = on_end,
                         .characters = on_text,
                         .cdataBlock = on_text,
                         .entityDecl = on_entity};
    sg_xml_set_silent(true);
    xml.parser = xmlCreatePushParserCtxt(&sax, &xml, NULL, 0, NULL);
    xmlCtxtUseOptions(xml.parser, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
                                      (input->was_recoded ? XML_PARSE_IGNORE_ENC : 0));
    sg_input_skip(input, strspn(sg_input_peek(input, 1).bytes, " \t\r\n"));
    for (size_t length = 1; length > 0 && !xml.error;) {
        SgSpan span = sg_input_peek(input, 1);
        length = MIN(span.length, BLOCK_SIZE);
        int status = xmlParseChunk(xml.parser, span.bytes, (int)length, length == 0);
        sg_input_skip(input, length);
        /* Bytes that cannot be decoded stop the parser without making the XML ill-formed. */
        bool has_stopped = length == 0 && xml.depth > 0;
        bool is_fatal = has_stopped || (status != 0 && !xml.parser->wellFormed);
        if (is_fatal && !xml.error)
            report_parse_error(&xml);
    }
    xmlFreeDoc(xml.parser->myDoc);
    xmlFreeParserCtxt(xml.parser);
    sg_xml_set_silent(false);
    if (xml.error)
        g_propagate_error(error, xml.error);
    return !xml.error;
}
