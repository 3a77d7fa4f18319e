/* A message names an option in backticks, as in "add `resume`", which suits every caller of the
 * library. A program spells it as its users type it. So do the texts in a store. */
#pragma once

/* "add --resume", as a new string. */
char *sg_options_as_flags(const char *message);

/* The reverse, for a stored text that goes into a message. */
char *sg_flags_as_options(const char *text);
