/* Addresses with a page number, such as /blog/page/2/. */
#pragma once

/* A new key that the address shares with the other pages of its series, the first one included. */
char *sg_series_key(const char *url);
