#include "crawl/fetch/address.h"

#include "page/url/url.h"

#include <arpa/inet.h>
#include <libpsl.h>
#include <string.h>

bool sg_url_is_loopback(const char *url) {
    g_autofree char *host = sg_url_host(url);
    return strcmp(host, "localhost") == 0 || g_str_has_suffix(host, ".localhost") ||
           strcmp(host, "[::1]") == 0 || strcmp(host, "0.0.0.0") == 0 ||
           (g_str_has_prefix(host, "127.") && g_hostname_is_ip_address(host));
}

const char *sg_registered_domain(const char *host) {
    bool is_address = *host == '[' || g_hostname_is_ip_address(host);
    return is_address ? NULL : psl_registrable_domain(psl_builtin(), host);
}

static bool is_public_ipv4(const uint8_t bytes[4]) {
    static const struct {
        uint32_t network;
        int bits;
    } reserved[] = {
        {0x00000000, 8},  {0x0A000000, 8},  {0x64400000, 10}, {0x7F000000, 8},  {0xA9FE0000, 16},
        {0xAC100000, 12}, {0xC0000000, 24}, {0xC0A80000, 16}, {0xC6120000, 15}, {0xE0000000, 3},
    };
    uint32_t address;
    memcpy(&address, bytes, sizeof address);
    for (size_t i = 0; i < G_N_ELEMENTS(reserved); i++)
        if ((ntohl(address) ^ reserved[i].network) >> (32 - reserved[i].bits) == 0)
            return false;
    return true;
}

bool sg_address_is_public(const char *address) {
    static const uint8_t mapped[12] = {[10] = 0xFF, [11] = 0xFF};
    static const uint8_t translated[12] = {0x00, 0x64, 0xFF, 0x9B};
    uint8_t bytes[16];
    if (inet_pton(AF_INET, address, bytes) == 1)
        return is_public_ipv4(bytes);
    if (inet_pton(AF_INET6, address, bytes) != 1)
        return false;
    if (memcmp(bytes, mapped, sizeof mapped) == 0 ||
        memcmp(bytes, translated, sizeof translated) == 0)
        return is_public_ipv4(bytes + 12);
    return bytes[0] >> 5 == 1; /* 2000::/3 */
}
