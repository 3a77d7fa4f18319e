#include "crawl/rules/placeholder.h"

#include "crawl/rules/vocabulary.h"
#include "page/strings.h"
#include "page/url/url_path.h"

static const char maintenance_page[] = "a maintenance page";
static const char welcome_page[] = "the web server's welcome page";

/* Each pattern is a group. "Maintenance" alone is not enough: "Garden maintenance" is a business.
 */
static const struct {
    const char *name;
    const char *pattern;
} wordings[] = {
    {maintenance_page,
     "^\\W*(?:site )?maintenance(?:\\W*$| \\W+ )|(?:under|undergoing) maintenance|"
     "(?:^|[|:-] )(?:scheduled|planned) maintenance|"
     "(?:down|closed|offline|unavailable) for (?:\\w+ )?maintenance|"
     "maintenance (?:mode|in progress|en cours)|be right back(?! \\w)|ll be (?:right )?back|"
     "back (?:soon|shortly)|"
     "(?:temporarily|service|briefly|currently) (?:unavailable|offline)|site (?:is )?offline|"
     "wartungs(?:arbeiten|modus)|site en maintenance|en mantenimiento|in manutenzione|"
     "przerwa techniczna|prace (?:konserwacyjne|serwisowe)"},
    {"a check for robots",
     "^(?:just a|one) moment(?:,? please)?(?! \\w)|attention required!|"
     "checking (?:your browser|if the site)|"
     "are you (?:a )?(?:human|robot)|verify(?:ing)? (?:that )?you are (?:a )?human|"
     "^\\W*(?:security check|captcha|access denied|request blocked)\\W*$|ddos.guard|"
     "pardon our interruption|(?:bot|human) verification"},
    {welcome_page,
     "^welcome to (?:nginx|openresty|tengine|centos)|apache2? .*default page|^it works!?$|"
     "test page for the|http server test page|^iis(?:\\d| windows)|caddy works|"
     "default (?:web ?site|server's default) page|web server.s default page|^placeholder page|"
     "domain (?:default page|is parked|is for sale)"},
};

static void *compile_wordings(void *unused G_GNUC_UNUSED) {
    g_autoptr(GString) all = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(wordings); i++)
        g_string_append_printf(all, "%s(%s)", i ? "|" : "", wordings[i].pattern);
    return g_regex_new(all->str, G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL);
}

const char *sg_placeholder_by_wording(const char *text) {
    static GOnce regex = G_ONCE_INIT;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(g_once(&regex, compile_wordings, NULL), text, 0, &match))
        return NULL;
    return wordings[g_match_info_get_match_count(match) - 2].name;
}

const char *sg_welcome_page_by_title(const char *title) {
    return sg_placeholder_by_wording(title) == welcome_page ? welcome_page : NULL;
}

const char *sg_placeholder_by_path(const char *path) {
    g_auto(SgUrlPath) parts;
    sg_url_path_init(&parts, path);
    const char *last = sg_url_path_from_end(&parts, 0);
    g_autofree char *name = g_strndup(last, strcspn(last, "."));
    if (sg_list_has_word("maintenance offline unavailable wartung 503", name))
        return maintenance_page;
    return sg_phrase_traits(name) & SG_WORD_ACCOUNT ? "a log-in page" : NULL;
}

static void *compile_id(void *unused G_GNUC_UNUSED) {
    return g_regex_new("(?<![\\w:-])(?=[\\w:-]*\\d)[\\w:-]{8,}", G_REGEX_RAW | G_REGEX_OPTIMIZE, 0,
                       NULL);
}

/* A new copy without the long words that have a digit, as a request's id or a time has. */
static char *without_ids(const char *text, size_t length) {
    static GOnce regex = G_ONCE_INIT;
    char *rest = g_regex_replace_literal(g_once(&regex, compile_id, NULL), text, (gssize)length, 0,
                                         "", 0, NULL);
    return rest ? rest : g_strndup(text, length);
}

bool sg_same_but_for_ids(const char *a, const char *b) {
    g_autofree char *rest_of_a = without_ids(a, strlen(a));
    g_autofree char *rest_of_b = without_ids(b, strlen(b));
    return strcmp(rest_of_a, rest_of_b) == 0;
}

SgHashSet *sg_lasting_words(SgHtmlParser *parser, const SgHtmlSource *source, const char *url) {
    g_autofree char *html = without_ids(source->bytes, source->length);
    g_autoptr(SgDigest) digest =
        sg_digest_read(parser, &(SgHtmlSource){html, strlen(html), source->content_type});
    g_autoptr(GArray) echo = sg_hash_set_of_words(url);
    return sg_hash_set_minus(digest->words, echo);
}

unsigned sg_word_distance(const SgHashSet *a, const SgHashSet *b) {
    g_autoptr(GArray) common = sg_hash_set_common(a, b);
    return MAX(a->len, b->len) - common->len;
}
