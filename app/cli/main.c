#include "app/cli/command_line.h"
#include "app/cli/terminal.h"
#include "base/error.h"
#include "base/output.h"

#include <errno.h>
#include <stdio.h>
#include <sys/resource.h>

static SgExitStatus status_of(const GError *error) {
    if (g_error_matches(error, SG_ERROR, SG_ERROR_USAGE))
        return SG_EXIT_USAGE;
    return g_error_matches(error, SG_ERROR, SG_ERROR_INTERRUPTED) ? SG_EXIT_INTERRUPTED
                                                                  : SG_EXIT_FAILED;
}

/* Concurrent transfers and watched sites need many file descriptors, and the usual soft limit is
 * low. */
static void raise_descriptor_limit(void) {
    enum { WANTED_LIMIT = 8192 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= WANTED_LIMIT)
        return;
    limit.rlim_cur = MIN(limit.rlim_max, WANTED_LIMIT);
    (void)setrlimit(RLIMIT_NOFILE, &limit);
}

int main(int argc, char **argv) {
    sg_handle_signals();
    raise_descriptor_limit();
    g_autoptr(GError) error = NULL;
    SgExitStatus status = sg_command_line_run(argv + (argc > 0), &error);
    /* A pipe that its reader closes early, as `head` does, is not an error. */
    if (!error && !sg_stream_flush(stdout) && errno != EPIPE)
        sg_fail_errno(&error, "write", "the standard output");
    sg_end_progress();
    if (!error)
        return (int)status;
    sg_say("%s", error->message);
    return (int)status_of(error);
}
