#include "search/pattern/regex.h"

#include "base/error.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* The limit is in steps, not seconds, so that the outcome is the same on every machine. PCRE2's
 * match limit restarts at each start position, so it does not bound the work on a long text. We
 * therefore set it low. A search that exceeds it, or has a long text, uses a slower compilation
 * whose callouts count every step. */
enum { FAST_MATCH_LIMIT = 1000, MAX_FAST_TEXT_LENGTH = 2048 };
enum { MAX_STEPS = 5000000, MAX_STEPS_PER_BYTE = 200, BYTES_PER_STEP = 16 };
enum { INITIAL_STACK_SIZE = 32 << 10, MAX_STACK_SIZE = 64 << 20 };

struct SgRegex {
    char *source;
    pcre2_code *fast;
    pcre2_code *counting;
    gsize is_counting_ready;
};

struct SgRegexScratch {
    pcre2_match_data *match;
    pcre2_match_context *limits;
    pcre2_jit_stack *stack;
    int64_t steps_left;
    size_t position;
};

static pcre2_code *compile(const char *source, uint32_t options, size_t *error_offset,
                           GError **error) {
    int cause;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED,
                      options | PCRE2_UTF | PCRE2_UCP | PCRE2_CASELESS | PCRE2_NEVER_BACKSLASH_C,
                      &cause, error_offset, NULL);
    if (!code) {
        char message[256];
        pcre2_get_error_message(cause, (PCRE2_UCHAR *)message, sizeof message);
        sg_fail_usage(error, "%s", message);
    }
    return code;
}

SgRegex *sg_regex_new(const char *source, size_t *error_offset, GError **error) {
    SgRegex *regex = g_new0(SgRegex, 1);
    regex->source = g_strdup(source);
    regex->fast = compile(source, 0, error_offset, error);
    if (regex->fast)
        regex->counting = compile(source, PCRE2_AUTO_CALLOUT, error_offset, error);
    if (regex->counting)
        pcre2_jit_compile(regex->fast, PCRE2_JIT_COMPLETE); /* If it cannot, PCRE2 interprets. */
    else
        g_clear_pointer(&regex, sg_regex_free);
    return regex;
}

void sg_regex_free(SgRegex *regex) {
    if (!regex)
        return;
    pcre2_code_free(regex->fast);
    pcre2_code_free(regex->counting);
    g_free(regex->source);
    g_free(regex);
}

const char *sg_regex_source(const SgRegex *regex) {
    return regex->source;
}

/* A quantifier can cross the whole text in one step, so the distance counts too. */
static int count_step(pcre2_callout_block *step, void *data) {
    SgRegexScratch *scratch = data;
    size_t position = step->current_position;
    scratch->steps_left -=
        1 + (int64_t)(position - MIN(position, scratch->position)) / BYTES_PER_STEP;
    scratch->position = position;
    return scratch->steps_left < 0 ? PCRE2_ERROR_CALLOUT : 0;
}

SgRegexScratch *sg_regex_scratch_new(void) {
    SgRegexScratch *scratch = g_new(SgRegexScratch, 1);
    *scratch =
        (SgRegexScratch){pcre2_match_data_create(1, NULL), pcre2_match_context_create(NULL),
                         pcre2_jit_stack_create(INITIAL_STACK_SIZE, MAX_STACK_SIZE, NULL), 0, 0};
    pcre2_set_callout(scratch->limits, count_step, scratch);
    pcre2_set_heap_limit(scratch->limits, MAX_STACK_SIZE >> 10);
    pcre2_jit_stack_assign(scratch->limits, NULL, scratch->stack);
    return scratch;
}

void sg_regex_scratch_free(SgRegexScratch *scratch) {
    if (!scratch)
        return;
    pcre2_match_data_free(scratch->match);
    pcre2_match_context_free(scratch->limits);
    pcre2_jit_stack_free(scratch->stack);
    g_free(scratch);
}

/* JIT compilation of this variant is slow, and most searches never need it. */
static const pcre2_code *compiled_with_step_count(const SgRegex *regex) {
    gsize *is_ready = (gsize *)&regex->is_counting_ready;
    if (g_once_init_enter(is_ready)) {
        pcre2_jit_compile(regex->counting, PCRE2_JIT_COMPLETE);
        g_once_init_leave(is_ready, 1);
    }
    return regex->counting;
}

static int search(const pcre2_code *code, uint32_t limit, SgRegexScratch *scratch, const char *text,
                  size_t length, size_t from) {
    pcre2_set_match_limit(scratch->limits, limit);
    return pcre2_match(code, (PCRE2_SPTR)text, length, from, PCRE2_NOTEMPTY | PCRE2_NO_UTF_CHECK,
                       scratch->match, scratch->limits);
}

SgRegexResult sg_regex_next(const SgRegex *regex, SgRegexScratch *scratch, const char *text,
                            size_t length, size_t *start, size_t *end) {
    scratch->steps_left = MAX_STEPS + MAX_STEPS_PER_BYTE * (int64_t)(length - *end);
    return sg_regex_continue(regex, scratch, text, length, start, end);
}

SgRegexResult sg_regex_continue(const SgRegex *regex, SgRegexScratch *scratch, const char *text,
                                size_t length, size_t *start, size_t *end) {
    scratch->position = *end;
    int result = length - *end > MAX_FAST_TEXT_LENGTH
                     ? PCRE2_ERROR_MATCHLIMIT
                     : search(regex->fast, FAST_MATCH_LIMIT, scratch, text, length, *end);
    if (result == PCRE2_ERROR_MATCHLIMIT)
        result = search(compiled_with_step_count(regex), UINT32_MAX, scratch, text, length, *end);
    if (result < 0)
        return result == PCRE2_ERROR_NOMATCH ? SG_REGEX_NONE : SG_REGEX_RUNAWAY;
    const size_t *found = pcre2_get_ovector_pointer(scratch->match);
    *start = found[0];
    *end = found[1];
    return SG_REGEX_FOUND;
}
