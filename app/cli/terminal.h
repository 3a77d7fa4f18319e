/* Standard error and signals: messages, the progress line, and Ctrl-C. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Prints one line on stderr, with options spelled as flags. Control characters are replaced, since
 * crawled text may hold escape sequences. */
void sg_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The same as a callback for notices. */
void sg_say_notice(void *unused, const char *message);

/* The same for each of the NULL-terminated `messages`, which may be NULL. */
void sg_say_all(char **messages);

/* Names the current step on the progress line, on a terminal only. After a second the line counts
 * the seconds by itself, until the next step or the end. */
void sg_show_progress(const char *format, ...) G_GNUC_PRINTF(1, 2);
void sg_end_progress(void);

/* Call it before printing results. It clears the progress line unless stdout is a file, since even
 * a pipe may end on the same screen. */
void sg_clear_progress(void);

/* The width of the terminal on `fd` in characters; 0 if it is not a terminal. */
unsigned sg_terminal_width(int fd);

/* From now on Ctrl-C and SIGTERM end the program with status 130. */
void sg_handle_signals(void);

/* Until this is called with false, the first such signal only sets the flag that is returned. */
const atomic_bool *sg_defer_interruption(bool defer);
