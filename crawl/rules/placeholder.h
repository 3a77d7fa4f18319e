/* Pages that stand in for a whole site: maintenance, a bot check, a web server's welcome. */
#pragma once

#include "page/digest.h"

/* Such as the time, by which two copies of one page may differ. */
enum { SG_STRAY_WORDS = 2 };

/* What a title or heading shows its page to be, such as "a maintenance page"; or NULL. The text
 * must be valid UTF-8. */
const char *sg_placeholder_by_wording(const char *text);

/* The same for a web server's welcome page, the only kind that may have much text. */
const char *sg_welcome_page_by_title(const char *title);

/* The same by the path that a site's start redirects to. */
const char *sg_placeholder_by_path(const char *path);

/* Whether two texts are equal apart from request ids and times. */
bool sg_same_but_for_ids(const char *a, const char *b);

/* The words of the page at `url`, without ids, times and its own address, as a new set. */
SgHashSet *sg_lasting_words(SgHtmlParser *parser, const SgHtmlSource *source, const char *url);

/* How many words would have to be added, dropped or replaced to make the sets equal. */
unsigned sg_word_distance(const SgHashSet *a, const SgHashSet *b);
