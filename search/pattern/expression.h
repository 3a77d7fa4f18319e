/* An expression of the pattern grammar, as a tree. docs/patterns.md describes the grammar. */
#pragma once

#include "search/entities/entities.h"
#include "search/pattern/regex.h"

typedef enum { SG_IN_TITLE, SG_IN_URL, SG_IN_ANCHOR, SG_IN_META, SG_IN_TEXT } SgPageField;

/* By SgPageField. A pattern can name those before SG_IN_TEXT, as in title:iron. */
extern const char *const sg_page_field_names[];

typedef enum { SG_ANY_FORM, SG_EXACT_FORM, SG_PREFIX_FORM } SgWordForm;

/* One word of an expression. */
typedef struct {
    char *word; /* As written. */
    char *tail; /* Symbols that must follow it, as in C++. */
    SgWordForm form;
    bool is_joined;  /* It must directly follow the word before, as in 铸铁. */
    uint32_t number; /* Its index in SgPatterns.terms. */
} SgTerm;

typedef enum {
    SG_EXPRESSION_AND,
    SG_EXPRESSION_OR,
    SG_EXPRESSION_NOT,
    /* The rest are conditions: each is found in a text, or not. */
    SG_EXPRESSION_WORDS, /* A word or a phrase. */
    SG_EXPRESSION_REGEX,
    SG_EXPRESSION_ENTITY,
    SG_EXPRESSION_NEAR,
    SG_EXPRESSION_FIELD,
} SgExpressionKind;

typedef struct {
    SgExpressionKind kind;
    GPtrArray *operands; /* Of SgExpression. */
    GArray *terms;       /* Of SgTerm. */
    SgRegex *regex;
    SgEntityTypes entities;
    uint32_t distance; /* The maximum number of words between the operands of NEAR. */
    SgPageField field;

    /* Set by its SgPatterns. */
    uint32_t number;
    bool is_negated; /* It stands under an odd number of NOTs. */
} SgExpression;

SgExpression *sg_expression_new(SgExpressionKind kind);
void sg_expression_free(SgExpression *expression);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgExpression, sg_expression_free)

static inline SgExpression *sg_operand(const SgExpression *expression, size_t index) {
    return g_ptr_array_index(expression->operands, index);
}

/* Whether it, or anything within it, is of that kind. */
bool sg_expression_has(const SgExpression *expression, SgExpressionKind kind);

typedef enum { SG_NO, SG_MAYBE, SG_YES } SgTruth;
typedef SgTruth (*SgConditionTest)(const SgExpression *condition, void *data);

/* Evaluates AND, OR and NOT in Kleene's three-valued logic. `test` gives the value of each
 * condition. */
SgTruth sg_expression_evaluate(const SgExpression *expression, SgConditionTest test, void *data);

/* Calls `visit` for each condition that helps to make the expression true. */
void sg_expression_visit_satisfying(const SgExpression *expression, SgConditionTest test,
                                    void (*visit)(const SgExpression *condition, void *data),
                                    void *data);
