/* Reads the elements of an XML tree by their local names, since programs differ in their prefixes
 * and namespaces. */
#pragma once

#include <libxml/tree.h>
#include <stdbool.h>

bool sg_element_is(const xmlNode *node, const char *name);

/* The first child of that name, or NULL. `node` may be NULL. */
const xmlNode *sg_element_child(const xmlNode *node, const char *name);

/* Empty if it is missing, or if `node` is NULL. */
const char *sg_element_attribute(const xmlNode *node, const char *name);
const char *sg_element_text(const xmlNode *node);

/* 0 unless the text begins with a number. */
unsigned sg_leading_number(const char *text);
