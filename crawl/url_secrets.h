/* Tokens in the query of a start URL, by which preview hosts let a visitor in. A crawl knows each
 * by a mask, which is all that its URLs and outputs ever hold; only a request has the token. */
#pragma once

/* The tokens in addresses as they were typed, in a new list; NULL if there are none. */
char **sg_find_url_secrets(char *const *addresses);

/* A new copy of an address, with masks for its own tokens. */
char *sg_without_url_secrets(const char *address);
