#include "crawl/render/chromium.h"

#include "base/error.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const flags[] = {
    "--headless",
    "--remote-debugging-pipe",
    /* No name or address resolves. That stops what DevTools cannot intercept, such as WebSockets.
     */
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-pings",
    "--no-first-run",
    "--disable-breakpad",
    "--disable-extensions",
    "--password-store=basic",
    "--disable-dev-shm-usage",
    "--disable-gpu",
    "--mute-audio",
    "--window-size=1366,900",
    "--blink-settings=imagesEnabled=false",
    "--disable-background-timer-throttling",
    "--disable-renderer-backgrounding",
    "--disable-ipc-flooding-protection",
    "--js-flags=--max-old-space-size=512",
    /* The first two make a tab keep its frame from page to page. Without the others, a script has
     * run by the time that its request is reported as finished. */
    ("--disable-features=BackForwardCache,RenderDocument,ScriptStreaming,SmallScriptStreaming,"
     "BackgroundResourceFetch,PaintHolding"),
    NULL,
};

/* For each of its processes. It covers what V8's own limit does not: buffers and the DOM. */
static const rlim_t most_memory = (rlim_t)2 << 30;

char *sg_chromium_find(const char *named) {
    /* The headless shell is three times as fast as the full browser. */
    static const char *const usual[] = {
        "chromium-headless-shell",
        "chrome-headless-shell",
        "google-chrome",
        "google-chrome-stable",
        "chromium",
        "chromium-browser",
        "chrome",
    };
    char *path = named ? g_find_program_in_path(named) : NULL;
    for (size_t i = 0; !named && !path && i < G_N_ELEMENTS(usual); i++)
        path = g_find_program_in_path(usual[i]);
    return path;
}

static void prepare_child(void *data G_GNUC_UNUSED) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_DATA, &(struct rlimit){most_memory, most_memory});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

static char **command_line(const char *program, const char *profile, const char *user_agent) {
    g_autofree char *profile_flag = g_strconcat("--user-data-dir=", profile, NULL);
    g_autofree char *agent_flag = g_strconcat("--user-agent=", user_agent, NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, program, profile_flag, agent_flag, NULL);
    g_strv_builder_addv(words, (const char **)flags);
    if (geteuid() == 0) /* Chromium refuses to start its sandbox as root. */
        g_strv_builder_add(words, "--no-sandbox");
    return g_strv_builder_end(words);
}

/* The user's variables may hold credentials. */
static char **environment(const char *profile) {
    static const char *const kept[] = {"PATH", "HOME", "LD_LIBRARY_PATH", "TZ", "XDG_RUNTIME_DIR"};
    char **variables = g_environ_setenv(NULL, "TMPDIR", profile, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        if (g_getenv(kept[i]))
            variables = g_environ_setenv(variables, kept[i], g_getenv(kept[i]), TRUE);
    return variables;
}

static char *log_path(const SgChromium *chromium) {
    return g_build_filename(chromium->profile.path, "messages", NULL);
}

bool sg_chromium_start(SgChromium *chromium, const char *program, const char *user_agent,
                       GError **error) {
    *chromium = (SgChromium){.socket = -1};
    int ends[2];
    if (!sg_scratch_folder_make(&chromium->profile, error))
        return false;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return sg_fail_errno(error, "start", program);
    chromium->socket = ends[0];
    g_auto(GStrv) words = command_line(program, chromium->profile.path, user_agent);
    g_auto(GStrv) variables = environment(chromium->profile.path);
    g_autofree char *log_file = log_path(chromium);
    int log = open(log_file, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    /* It reads commands from descriptor 3, and writes to 4. */
    bool has_started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)words, (const char *const *)variables,
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDIN_FROM_DEV_NULL, prepare_child, NULL, -1, log, log,
        (int[]){ends[1], ends[1]}, (int[]){3, 4}, 2, &chromium->pid, NULL, NULL, NULL, error);
    close(ends[1]);
    if (log >= 0)
        close(log);
    return has_started;
}

void sg_chromium_kill(SgChromium *chromium) {
    if (chromium->socket >= 0)
        shutdown(chromium->socket, SHUT_RDWR);
    if (chromium->pid > 0) {
        kill(-chromium->pid, SIGKILL);
        waitpid(chromium->pid, NULL, 0);
    }
    chromium->pid = 0;
}

char *sg_chromium_last_words(const SgChromium *chromium) {
    g_autofree char *path = log_path(chromium);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL) || !*g_strchomp(text))
        return g_strdup("it exited without a message");
    const char *newline = strrchr(text, '\n');
    return g_utf8_make_valid(newline ? newline + 1 : text, -1);
}

void sg_chromium_clear(SgChromium *chromium) {
    sg_chromium_kill(chromium);
    if (chromium->socket >= 0)
        close(chromium->socket);
    sg_scratch_folder_remove(&chromium->profile);
}
