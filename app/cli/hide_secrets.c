#include "app/cli/hide_secrets.h"

#include "api/collect/crawl_options.h"

#include <string.h>

/* Whether `word` is "--NAME" or "--NAME=VALUE" for a secret option. */
static bool names_secret(const SgCommand *command, const char *word) {
    if (!g_str_has_prefix(word, "--"))
        return false;
    g_autofree char *name = g_strndup(word + 2, strcspn(word + 2, "="));
    const SgOption *option = sg_option_bindings_find(command->groups, name, NULL);
    return option && sg_option_is_secret(option);
}

static void hide(char *text) {
    memset(text, '*', strlen(text));
}

static void hide_in_address(char *word) {
    char *scheme_end = strstr(word, "://");
    char *authority = scheme_end ? scheme_end + strlen("://") : word;
    const char *at_sign = memrchr(authority, '@', strcspn(authority, "/?#"));
    if (at_sign)
        memset(authority, '*', (size_t)(at_sign - authority));
    char *query = strchr(authority, '?');
    if (query)
        hide(query + 1);
}

void sg_hide_secrets(const SgCommand *command, char **words) {
    for (char **word = words; *word; word++) {
        char *equals = strchr(*word, '=');
        if (!names_secret(command, *word))
            hide_in_address(*word);
        else if (equals)
            hide(equals + 1);
        else if (word[1])
            hide(*++word);
    }
}
