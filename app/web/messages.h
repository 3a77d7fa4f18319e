/* The library's messages, reworded for a user who has forms and no command line. */
#pragma once

#include <jansson.h>

/* A new copy of `text` in which each option has the label of its field. Advice to use an option
 * that no form has is left out. */
char *sg_web_option_labels(const char *text);

/* The same, and each file of the served folder `root` has its own name alone. */
char *sg_web_message(const char *root, const char *text);

/* The same for a text from a store, which spells options as flags. NULL for NULL. */
char *sg_web_stored_message(const char *text);

/* A new array of the sentences, with labels for options. `notes` is NULL-terminated, or NULL. */
json_t *sg_web_notes(char *const *notes);
