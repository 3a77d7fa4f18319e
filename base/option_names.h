/* Library messages name an option in backticks, as in "add `resume`". The command line, and the
 * texts saved in a store, spell it as a flag. */
#pragma once

/* A regular expression whose group is the name. */
#define SG_OPTION_PATTERN "`([a-z][a-z-]+)`"

/* "add --resume", as a new string. */
char *sg_options_as_flags(const char *message);

/* The reverse, for a stored text that goes into a message. */
char *sg_flags_as_options(const char *text);

/* A new copy for a reader who cannot give options. A message has its cause first; this drops what
 * follows in parentheses or after a semicolon, if that names an option. */
char *sg_without_option_advice(const char *message);
