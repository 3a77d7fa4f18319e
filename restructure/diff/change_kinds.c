#include "restructure/diff/change_kinds.h"

#define CHANGES(X)                                                                                 \
    X(LOST, "lost", "An old URL that worked now fails")                                            \
    X(TO_HOME, "to-home", "An old URL is sent to the home page")                                   \
    X(CHAINED, "chained", "An old URL takes several redirects")                                    \
    X(TEMPORARY, "temporary", "An old URL has a redirect that is not permanent")                   \
    X(BROKEN_LINK, "broken-link", "A link is newly broken")                                        \
    X(BLOCKED, "blocked", "robots.txt now blocks the page")                                        \
    X(NOINDEX, "noindex", "The page now asks not to be indexed")                                   \
    X(UNREACHABLE, "unreachable", "Links no longer lead to the page")                              \
    X(REMOVED, "removed", "The page is gone")                                                      \
    X(MERGED, "merged", "The page became part of another")                                         \
    X(MOVED, "moved", "The page has a new address")                                                \
    X(ADDED, "added", "The page is new")                                                           \
    X(DEEPER, "deeper", "The page takes more clicks to reach")                                     \
    X(LOST_INLINKS, "lost-inlinks", "Fewer pages link to the page")                                \
    X(LOST_RANK, "lost-rank", "The page lost a tenth of its PageRank or more")                     \
    X(CONTENT, "content", "The page's own text was edited")                                        \
    X(TITLE, "title", "The page has another title")                                                \
    X(CANONICAL, "canonical", "The page names another canonical URL")                              \
    X(REACHABLE, "reachable", "Links now lead to a former orphan")                                 \
    X(SHALLOWER, "shallower", "The page takes fewer clicks to reach")

#define NAME(kind, name, meaning) [SG_CHANGE_##kind] = (name),
#define MEANING(kind, name, meaning) [SG_CHANGE_##kind] = (meaning),

const char *const sg_change_names[SG_CHANGE_KIND_COUNT + 1] = {CHANGES(NAME)};
const char *const sg_change_meanings[SG_CHANGE_KIND_COUNT] = {CHANGES(MEANING)};
