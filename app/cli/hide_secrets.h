/* Removes secrets from the command line, which other users can read in the list of processes. */
#pragma once

#include "app/cli/command.h"

/* Overwrites the secrets among `words`, which are the program's own arguments: the values of the
 * command's secret options, and the credentials and query of any address. */
void sg_hide_secrets(const SgCommand *command, char **words);
