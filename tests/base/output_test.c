#include "base/output.h"

#include <errno.h>
#include <string.h>
#include <sys/file.h>

static int lock_failure;

/* Takes the place of the C library's, since no file system that a test can make lacks locks. */
int flock(int fd, int operation) {
    (void)fd;
    (void)operation;
    errno = lock_failure;
    return -1;
}

static void test_a_failed_lock_names_its_cause(void) {
    static const struct {
        int failure;
        const char *cause;
    } cases[] = {
        {EWOULDBLOCK, "another process is writing"},
        {ENOLCK, "its file system cannot lock files"},
        {ENOSYS, "its file system cannot lock files"},
        {EOPNOTSUPP, "its file system cannot lock files"},
    };
    g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "site.h5", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        lock_failure = cases[i].failure;
        g_autoptr(GError) error = NULL;
        g_assert_null(sg_output_open(path, &error));
        g_assert_nonnull(strstr(error->message, cases[i].cause));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/output/failed-lock", test_a_failed_lock_names_its_cause);
    return g_test_run();
}
