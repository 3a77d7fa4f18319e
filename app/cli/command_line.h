/* From the words that were typed to the run of a command. */
#pragma once

#include "app/cli/command.h"

/* Parses the NULL-ended `words` that follow the program's name, and runs their command. It
 * overwrites the secrets among them. */
SgExitStatus sg_command_line_run(char **words, GError **error);
