#include "page/url/url_host.h"

#include "page/url/url_escape.h"

#include <arpa/inet.h>
#include <string.h>
#include <unicode/uidna.h>

enum { IPV6_PIECES = 8, LONGEST_DOMAIN = 1024 };

/* inet_ntop would write some addresses with a dotted end, which browsers do not. */
static bool append_ipv6(GString *url, const char *text) {
    uint16_t pieces[IPV6_PIECES];
    if (inet_pton(AF_INET6, text, pieces) != 1)
        return false;
    int gap = -1;
    int gap_length = 1;
    for (int i = 0, zeros = 0; i < IPV6_PIECES; i++) {
        zeros = pieces[i] ? 0 : zeros + 1;
        if (zeros > gap_length) {
            gap_length = zeros;
            gap = i + 1 - zeros;
        }
    }
    g_string_append_c(url, '[');
    for (int i = 0; i < IPV6_PIECES; i++) {
        if (i == gap) {
            g_string_append(url, i == 0 ? "::" : ":");
            i += gap_length - 1;
        } else {
            g_string_append_printf(url, i + 1 < IPV6_PIECES ? "%x:" : "%x", ntohs(pieces[i]));
        }
    }
    g_string_append_c(url, ']');
    return true;
}

/* Decimal, octal or hexadecimal; -1 if it is no number. */
static int64_t ipv4_number(const char *text) {
    bool hexadecimal = g_str_has_prefix(text, "0x");
    int radix = hexadecimal ? 16 : text[0] == '0' ? 8 : 10;
    int64_t number = *text ? 0 : -1;
    for (text += hexadecimal ? 2 : 0; *text; text++) {
        int digit = g_ascii_xdigit_value(*text);
        if (digit < 0 || digit >= radix)
            return -1;
        number = MIN(number * radix + digit, (int64_t)UINT32_MAX + 1);
    }
    return number;
}

static bool ends_in_a_number(const char *name) {
    const char *dot = strrchr(name, '.');
    const char *label = dot ? dot + 1 : name;
    return *label && (!label[strspn(label, "0123456789")] || ipv4_number(label) >= 0);
}

static bool append_ipv4(GString *url, const char *name) {
    g_auto(GStrv) parts = g_strsplit(name, ".", 5);
    int64_t address = 0;
    for (int i = 0; parts[i]; i++) {
        int64_t number = ipv4_number(parts[i]);
        int bits = parts[i + 1] ? 8 : 32 - 8 * i;
        if (i == 4 || number < 0 || number >> bits != 0)
            return false;
        address = address << bits | number;
    }
    char text[INET_ADDRSTRLEN];
    inet_ntop(AF_INET, &(struct in_addr){htonl((uint32_t)address)}, text, sizeof text);
    g_string_append(url, text);
    return true;
}

static bool domain_to_ascii(GString *name) {
    const uint32_t tolerated = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                               UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
                               UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;
    if (name->len > LONGEST_DOMAIN)
        return false;
    UErrorCode status = U_ZERO_ERROR;
    UIDNA *idna = uidna_openUTS46(
        UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII, &status);
    UIDNAInfo info = UIDNA_INFO_INITIALIZER;
    char ascii[LONGEST_DOMAIN];
    int32_t length = uidna_nameToASCII_UTF8(idna, name->str, (int32_t)name->len, ascii,
                                            sizeof ascii, &info, &status);
    uidna_close(idna);
    if (U_FAILURE(status) || (info.errors & ~tolerated))
        return false;
    g_string_append_len(g_string_truncate(name, 0), ascii, length);
    return true;
}

static bool is_valid_domain(const GString *name) {
    for (size_t i = 0; i < name->len; i++)
        if (name->str[i] <= ' ' || strchr("#%/:<>?@[\\]^|\x7F", name->str[i]))
            return false;
    return name->len > 0;
}

bool sg_url_append_host(GString *url, const char *from, const char *to) {
    g_autoptr(GString) name = g_string_new(NULL);
    if (*from == '[') {
        if (to[-1] != ']')
            return false;
        return append_ipv6(url, g_string_append_len(name, from + 1, to - from - 2)->str);
    }

    bool is_ascii = true;
    for (const char *at = from; at < to; at++) {
        int escaped = sg_url_unescape(at);
        int byte = escaped < 0 ? (unsigned char)*at : escaped;
        at += escaped < 0 ? 0 : 2;
        is_ascii &= byte < 128;
        g_string_append_c(name, g_ascii_tolower((char)byte));
    }
    if ((!is_ascii && !domain_to_ascii(name)) || !is_valid_domain(name))
        return false;

    g_autofree char *undotted = g_strndup(name->str, name->len - (name->str[name->len - 1] == '.'));
    if (ends_in_a_number(undotted))
        return append_ipv4(url, undotted);
    g_string_append(url, name->str);
    return true;
}
