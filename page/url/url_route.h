/* Routes: the fragments, such as "#/a" and "#!/a", by which an application names its pages. The URL
 * of such a page is the identity of its document and then the route. */
#pragma once

#include "page/url/url_identity.h"

/* Whether a fragment, without its "#", has the form of a route. */
bool sg_fragment_is_route(const char *fragment);

/* Appends `fragment` to an identity if it is a route. The root route is the document itself. */
void sg_url_append_route(GString *identity, const char *fragment, const SgUrlRules *rules);

/* As sg_url_identity, but it keeps a route. */
char *sg_url_identity_with_route(const char *reference, const char *base, const SgUrlRules *rules);

/* The route of a URL with its "#", or the empty string at its end. */
const char *sg_url_route(const char *url);

/* The URL without its route, as a new string. */
char *sg_url_document(const char *url);
