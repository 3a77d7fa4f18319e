/* Finds and starts a headless Chrome or Chromium that has no way to the network: all that a page
 * loads has to come from us, over the DevTools pipe. */
#pragma once

#include "base/scratch.h"

#include <glib.h>
#include <stdbool.h>

/* The path of the program `named`, or of the best on the PATH if that is NULL, as a new string.
 * NULL if there is none. */
char *sg_chromium_find(const char *named);

typedef struct {
    GPid pid;
    int socket; /* Our end of the DevTools pipe. The browser exits when it is closed. */
    SgScratchFolder profile;
} SgChromium;

bool sg_chromium_start(SgChromium *chromium, const char *program, const char *user_agent,
                       GError **error);

/* Kills all its processes. The socket stays open, so that other threads can see its end. */
void sg_chromium_kill(SgChromium *chromium);

/* For a browser that has exited unasked: the last line that it printed, as a new string. */
char *sg_chromium_last_words(const SgChromium *chromium);

/* Closes the socket, and removes the profile. */
void sg_chromium_clear(SgChromium *chromium);
