/* libxml2 2.9 prints decoding errors to standard error, bypassing the parser's handlers. This turns
 * that off. */
#pragma once

#include <stdbool.h>

/* Holds for the calling thread. */
void sg_xml_set_silent(bool is_silent);
