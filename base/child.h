/* Runs a user's command and writes to its standard input. No shell is involved. */
#pragma once

#include "base/option.h"

#include <stdatomic.h>

/* char **: the words of a command, which quotes may group. */
extern const SgOptionType sg_command_option;

typedef struct {
    char **words;
    const char *folder;      /* Where it runs; NULL for here. */
    bool keeps_output;       /* Otherwise its standard output goes to the standard error. */
    double timeout;          /* In seconds, for each write and for the exit; 0 for none. */
    const atomic_bool *stop; /* Ends any wait. May be NULL. */
} SgChildOptions;

typedef struct SgChild SgChild;

/* It borrows what the options point to. */
SgChild *sg_child_start(const SgChildOptions *options, GError **error);

/* Bytes that the program no longer reads are dropped. Its exit status says whether that is a
 * failure. */
bool sg_child_write(SgChild *child, const char *bytes, size_t length, GError **error);

/* Closes its standard input and waits. Fails unless it exits with 0. */
bool sg_child_finish(SgChild *child, GError **error);

/* Kills its process group if it is still running. */
void sg_child_free(SgChild *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgChild, sg_child_free)
