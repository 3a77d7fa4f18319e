/* A request and its reply, as the handlers see them, independent of the HTTP library. */
#pragma once

#include "base/output.h"

#include <jansson.h>
#include <stdint.h>

typedef struct {
    json_t *fields;   /* Texts by name, from the query and from a body of JSON. */
    SgOutput *upload; /* The file that came as the body, not yet committed; or NULL. */
} SgWebRequest;

/* An error that a form shows beside `field`. Both return false. */
bool sg_web_fail_field(GError **error, const char *field, const char *message);
bool sg_web_blame_field(GError **error, const char *field); /* For one that is set already. */

/* The value of a field; NULL if it is absent or empty. */
const char *sg_web_request_text(const SgWebRequest *request, const char *name);

/* The same, where that is an error. */
const char *sg_web_request_require(const SgWebRequest *request, const char *name, GError **error);

/* Leaves `number` as it is if the field is absent. */
bool sg_web_request_count(const SgWebRequest *request, const char *name, uint32_t *number,
                          GError **error);

typedef struct {
    unsigned status;
    const char *type;
    GBytes *body;
    int fd;            /* Unless -1, the file that is the body. The reply owns it. */
    const char *field; /* Of a failure: the field of the form that caused it, or NULL. */
    unsigned line;     /* Of a failure: the line of a text that caused it, or 0. */
    char *policy;      /* The Content-Security-Policy, if not the usual one. */
} SgReply;

#define SG_REPLY_INIT ((SgReply){.status = 200, .fd = -1})

void sg_reply_clear(SgReply *reply);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgReply, sg_reply_clear)

/* Takes ownership of `value`. Returns true, for `return sg_reply_json(...)`. */
bool sg_reply_json(SgReply *reply, json_t *value);

/* The same with an empty object. */
bool sg_reply_done(SgReply *reply);

/* A new JSON string of any bytes; JSON's null for NULL. */
json_t *sg_json_text(const char *text);
