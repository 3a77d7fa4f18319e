/* The input is a path on its first line, and then a _redirects, netlify.toml or vercel.json. */
#include "crawl/folder/netlify.h"
#include "crawl/folder/toml.h"
#include "crawl/folder/vercel.h"
#include "page/url/url.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    const char *file = strchrnul(text, '\n');
    g_autoptr(SgHostRules) rules = sg_host_rules_new();
    SgHostConfig config = {.rules = rules};
    json_auto_t *toml = sg_toml_parse(file, NULL);
    json_auto_t *json = json_loads(file, 0, NULL);
    sg_netlify_read_config(&config, toml);
    sg_vercel_read_config(&config, json);
    sg_netlify_read_redirects(&config, file);

    g_autofree char *path = g_strndup(text, (size_t)(file - text));
    g_autoptr(GString) url = g_string_new(NULL);
    if (!sg_url_resolve(url, path, "https://site.example/", NULL))
        return 0;
    unsigned status = 200;
    g_autofree char *target = sg_host_rules_apply(rules, url->str, false, &status);
    g_assert_cmpuint(status, >=, 200);
    g_assert_true(!target || !strpbrk(target, "\r\n"));
    return 0;
}
