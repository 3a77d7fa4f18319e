#include "app/cli/terminal.h"

#include "app/cli/command.h"
#include "base/option_names.h"

#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#define CLEAR_LINE "\r\x1B[K"

enum { TICKS_PER_SECOND = 4 };

/* Global, as stderr is. */
static struct {
    GMutex lock;
    char *step; /* NULL while the line is not shown. */
    int64_t since;
    bool has_ticker;
} progress;

/* Global, for the signal handler. */
static atomic_bool is_deferred;
static atomic_bool is_interrupted;

unsigned sg_terminal_width(int fd) {
    struct winsize size = {0};
    if (!isatty(fd))
        return 0;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static bool shows_progress(void) {
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

/* The message, with a space for each control character. */
G_GNUC_PRINTF(1, 0) static char *plain_line(const char *format, va_list arguments) {
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *spelled = sg_options_as_flags(message);
    g_autofree char *valid = g_utf8_make_valid(spelled, -1);
    GString *line = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(line, g_unichar_iscntrl(character) ? ' ' : character);
    }
    return g_string_free(line, FALSE);
}

void sg_say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = plain_line(format, arguments);
    va_end(arguments);
    fflush(stdout); /* Or in a log of both streams, the line would land in the middle of a row. */
    fprintf(stderr, "%ssitegraph: %s\n", shows_progress() ? CLEAR_LINE : "", line);
}

void sg_say_notice(void *unused G_GNUC_UNUSED, const char *message) {
    sg_say("%s", message);
}

void sg_say_all(char **messages) {
    for (; messages && *messages; messages++)
        sg_say("%s", *messages);
}

/* Needs the lock. A line that wrapped could not be cleared, so the step is cut to fit. */
static void draw_progress(int64_t seconds) {
    char clock[32] = "";
    if (seconds > 0)
        g_snprintf(clock, sizeof clock, " (%" G_GINT64_FORMAT " s)", seconds);
    long room = (long)sg_terminal_width(STDERR_FILENO) - 1 - (long)strlen(clock);
    g_autofree char *step =
        g_utf8_substring(progress.step, 0, CLAMP(room, 0, g_utf8_strlen(progress.step, -1)));
    fprintf(stderr, CLEAR_LINE "%s%s", step, clock);
}

static void *tick(G_GNUC_UNUSED void *data) {
    while (true) {
        g_usleep(G_USEC_PER_SEC / TICKS_PER_SECOND);
        g_mutex_lock(&progress.lock);
        int64_t seconds = (g_get_monotonic_time() - progress.since) / G_USEC_PER_SEC;
        if (progress.step && seconds > 0)
            draw_progress(seconds);
        g_mutex_unlock(&progress.lock);
    }
    return NULL;
}

/* Takes ownership of `step`, which may be NULL. */
static void set_step(char *step) {
    g_mutex_lock(&progress.lock);
    g_free(progress.step);
    progress.step = step;
    progress.since = g_get_monotonic_time();
    if (step)
        draw_progress(0);
    else
        fputs(CLEAR_LINE, stderr);
    if (step && !progress.has_ticker) {
        progress.has_ticker = true;
        g_thread_unref(g_thread_new("progress", tick, NULL));
    }
    g_mutex_unlock(&progress.lock);
}

void sg_show_progress(const char *format, ...) {
    if (!shows_progress())
        return;
    va_list arguments;
    va_start(arguments, format);
    set_step(plain_line(format, arguments));
    va_end(arguments);
}

void sg_end_progress(void) {
    if (shows_progress())
        set_step(NULL);
}

void sg_clear_progress(void) {
    struct stat output;
    if (fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode))
        sg_show_progress("Writing the results");
    else
        sg_end_progress();
}

static void on_signal(int number) {
    (void)number;
    if (!is_deferred || atomic_exchange(&is_interrupted, true))
        _exit(SG_EXIT_INTERRUPTED);
}

void sg_handle_signals(void) {
    struct sigaction stop = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    /* These become errors of the write that caused them. */
    struct sigaction ignore = {.sa_handler = SIG_IGN};
    sigaction(SIGPIPE, &ignore, NULL);
    sigaction(SIGXFSZ, &ignore, NULL);
}

const atomic_bool *sg_defer_interruption(bool defer) {
    is_deferred = defer;
    return &is_interrupted;
}
