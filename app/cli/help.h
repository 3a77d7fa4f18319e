/* --help, made from the tables of commands and options. */
#pragma once

#include "app/cli/command.h"

#include <stdio.h>

void sg_help_print_overview(FILE *stream);
void sg_help_print_command(const SgCommand *command, FILE *stream);

/* New strings: "-o, --output PATH", and what the option does, with its choices. */
char *sg_help_option_syntax(const SgOption *option);
char *sg_help_option_text(const SgOption *option);
