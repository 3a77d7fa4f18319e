/* A program of the user's that reads what we write to it. No shell is involved. */
#pragma once

#include "base/option.h"

#include <stdatomic.h>

/* char **: the words of a command, which quotes may group. */
extern const SgOptionType sg_command_option;

typedef struct {
    char **words;
    const char *folder;      /* Where it runs; NULL for here. */
    bool keeps_output;       /* Otherwise its standard output goes to the standard error. */
    double patience;         /* Seconds that it may keep us waiting at a time; 0 for any. */
    const atomic_bool *stop; /* Ends any wait. May be NULL. */
} SgChildOptions;

typedef struct SgChild SgChild;

/* It borrows what the options point to. */
SgChild *sg_child_start(const SgChildOptions *options, GError **error);

/* What a program no longer reads is dropped: its exit status says whether that is a failure. */
bool sg_child_write(SgChild *child, const char *bytes, size_t length, GError **error);

/* Ends its input and waits. Fails unless it exits with 0. */
bool sg_child_finish(SgChild *child, GError **error);

/* Kills it, and what it has started, unless it has ended. */
void sg_child_free(SgChild *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgChild, sg_child_free)
