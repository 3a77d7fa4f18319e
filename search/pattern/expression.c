#include "search/pattern/expression.h"

const char *const sg_page_field_names[] = {"title", "url", "anchor", "meta", "text"};

static void clear_term(void *data) {
    SgTerm *term = data;
    g_free(term->word);
    g_free(term->tail);
}

SgExpression *sg_expression_new(SgExpressionKind kind) {
    SgExpression *expression = g_new0(SgExpression, 1);
    expression->kind = kind;
    expression->operands = g_ptr_array_new_with_free_func((GDestroyNotify)sg_expression_free);
    expression->terms = g_array_new(FALSE, FALSE, sizeof(SgTerm));
    g_array_set_clear_func(expression->terms, clear_term);
    return expression;
}

void sg_expression_free(SgExpression *expression) {
    if (!expression)
        return;
    g_ptr_array_unref(expression->operands);
    g_array_unref(expression->terms);
    sg_regex_free(expression->regex);
    g_free(expression);
}

bool sg_expression_has(const SgExpression *expression, SgExpressionKind kind) {
    bool has = expression->kind == kind;
    for (size_t i = 0; i < expression->operands->len && !has; i++)
        has = sg_expression_has(sg_operand(expression, i), kind);
    return has;
}

SgTruth sg_expression_evaluate(const SgExpression *expression, SgConditionTest test, void *data) {
    if (expression->kind > SG_EXPRESSION_NOT)
        return test(expression, data);
    if (expression->kind == SG_EXPRESSION_NOT)
        return SG_YES - sg_expression_evaluate(sg_operand(expression, 0), test, data);
    SgTruth decisive = expression->kind == SG_EXPRESSION_AND ? SG_NO : SG_YES;
    SgTruth truth = SG_YES - decisive;
    for (size_t i = 0; i < expression->operands->len && truth != decisive; i++) {
        SgTruth operand = sg_expression_evaluate(sg_operand(expression, i), test, data);
        truth = decisive == SG_NO ? MIN(truth, operand) : MAX(truth, operand);
    }
    return truth;
}

void sg_expression_visit_satisfying(const SgExpression *expression, SgConditionTest test,
                                    void (*visit)(const SgExpression *condition, void *data),
                                    void *data) {
    if (sg_expression_evaluate(expression, test, data) != (expression->is_negated ? SG_NO : SG_YES))
        return;
    if (expression->kind <= SG_EXPRESSION_NOT) {
        for (size_t i = 0; i < expression->operands->len; i++)
            sg_expression_visit_satisfying(sg_operand(expression, i), test, visit, data);
    } else if (!expression->is_negated) {
        visit(expression, data);
    }
}
