#include "page/html/html_reader.h"

const char *sg_html_attribute(const char *const *attributes, const char *name) {
    for (; attributes && attributes[0]; attributes += 2)
        if (attributes[0][0] == name[0] && strcmp(attributes[0], name) == 0)
            return attributes[1] ? attributes[1] : "";
    return NULL;
}

bool sg_html_has_marker(const SgHtmlReader *reader, const char *const *attributes) {
    for (const char *const *marker = reader->markers; marker && *marker; marker++)
        if (sg_html_attribute(attributes, *marker))
            return true;
    return false;
}
