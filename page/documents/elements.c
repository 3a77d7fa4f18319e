#include "page/documents/elements.h"

#include <glib.h>

bool sg_element_is(const xmlNode *node, const char *name) {
    return node->type == XML_ELEMENT_NODE && xmlStrEqual(node->name, BAD_CAST name);
}

const xmlNode *sg_element_child(const xmlNode *node, const char *name) {
    const xmlNode *child = node ? node->children : NULL;
    while (child && !sg_element_is(child, name))
        child = child->next;
    return child;
}

static const char *content_of(const xmlNode *text) {
    return text && text->type == XML_TEXT_NODE && text->content ? (const char *)text->content : "";
}

const char *sg_element_attribute(const xmlNode *node, const char *name) {
    const xmlAttr *attribute = node ? node->properties : NULL;
    while (attribute && !xmlStrEqual(attribute->name, BAD_CAST name))
        attribute = attribute->next;
    return content_of(attribute ? attribute->children : NULL);
}

const char *sg_element_text(const xmlNode *node) {
    return content_of(node ? node->children : NULL);
}

unsigned sg_leading_number(const char *text) {
    guint64 number = g_ascii_strtoull(text, NULL, 10);
    return (unsigned)MIN(number, G_MAXINT);
}
