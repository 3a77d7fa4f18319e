/* Library messages name an option in backticks, as in "add `resume`". The command line, and the
 * texts saved in a store, spell it as a flag. */
#pragma once

/* "add --resume", as a new string. */
char *sg_options_as_flags(const char *message);

/* The reverse, for a stored text that goes into a message. */
char *sg_flags_as_options(const char *text);
