/* Whose hosts and addresses are: this machine's, a registrant's, or the public Internet's. */
#pragma once

#include <stdbool.h>

/* By its name alone: a name that only resolves to loopback may stand for any server. */
bool sg_url_is_loopback(const char *url);

/* The part of `host` that its owner has registered, such as "firm.co.uk"; NULL if there is none. */
const char *sg_registered_domain(const char *host);

/* False for loopback, private, link-local and other reserved ranges, and for what is no address. */
bool sg_address_is_public(const char *address);
