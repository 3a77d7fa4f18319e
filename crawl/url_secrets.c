#include "crawl/url_secrets.h"

#include "page/url/url_identity.h"

#include <string.h>

/* By its name, by a vaguer name and a value with a digit, or by a long value that spells no word.
 */
static const char secret_parameter[] =
    "[?&](?:[^=&]*(?:token|secret|password|pwd|signature|bypass)[^=&]*=([^&]{6,})|"
    "[^=&]*(?:key|pass|auth|sig|preview|access|share|code|nonce)=((?=[^&]*\\d)[^&]{8,})|"
    "(?!id=|p=)[^=&]+=((?=[^&]*\\d)(?=[^&]*[a-z])[a-z\\d]{20,}))(?=&|$)";

char **sg_find_url_secrets(char *const *addresses) {
    g_autoptr(GRegex) regex =
        g_regex_new(secret_parameter, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) secrets = g_ptr_array_new_with_free_func(g_free);
    for (; addresses && *addresses; addresses++) {
        /* Spelled as in the crawl's URLs. */
        const char *query = strchr(*addresses, '?');
        g_autofree char *url = query ? sg_url_identity(query, "http://host/", NULL) : NULL;
        g_autoptr(GMatchInfo) match = NULL;
        for (bool found = url && g_regex_match(regex, url, 0, &match); found;
             found = g_match_info_next(match, NULL))
            g_ptr_array_add(secrets,
                            g_match_info_fetch(match, g_match_info_get_match_count(match) - 1));
    }
    if (secrets->len == 0)
        return NULL;
    g_ptr_array_add(secrets, NULL);
    return (char **)g_ptr_array_free(g_steal_pointer(&secrets), FALSE);
}

char *sg_without_url_secrets(const char *address) {
    g_auto(GStrv) secrets = sg_find_url_secrets((char *[]){(char *)address, NULL});
    GString *masked = g_string_new(address);
    sg_mask_secrets(masked, secrets);
    return g_string_free(masked, FALSE);
}
