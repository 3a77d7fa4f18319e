/* HTTP messages as archives hold them. Many writers decode a body and keep the headers that say it
 * is encoded, or the other way round, so the encoding is detected from the body. */
#pragma once

#include "crawl/response.h"

enum { SG_LONGEST_HEAD = 256 << 10 };

/* The length of the lines up to and with the first empty one; 0 if there is none. */
size_t sg_head_length(const char *bytes, size_t length);

/* Adds the "Name: value" lines among `bytes` to the headers of `response`. */
void sg_add_header_lines(SgResponse *response, const char *bytes, size_t length);

/* Reads the status line and headers, and returns where the body begins. Without a status line, as
 * in HTTP/0.9, all is body. */
size_t sg_message_read_head(SgResponse *response, const char *bytes, size_t length);

/* Whether the body may be a page. */
bool sg_message_wants_body(const SgResponse *response);

/* Takes over `body`: joins its chunks, and makes Content-Encoding say what the intake has to undo.
 */
void sg_message_set_body(SgResponse *response, GString *body);
