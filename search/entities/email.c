#include "search/entities/email.h"

#include <string.h>

enum { MAX_LOCAL_PART_LENGTH = 80 };

#define BRACKETED(words) " ?[\\[({<] ?(?:" words ") ?[\\])}>] ?"
#define OBFUSCATED_AT BRACKETED("at|ät|@|małpa|malpa")
#define OBFUSCATED_DOT BRACKETED("dot|punkt|kropka|\\.") "| (?:dot|kropka) "
#define DOT "(?:\\.|" OBFUSCATED_DOT ")"
#define DNS_LABEL "[\\p{Latin}0-9][\\p{Latin}0-9-]*+"

/* File extensions and member names in code, which are not top-level domains. */
#define NOT_A_TLD                                                                                  \
    "png|jpe?g|gif|webp|avif|svg|ico|css|m?js|json|html?|php|pdf|txt|xml|ya?ml|conf|service|"      \
    "class|java|tar|gz|tgz|mp[34]|local|localdomain|setter|getter"
/* Mixed case is rejected: a capitalised word after a full stop is a new sentence. */
#define TLD "(?!(?:" NOT_A_TLD ")\\b)(?-i:[a-z]{2,18}|[A-Z]{2,18}|Com|Org|Net|De|Pl)(?!\\w)"

static const char local_part[] =
    "(?<![\\p{Latin}0-9_%+/\\\\])[a-z0-9_](?:[a-z0-9_%+-]|'(?=\\w)|" DOT "(?=\\w))*+\\z";

/* Not the login of "git@host.org:path", nor a call such as "a@b.transpose()". */
static const char domain[] =
    "\\G(?>(?:" DNS_LABEL DOT ")+" TLD ")(?![(@]|:[\\w/~]|/\\w+[/.]|\\.(?-i)[a-z0-9])";

static const char plain_at[] = "\\G(?: @ |@)";
static const char bracketed_at[] = "\\G" OBFUSCATED_AT;
/* A bare "at" is an everyday word, so the dot must be spelt out too. */
static const char spelt_at[] =
    "\\G at (?=(?!the )(?:" DNS_LABEL DOT ")*?" DNS_LABEL "(?:" OBFUSCATED_DOT
    ")(?:com|org|net|edu|gov|info|io|de|pl|uk|ca|eu|at|ch|fr)\\b)";
static const char obfuscated_dot[] = "\\G(?:" OBFUSCATED_DOT ")";
static const char url_credentials[] = "://[^\\s/]*\\z";

static void append_deobfuscated(SgEntityFinder *finder, SgScanSpan part) {
    for (size_t at = part.start; at < part.end;) {
        SgScanSpan dot;
        if (strchr(" [({<", finder->text[at]) && sg_scan_after(finder, obfuscated_dot, at, &dot)) {
            g_string_append_c(finder->value, '.');
            at = dot.end;
        } else {
            g_string_append_c(finder->value, g_ascii_tolower(finder->text[at++]));
        }
    }
}

static void read_around_at_sign(SgEntityFinder *finder, const char *sign_pattern, size_t at) {
    SgScanSpan sign;
    SgScanSpan before;
    SgScanSpan after;
    if (sg_scan_at(finder, at - 1) == ' ')
        at--;
    if (!sg_scan_after(finder, sign_pattern, at, &sign) ||
        !sg_scan_after(finder, domain, sign.end, &after) ||
        !sg_scan_before(finder, local_part, sign.start, MAX_LOCAL_PART_LENGTH, &before) ||
        sg_scan_before(finder, url_credentials, before.start, MAX_LOCAL_PART_LENGTH, NULL))
        return;
    g_string_truncate(finder->value, 0);
    append_deobfuscated(finder, before);
    g_string_append_c(finder->value, '@');
    append_deobfuscated(finder, after);
    sg_scan_add(finder, SG_ENTITY_EMAIL, (SgScanSpan){before.start, after.end}, NULL);
}

static bool may_open_obfuscated_at(const SgEntityFinder *finder, size_t bracket) {
    size_t at = bracket + 1 + (sg_scan_at(finder, bracket + 1) == ' ');
    char first = sg_scan_at(finder, at);
    char second = g_ascii_tolower(sg_scan_at(finder, at + 1));
    return first == '@' || first == "ä"[0] || (first == 'm' && second == 'a') ||
           ((first | 0x20) == 'a' && second == 't');
}

void sg_emails_scan(SgEntityFinder *finder) {
    const char *text = finder->text;
    for (size_t at = 0; (at += strcspn(text + at, "@[({<")) < finder->length; at++) {
        if (text[at] == '@')
            read_around_at_sign(finder, plain_at, at);
        else if (may_open_obfuscated_at(finder, at))
            read_around_at_sign(finder, bracketed_at, at);
    }
    if (!strstr(text, "dot") && !strstr(text, "DOT"))
        return;
    for (const char *at = text; (at = strcasestr(at, " at ")); at++)
        read_around_at_sign(finder, spelt_at, (size_t)(at - text));
}
