#include "base/child.h"

#include "base/error.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

struct SgChild {
    SgChildOptions options;
    GPid pid;  /* 0 once it has ended. */
    int input; /* -1 once it is closed. */
};

static bool parse_command(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    sg_option_clear_texts(field);
    if (!g_shell_parse_argv(text, NULL, field, NULL))
        return sg_fail_usage(error, "the command is empty, or a quote in it is not closed");
    for (char **word = *(char ***)field; *word; word++) {
        g_autofree char *unquoted = g_strconcat(" ", *word, NULL);
        if (strstr(text, unquoted) &&
            g_regex_match_simple("^(\\|\\|?|&&|<|\\d?>>?[\\w./&-]*)$", *word, G_REGEX_RAW, 0))
            return sg_fail_usage(error, "no shell runs the command; for '%s' write sh -c \"...\"",
                                 *word);
    }
    return true;
}

const SgOptionType sg_command_option = {parse_command, sg_option_clear_texts};

static void prepare_child(void *options) {
    setpgid(0, 0);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    if (!((const SgChildOptions *)options)->keeps_output)
        dup2(STDERR_FILENO, STDOUT_FILENO);
}

SgChild *sg_child_start(const SgChildOptions *options, GError **error) {
    SgChild child = {.options = *options};
    if (!g_spawn_async_with_pipes(options->folder, options->words, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, prepare_child,
                                  &child.options, &child.pid, &child.input, NULL, NULL, error))
        return NULL;
    g_unix_set_fd_nonblocking(child.input, TRUE, NULL);
    return g_memdup2(&child, sizeof child);
}

static void close_input(SgChild *child) {
    if (child->input >= 0)
        close(child->input);
    child->input = -1;
}

static bool may_wait(const SgChild *child, int64_t since, GError **error) {
    const SgChildOptions *options = &child->options;
    if (options->stop && *options->stop)
        return sg_fail(error, "%s was interrupted", options->words[0]);
    double waited = (double)(g_get_monotonic_time() - since) / G_USEC_PER_SEC;
    return options->timeout == 0 || waited < options->timeout ||
           sg_fail(error, "%s did not finish within %g s", options->words[0], options->timeout);
}

bool sg_child_write(SgChild *child, const char *bytes, size_t length, GError **error) {
    int64_t since = g_get_monotonic_time();
    while (length > 0 && child->input >= 0) {
        ssize_t written = write(child->input, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno != EAGAIN && errno != EINTR) {
            close_input(child);
        } else if (may_wait(child, since, error)) {
            poll(&(struct pollfd){child->input, POLLOUT, 0}, 1, 100);
        } else {
            return false;
        }
    }
    return true;
}

bool sg_child_finish(SgChild *child, GError **error) {
    close_input(child);
    int64_t since = g_get_monotonic_time();
    int status = 0;
    for (gulong pause = 200; waitpid(child->pid, &status, WNOHANG) == 0;
         pause = MIN(pause * 2, 20000)) {
        if (!may_wait(child, since, error))
            return false;
        g_usleep(pause);
    }
    child->pid = 0;
    const char *name = child->options.words[0];
    if (WIFSIGNALED(status))
        return sg_fail(error, "%s was ended by signal %d", name, WTERMSIG(status));
    return WEXITSTATUS(status) == 0 ||
           sg_fail(error, "%s exited with status %d", name, WEXITSTATUS(status));
}

void sg_child_free(SgChild *child) {
    if (!child)
        return;
    if (child->pid > 0) {
        kill(-child->pid, SIGKILL);
        waitpid(child->pid, NULL, 0);
    }
    close_input(child);
    g_free(child);
}
