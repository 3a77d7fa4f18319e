/* Users' regular expressions, on PCRE2, with a bound on the work that one text may cost. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Threads may share one. */
typedef struct SgRegex SgRegex;

/* It ignores letter case. On failure `error_offset` is the byte of `source` that is at fault. */
SgRegex *sg_regex_new(const char *source, size_t *error_offset, GError **error);
void sg_regex_free(SgRegex *regex);

const char *sg_regex_source(const SgRegex *regex);

/* Working memory for searches. Each thread needs its own. */
typedef struct SgRegexScratch SgRegexScratch;

SgRegexScratch *sg_regex_scratch_new(void);
void sg_regex_scratch_free(SgRegexScratch *scratch);

typedef enum { SG_REGEX_NONE, SG_REGEX_FOUND, SG_REGEX_RUNAWAY } SgRegexResult;

/* Finds the next match that is not empty in `text`, which is valid UTF-8, from `*end` on. */
SgRegexResult sg_regex_next(const SgRegex *regex, SgRegexScratch *scratch, const char *text,
                            size_t length, size_t *start, size_t *end);

/* The same for further matches, which share the step limit of the last sg_regex_next. */
SgRegexResult sg_regex_continue(const SgRegex *regex, SgRegexScratch *scratch, const char *text,
                                size_t length, size_t *start, size_t *end);
