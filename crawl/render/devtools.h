/* A browser, and the Chrome DevTools Protocol on its pipe: JSON messages that each end in a NUL.
 * Threads do the reading and writing, so that a browser that hangs holds up no crawl. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct SgDevTools SgDevTools;

typedef struct {
    const char *program;
    const char *user_agent;
    size_t longest_message;   /* Longer ones are dropped. */
    void (*wake)(void *data); /* Is called on another thread when there is something to take. */
    void *wake_data;
} SgDevToolsOptions;

SgDevTools *sg_devtools_start(const SgDevToolsOptions *options, GError **error);

/* Ends the browser. */
void sg_devtools_free(SgDevTools *devtools);

/* Takes over `params`, which may be NULL. `session` is NULL for the browser itself. Returns the id
 * that the answer will have. */
json_int_t sg_devtools_send(SgDevTools *devtools, const char *session, const char *method,
                            json_t *params);

/* The same with parameters that are JSON already. */
json_int_t sg_devtools_send_text(SgDevTools *devtools, const char *session, const char *method,
                                 const char *params);

/* The next answer or event, for the caller to free; or NULL. */
json_t *sg_devtools_take(SgDevTools *devtools);

/* If the browser has exited and all its messages are taken: why, as a new string. Else NULL. */
char *sg_devtools_exit_cause(SgDevTools *devtools);

/* The string at a path such as "params.request.url"; empty if there is none. */
const char *sg_json_string_at(const json_t *value, const char *path);

/* The value there, or NULL. */
json_t *sg_json_at(const json_t *value, const char *path);
