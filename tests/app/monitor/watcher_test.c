/* A week of five changing portals, on a clock of our own and real servers. */
#include "app/monitor/watcher.h"

#include <arpa/inet.h>
#include <glib/gstdio.h>
#include <malloc.h>
#include <string.h>
#include <unistd.h>

enum { PORTALS = 5, ARTICLES = 5, DAYS = 7, ROUNDS = 336, PERIOD = 30 * 60, PATTERNS = 22 };

/* A pattern is one of each, in the dictionary's form; pages have them in the genitive. */
static const char *const deals[][2] = {{"dostawa", "dostawy"}, {"zakup", "zakupu"}};
static const char *const goods[][2] = {
    {"żeliwo szary", "żeliwa szarego"},
    {"złom stalowy", "złomu stalowego"},
    {"piasek kwarcowy", "piasku kwarcowego"},
    {"koks odlewniczy", "koksu odlewniczego"},
    {"piec indukcyjny", "pieców indukcyjnych"},
    {"forma metalowy", "form metalowych"},
    {"odlew ciśnieniowy", "odlewów ciśnieniowych"},
    {"stop miedź", "stopów miedzi"},
    {"właz kanałowy", "włazów kanałowych"},
    {"rura żeliwny", "rur żeliwnych"},
    {"żywica chemiczny", "żywic chemicznych"},
};

typedef struct {
    unsigned serial; /* 0 for none. */
    unsigned pattern;
    unsigned price;
} Notice;

typedef struct {
    unsigned number; /* 0 while the slot is free. */
    Notice notice;
} Article;

typedef struct {
    unsigned index;
    int listener;
    unsigned port;
    GThread *server;
    GMutex mutex;    /* For what follows. */
    unsigned outage; /* The status of every answer, or 0. */
    unsigned indent;
    unsigned visitors;
    unsigned phone;
    unsigned serial;
    Article articles[ARTICLES];
} Portal;

typedef struct {
    Portal portals[PORTALS];
    atomic_llong now;
    GRand *random;
    GPtrArray *planted;
    GPtrArray *heard;
    unsigned kinds;
} Week;

static char *text_of(const Notice *notice) {
    return g_strdup_printf("Ogłoszenie %u dotyczy %s %s za %u zł.", notice->serial,
                           deals[notice->pattern % 2][1], goods[notice->pattern / 2][1],
                           notice->price);
}

static char *footer_of(const Portal *portal) {
    return g_strdup_printf("W sprawie dostawy żeliwa szarego dzwoń: %u", portal->phone);
}

static bool render(const Portal *portal, const char *path, GString *page) {
    bool is_found = g_str_equal(path, "/");
    g_string_append_printf(page, "<html lang=pl><meta charset=utf-8><title>%s</title>", path);
    if (is_found)
        g_string_append_printf(page, "<p>Odwiedzin: %u</p>", portal->visitors);
    for (unsigned i = 0; i < ARTICLES; i++) {
        const Article *article = &portal->articles[(i + portal->indent) % ARTICLES];
        g_autofree char *own = g_strdup_printf("/%u", article->number);
        g_autofree char *text = text_of(&article->notice);
        if (article->number && g_str_equal(path, "/"))
            g_string_append_printf(page, "<li><a href=%s>Wpis %s</a></li>", own, own);
        if (article->number && g_str_equal(path, own) && article->notice.serial)
            g_string_append_printf(page, "<p>%*s%s</p>", (int)portal->indent, "", text);
        is_found |= article->number && g_str_equal(path, own);
    }
    g_autofree char *footer = footer_of(portal);
    g_string_append_printf(page, "<footer class=v%u>%s</footer>", portal->indent, footer);
    return is_found;
}

static void answer(Portal *portal, int connection) {
    char request[2048] = "";
    for (size_t length = 0; !strstr(request, "\r\n\r\n");) {
        ssize_t more = read(connection, request + length, sizeof request - 1 - length);
        if (more <= 0)
            return;
        length += (size_t)more;
    }
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&portal->mutex);
    g_autofree char *path = g_strndup(request + strlen("GET "), strcspn(request + 4, " "));
    g_autoptr(GString) page = g_string_new(NULL);
    bool is_found = render(portal, path, page);
    g_autofree char *tag = g_strdup_printf("\"%u\"", g_string_hash(page));
    unsigned status = portal->outage         ? portal->outage
                      : !is_found            ? 404
                      : strstr(request, tag) ? 304
                                             : 200;
    g_autofree char *reply = g_strdup_printf(
        "HTTP/1.1 %u -\r\nConnection: close\r\nContent-Type: text/html\r\nETag: %s\r\n\r\n%s",
        status, tag, status == 200 ? page->str : "");
    send(connection, reply, strlen(reply), MSG_NOSIGNAL);
}

static void *serve(void *data) {
    Portal *portal = data;
    for (int connection; (connection = accept(portal->listener, NULL, NULL)) >= 0;
         close(connection))
        answer(portal, connection);
    return NULL;
}

static void open_portal(Portal *portal, unsigned index) {
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;
    *portal = (Portal){index, socket(AF_INET, SOCK_STREAM, 0), .phone = 100};
    g_assert_cmpint(bind(portal->listener, (struct sockaddr *)&address, length), ==, 0);
    g_assert_cmpint(listen(portal->listener, 64), ==, 0);
    getsockname(portal->listener, (struct sockaddr *)&address, &length);
    portal->port = ntohs(address.sin_port);
    portal->server = g_thread_new("portal", serve, portal);
}

static void close_portal(Portal *portal) {
    shutdown(portal->listener, SHUT_RDWR);
    g_thread_join(portal->server);
    close(portal->listener);
}

/* Article 0 is the front page. */
static void plant(Week *week, const Portal *portal, SgEventKind kind, unsigned article,
                  const char *match) {
    g_ptr_array_add(week->planted,
                    g_strdup_printf("portal%u %s http://127.0.0.1:%u/%.0u %s", portal->index,
                                    sg_event_kind_names[kind], portal->port, article, match));
    week->kinds |= 1U << kind;
}

static void plant_notice(Week *week, const Portal *portal, SgEventKind kind,
                         const Article *article) {
    g_autofree char *text = text_of(&article->notice);
    g_autofree char *match = g_strdup_printf("p%u %s", article->notice.pattern, text);
    if (article->notice.serial)
        plant(week, portal, kind, article->number, match);
}

static void plant_footer(Week *week, const Portal *portal, SgEventKind kind) {
    g_autofree char *text = footer_of(portal);
    g_autofree char *match = g_strconcat("p0 ", text, NULL);
    plant(week, portal, kind, 0, match);
}

static void publish(Week *week, Portal *portal, Article *article) {
    portal->serial++;
    *article = (Article){portal->serial,
                         {portal->serial, (portal->serial + portal->index * 5) % PATTERNS, 500}};
    plant_notice(week, portal, SG_MATCH_NEW, article);
}

static void change_portal(Week *week, Portal *portal) {
    int slot = g_rand_int_range(week->random, 0, ARTICLES);
    Article *article = &portal->articles[slot];
    Article *next = &portal->articles[(slot + 1) % ARTICLES];
    int change = g_rand_int_range(week->random, 0, 6);
    if (change == 0) {
        portal->indent++;
    } else if (change == 1) {
        portal->phone++;
        plant_footer(week, portal, SG_MATCH_CHANGED);
    } else if (!article->number) {
        publish(week, portal, article);
        plant(week, portal, SG_PAGE_NEW, article->number, "");
        plant(week, portal, SG_PAGE_CHANGED, 0, "");
    } else if (change == 2 || !article->notice.serial) {
        plant_notice(week, portal, SG_MATCH_GONE, article);
        plant(week, portal, SG_PAGE_GONE, article->number, "");
        plant(week, portal, SG_PAGE_CHANGED, 0, "");
        *article = (Article){0};
    } else if (change == 3 && next->number) {
        Notice moved = article->notice;
        article->notice = next->notice;
        next->notice = moved;
        plant(week, portal, SG_PAGE_CHANGED, article->number, "");
        plant(week, portal, SG_PAGE_CHANGED, next->number, "");
    } else {
        article->notice.price += 10;
        plant_notice(week, portal, SG_MATCH_CHANGED, article);
    }
}

/* A crawl waits some seconds before it believes a 503, so there is just one of those. */
static unsigned outage_in(unsigned round, const Portal *portal) {
    if (round == 200 && portal->index == 0)
        return 503;
    return round > 0 && (round + portal->index * 17) % 100 < 4 ? 403 + round / 100 % 2 : 0;
}

static void play_round(Week *week, Portal *portal, unsigned round) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&portal->mutex);
    unsigned outage = outage_in(round, portal);
    if (!outage != !portal->outage)
        plant(week, portal, outage ? SG_SITE_DOWN : SG_SITE_UP, 0, "");
    portal->outage = outage;
    portal->visitors += round % 16 == portal->index;
    for (unsigned i = 0; round == 0 && i < 3; i++)
        publish(week, portal, &portal->articles[i]);
    if (round == 0)
        plant_footer(week, portal, SG_MATCH_NEW);
    else if (!outage && g_rand_int_range(week->random, 0, 8) == 0)
        change_portal(week, portal);
}

static bool hear(const SgTable *events, void *data, GError **error) {
    (void)error;
    Week *week = data;
    for (size_t row = 0; row < events->row_count; row++) {
        const char *pattern = sg_table_cells(events, "pattern")[row].text;
        g_autofree char *match =
            g_strjoin(" ", pattern, sg_table_cells(events, "text")[row].text, NULL);
        g_ptr_array_add(week->heard,
                        g_strjoin(" ", sg_table_cells(events, "site")[row].text,
                                  sg_table_cells(events, "kind")[row].text,
                                  sg_table_cells(events, "url")[row].text, match, NULL));
    }
    return true;
}

static int compare_lines(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *take_sorted(GPtrArray *lines) {
    g_ptr_array_sort(lines, compare_lines);
    g_ptr_array_add(lines, NULL);
    char *joined = g_strjoinv("\n", (char **)lines->pdata);
    g_ptr_array_set_size(lines, 0);
    return joined;
}

static char *write_config(const Week *week, const char *folder) {
    g_autoptr(GString) patterns = g_string_new(NULL);
    for (unsigned i = 0; i < PATTERNS; i++)
        g_string_append_printf(patterns, "p%u: %s %s\n", i, deals[i % 2][0], goods[i / 2][0]);
    g_autoptr(GString) config = g_string_new("[monitor]\nstate = .\npatterns = patterns.txt\n"
                                             "every = 30m\nignore = Odwiedzin\nthreads = 1\n");
    for (unsigned i = 0; i < PORTALS; i++)
        g_string_append_printf(config, "[site portal%u]\nurl = 127.0.0.1:%u\n", i,
                               week->portals[i].port);
    g_autofree char *patterns_path = g_build_filename(folder, "patterns.txt", NULL);
    char *path = g_build_filename(folder, "watch.ini", NULL);
    g_assert_true(g_file_set_contents(patterns_path, patterns->str, -1, NULL));
    g_assert_true(g_file_set_contents(path, config->str, -1, NULL));
    return path;
}

static int64_t clock_of(void *week) {
    return ((Week *)week)->now;
}

static void refuse_notice(void *week, const char *message) {
    (void)week;
    g_assert_cmpstr(message, ==, NULL);
}

static size_t bytes_in_use(void) {
#ifdef __SANITIZE_ADDRESS__
    size_t __sanitizer_get_current_allocated_bytes(void);
    return __sanitizer_get_current_allocated_bytes();
#else
    return mallinfo2().uordblks + mallinfo2().hblkhd;
#endif
}

static void advance(Week *week, SgWatcher *watcher, int64_t seconds) {
    g_autoptr(GError) error = NULL;
    week->now += seconds;
    sg_watcher_crawl_due(watcher, &error);
    g_assert_no_error(error);
    g_assert_true(sg_watcher_show_events(watcher, hear, week, NULL));
}

static void replay(Week *week, const char *config) {
    g_autoptr(GError) error = NULL;
    g_autoptr(SgWatcher) watcher =
        sg_watcher_open(config, &(SgWatcherHooks){clock_of, refuse_notice, .data = week}, &error);
    g_assert_no_error(error);
    g_assert_true(sg_watcher_show_events(watcher, NULL, NULL, NULL));
    size_t mean_bytes[DAYS] = {0};
    for (unsigned round = 0; round < ROUNDS; round++) {
        for (unsigned i = 0; i < PORTALS; i++)
            play_round(week, &week->portals[i], round);
        if (round > 0)
            advance(week, watcher, PERIOD - 1);
        g_assert_cmpuint(week->heard->len, ==, 0);
        advance(week, watcher, 1);
        g_autofree char *planted = take_sorted(week->planted);
        g_autofree char *heard = take_sorted(week->heard);
        g_assert_cmpstr(heard, ==, planted);
        mean_bytes[round * DAYS / ROUNDS] += bytes_in_use() / (ROUNDS / DAYS);
    }
    /* HDF5's caches, which level off only later, take up to two thirds of this. */
    g_assert_cmpuint(mean_bytes[DAYS - 1], <, mean_bytes[1] + (768 << 10));
}

static void remove_folder(const char *folder) {
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_unlink(path);
    }
    g_rmdir(folder);
}

static void test_week(void) {
    g_autoptr(GPtrArray) planted = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) heard = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    Week week = {.now = 1900000000, .random = random, .planted = planted, .heard = heard};
    for (unsigned i = 0; i < PORTALS; i++)
        open_portal(&week.portals[i], i);
    g_autofree char *folder = g_dir_make_tmp("week-XXXXXX", NULL);
    g_autofree char *config = write_config(&week, folder);
    replay(&week, config);
    remove_folder(folder);
    g_assert_cmpuint(week.kinds, ==, (1U << SG_NOTICE_NEW) - 1);
    for (unsigned i = 0; i < PORTALS; i++)
        close_portal(&week.portals[i]);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/watcher/week", test_week);
    return g_test_run();
}
