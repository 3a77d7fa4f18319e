#include "crawl/rules/traps.h"

#include "crawl/rules/trap_signs.h"
#include "page/url/url.h"

#include <xxhash.h>

typedef struct {
    const char *name;
    uint32_t allowance;
    uint32_t per_new_part;
    uint32_t put_off_after;
} Policy;

static const Policy policies[SG_TRAP_KIND_COUNT] = {
    [SG_TRAP_REPEAT] = {"a repeating path", 0, 0, 0},
    [SG_TRAP_CALENDAR] = {"an endless calendar", 400, 5, 20},
    [SG_TRAP_PAST_DATE] = {"an endless calendar", 400, 5, 20},
    [SG_TRAP_FAR_DATE] = {"an endless calendar", 24, 5, 0},
    [SG_TRAP_ONE_TIME] = {"a parameter that changes at each visit", 300, 1, 20},
    [SG_TRAP_TWO_FILTERS] = {"filter pages that multiply", 300, 40, 20},
    [SG_TRAP_FILTERS] = {"filter pages that multiply", 300, 10, 20},
    [SG_TRAP_SHUFFLE] = {"a repeating path", 300, 10, 20},
    [SG_TRAP_PAGINATION] = {"endless pagination", 5000, 0, 1000},
    [SG_TRAP_COUNTER] = {"an endless counter", 25000, 0, 1000},
};

enum {
    PER_PAGE_WITH_NEW_WORDS = 5,
    ARCHIVE_ALLOWANCE = 5000,
    MOST_LINKS_OF_A_LEAF = 6, /* With a query or a list. A page of filters offers many more. */
    MOST_FREE_LEAVES = 30000,
};

typedef struct {
    uint64_t earned;
    uint64_t spent;
    uint32_t free_leaves;
    uint32_t put_off_after;
    GQueue held;
    GHashTable *words;
} Budget;

struct SgTraps {
    bool is_on;
    SgTrapSigns *signs; /* NULL in a folder. */
    GArray *kinds;      /* A byte for each URL. */
    Budget budgets[SG_TRAP_KIND_COUNT];
    GHashTable *areas; /* Where URLs were put off, from area_of(); NULL without --max-pages. */
};

SgTraps *sg_traps_new(const SgCrawlOptions *options, bool in_folder) {
    SgTraps *traps = g_new0(SgTraps, 1);
    traps->is_on = !options->no_trap_guard;
    g_autoptr(GDateTime) now = g_date_time_new_from_unix_utc(options->now);
    traps->signs = in_folder ? NULL : sg_trap_signs_new(g_date_time_get_year(now));
    traps->kinds = g_array_new(FALSE, TRUE, 1);
    traps->areas = options->max_pages == SG_UNLIMITED ? NULL : g_hash_table_new(NULL, NULL);
    for (SgTrapKind kind = 0; kind < SG_TRAP_KIND_COUNT; kind++) {
        /* Under --max-pages, a trap is put off after a tenth of the limit. Counters are exempt,
         * since many real URLs have numbers. */
        uint32_t share = kind == SG_TRAP_COUNTER ? SG_UNLIMITED : options->max_pages / 10;
        traps->budgets[kind].put_off_after = MIN(policies[kind].put_off_after, share);
        traps->budgets[kind].words = g_hash_table_new(NULL, NULL);
    }
    return traps;
}

void sg_traps_free(SgTraps *traps) {
    if (!traps)
        return;
    g_clear_pointer(&traps->signs, sg_trap_signs_free);
    g_array_unref(traps->kinds);
    g_clear_pointer(&traps->areas, g_hash_table_unref);
    for (SgTrapKind kind = 0; kind < SG_TRAP_KIND_COUNT; kind++) {
        g_queue_clear(&traps->budgets[kind].held);
        g_hash_table_unref(traps->budgets[kind].words);
    }
    g_free(traps);
}

static SgTrapKind kind_of(const SgTraps *traps, uint32_t number) {
    return number < traps->kinds->len ? g_array_index(traps->kinds, uint8_t, number) : SG_TRAP_NONE;
}

static bool spend(SgTraps *traps, SgTrapKind kind) {
    Budget *budget = &traps->budgets[kind];
    /* Past dates count as an archive, unless a calendar has used up its future dates. */
    bool is_archive = kind == SG_TRAP_PAST_DATE &&
                      traps->budgets[SG_TRAP_CALENDAR].held.length == 0 &&
                      traps->budgets[SG_TRAP_FAR_DATE].held.length == 0;
    bool covered = budget->spent <
                   policies[kind].allowance + budget->earned + (is_archive ? ARCHIVE_ALLOWANCE : 0);
    budget->spent += covered;
    return covered;
}

static SgTrapKind suspected_kind(SgTraps *traps, const char *path, const char *source) {
    if (sg_path_repeats(path))
        return SG_TRAP_REPEAT;
    if (!traps->signs)
        return SG_TRAP_NONE;
    SgTrapSign sign = sg_trap_sign_of_mixture(traps->signs, path, source);
    traps->budgets[sign.kind].earned += sign.new_parts * policies[sign.kind].per_new_part;
    bool reuses_old_parts = sign.kind != SG_TRAP_NONE && sign.new_parts == 0;
    SgTrapKind counting = sg_trap_sign_of_counting(traps->signs, path, source);
    /* The next page of a long list is no trap, even if its URL also names a language or an order.
     */
    bool is_next_page = sign.is_new_page_number && counting != SG_TRAP_NONE;
    return reuses_old_parts && !is_next_page ? sign.kind : counting;
}

/* A date or a number is suspect only while all pages that link to it have one too. */
static bool is_linked_by_ordinary_page(const SgTraps *traps, SgTrapKind kind, const char *source) {
    if (kind == SG_TRAP_CALENDAR || kind == SG_TRAP_PAST_DATE || kind == SG_TRAP_FAR_DATE)
        return !sg_path_has_date(traps->signs, source);
    return (kind == SG_TRAP_PAGINATION || kind == SG_TRAP_COUNTER) &&
           !strpbrk(source, "0123456789");
}

/* The script that a query goes to, or else the top folder. */
static void *area_of(const char *path) {
    size_t length = strchr(path, '?') ? strcspn(path, "?") : 1 + strcspn(path + 1, "/");
    return GSIZE_TO_POINTER(XXH3_64bits(path, length));
}

bool sg_traps_is_near(const SgTraps *traps, const char *url) {
    return traps->areas && g_hash_table_contains(traps->areas, area_of(sg_url_split(url).path));
}

SgTrapVerdict sg_traps_judge(SgTraps *traps, uint32_t number, const char *url, const char *source) {
    if (!traps->is_on)
        return SG_TRAP_GO;
    const char *path = sg_url_split(url).path;
    const char *source_path = sg_url_split(source).path;
    SgTrapKind kind = kind_of(traps, number);
    if (kind != SG_TRAP_NONE)
        return is_linked_by_ordinary_page(traps, kind, source_path) ? SG_TRAP_GO : SG_TRAP_HOLD;

    kind = suspected_kind(traps, path, source_path);
    if (kind == SG_TRAP_NONE)
        return SG_TRAP_GO;
    g_array_set_size(traps->kinds, MAX(traps->kinds->len, number + 1));
    g_array_index(traps->kinds, uint8_t, number) = (uint8_t)kind;
    Budget *budget = &traps->budgets[kind];
    bool is_covered = spend(traps, kind);
    if (is_covered && budget->spent <= budget->put_off_after)
        return SG_TRAP_GO;
    if (traps->areas)
        g_hash_table_add(traps->areas, area_of(path));
    if (is_covered)
        return SG_TRAP_PUT_OFF;
    g_queue_push_tail(&budget->held, GUINT_TO_POINTER(number));
    return SG_TRAP_HOLD;
}

/* Adds the words of `text`, and returns whether any was new. Generated pages differ in their
 * numbers, so words with digits count only `with_numbers`. */
static bool learn_words(GHashTable *words, const char *text, bool with_numbers) {
    bool has_new_words = false;
    while (*text) {
        size_t length = 0;
        bool has_digit = false;
        for (; g_ascii_isalnum(text[length]) || (text[length] & 0x80); length++)
            has_digit |= g_ascii_isdigit(text[length]);
        if (length > 0 && (with_numbers || !has_digit))
            has_new_words |= g_hash_table_add(words, GSIZE_TO_POINTER(XXH3_64bits(text, length)));
        text += MAX(length, 1);
    }
    return has_new_words;
}

static bool is_leaf(const SgPage *page) {
    unsigned queries = 0;
    for (unsigned i = 0; i < page->targets->len; i++)
        queries +=
            strpbrk(sg_page_text(page, g_array_index(page->targets, uint32_t, i)), "?+,") != NULL;
    return queries <= MOST_LINKS_OF_A_LEAF;
}

void sg_traps_learn(SgTraps *traps, uint32_t number, const SgPage *page) {
    SgTrapKind kind = kind_of(traps, number);
    if (kind == SG_TRAP_NONE || kind == SG_TRAP_REPEAT)
        return;
    Budget *budget = &traps->budgets[kind];
    /* The copies that a changing parameter makes do not even differ in their numbers. */
    bool has_new_words =
        learn_words(budget->words, sg_page_text(page, page->title), kind == SG_TRAP_ONE_TIME);
    for (unsigned i = 0; i < page->links->len; i++) {
        const char *anchor = sg_page_text(page, g_array_index(page->links, SgPageLink, i).anchor);
        has_new_words |= learn_words(budget->words, anchor, false);
    }
    budget->earned += has_new_words ? PER_PAGE_WITH_NEW_WORDS : 0;
    /* A grid of real pages, such as books by chapter and language, does not multiply. */
    bool is_filtered = kind == SG_TRAP_TWO_FILTERS || kind == SG_TRAP_FILTERS;
    if (is_filtered && budget->free_leaves < MOST_FREE_LEAVES && is_leaf(page)) {
        budget->free_leaves++;
        budget->earned++;
    }
}

bool sg_traps_release(SgTraps *traps, uint32_t *number) {
    for (SgTrapKind kind = 0; kind < SG_TRAP_KIND_COUNT; kind++) {
        if (!g_queue_is_empty(&traps->budgets[kind].held) && spend(traps, kind)) {
            *number = GPOINTER_TO_UINT(g_queue_pop_head(&traps->budgets[kind].held));
            return true;
        }
    }
    return false;
}

const char *sg_traps_name(const SgTraps *traps, uint32_t number) {
    return policies[kind_of(traps, number)].name;
}
