/* Parses the command line, and runs its command. */
#pragma once

#include "app/cli/command.h"

/* Parses the NULL-terminated `words` that follow the program's name, and runs their command. It
 * overwrites the secrets among them. */
SgExitStatus sg_command_line_run(char **words, GError **error);
