/* libxml2 2.9 tells the standard error, and not the parser, of bytes that it cannot decode. */
#pragma once

#include <stdbool.h>

/* Holds for the calling thread. */
void sg_xml_set_silent(bool is_silent);
