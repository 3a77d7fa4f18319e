#include "graph/readers/xml_silence.h"

#include <glib.h>
#include <libxml/parser.h>

static void ignore_error(void *data G_GNUC_UNUSED, const char *format G_GNUC_UNUSED, ...) {
}

void sg_xml_set_silent(bool is_silent) {
    xmlSetGenericErrorFunc(NULL, is_silent ? ignore_error : NULL);
}
