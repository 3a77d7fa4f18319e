#include "app/cli/command.h"

#define COMMAND(name) extern const SgCommand sg_##name##_command;
#include "commands.inc"
#undef COMMAND

#define COMMAND(name) &sg_##name##_command,
const SgCommand *const sg_commands[] = {
#include "commands.inc"
    NULL,
};
