/* A command. The file commands/NAME.c defines sg_NAME_command, and the build lists them all. */
#pragma once

#include "api/option_bindings.h"
#include "app/cli/file_conflicts.h"

typedef enum {
    SG_EXIT_DONE = 0,
    SG_EXIT_FAILED = 1,
    SG_EXIT_USAGE = 2,
    SG_EXIT_FAIL_ON = 3, /* --fail-on */
    SG_EXIT_INTERRUPTED = 130,
} SgExitStatus;

typedef enum {
    SG_TOPIC_MAIN,
    SG_TOPIC_COLLECT,
    SG_TOPIC_MEASURE,
    SG_TOPIC_RESTRUCTURE,
    SG_TOPIC_SEARCH,
    SG_TOPIC_OUTPUT,
    SG_TOPIC_COUNT
} SgTopic;

enum { SG_MAX_GROUPS = 20, SG_ANY_NUMBER = 1 << 30 };

typedef struct {
    const char *name;
    const char *usage; /* What follows the name. */
    const char *summary;
    const char *details; /* For its own help, with an example; or NULL. */
    SgTopic topic;
    unsigned min_arguments;
    unsigned max_arguments;
    bool needs_output;      /* Whether -o must be given. */
    bool may_replace_input; /* Whether the store that it writes may replace one of its arguments. */
    size_t settings_size;
    SgOptionBinding groups[SG_MAX_GROUPS];

    /* Lists the file of -o, which is `output`, and any others that the command uses. NULL if it
     * writes just that file, and reads only what the command line names. */
    void (*list_files)(const char *output, char **arguments, SgFileUses *uses);

    /* If it sets `error`, that decides the exit status. */
    SgExitStatus (*run)(void *settings, char **arguments, GError **error);
} SgCommand;

/* NULL-terminated. */
extern const SgCommand *const sg_commands[];
