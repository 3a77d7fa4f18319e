/* The input is the settings of a store, a file of sections, a list of seeds, an XPath and the
 * configuration of a monitor. */
#include "api/collect/url_list.h"
#include "app/monitor/config.h"
#include "graph/settings.h"
#include "metrics/section_rules.h"
#include "page/extraction.h"

#include <sys/mman.h>
#include <unistd.h>

static void read_as_files(const uint8_t *data, size_t size) {
    int file = memfd_create("settings", 0);
    g_assert_cmpint(write(file, data, size), ==, (ssize_t)size);
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", file);
    g_autoptr(GError) error = NULL;
    g_autoptr(SgSectionRules) rules = sg_section_rules_read(path, &error);
    g_assert_true(!rules != !error);
    if (rules)
        sg_section_rule_of(rules, "https://s.test/a/b?c=d");
    g_auto(GStrv) seeds = NULL;
    g_autofree char *remark = NULL;
    sg_seeds_read(path, &seeds, &remark, NULL);
    close(file);
}

static void read_as_configuration(const char *text) {
    if (strchr(text, '@') || strstr(text, "env:")) /* These would read secrets. */
        return;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(SgWatchConfig) config = sg_watch_config_parse(lines, "watch.ini", &error);
    g_assert_true(!config != !error);
    for (guint i = 0; config && i < config->sites->len; i++)
        sg_watch_next_start(config->sites->pdata[i], 1900000000, 1900000060);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_as_files(data, size);
    g_autofree char *text = g_utf8_make_valid(size ? (const char *)data : "", (gssize)size);
    g_auto(SgSettings) settings = sg_settings_parse(text);
    g_autofree char *stored = sg_settings_format(&settings);
    g_auto(SgSettings) again = sg_settings_parse(stored);
    g_assert_true(sg_settings_have_same_scope(&settings, &again));
    sg_extractor_free(sg_extractor_new((char *[]){text, NULL}, NULL));
    read_as_configuration(text);
    return 0;
}
