#include "page/extraction.h"

#include "base/error.h"
#include "page/squeeze.h"

#include <libxml/HTMLparser.h>
#include <libxml/xpathInternals.h>
#include <math.h>

enum {
    LONGEST_VALUE = 32000,      /* A cell of a spreadsheet holds little more. */
    MOST_OPERATIONS = 100000000 /* For one expression on one page. */
};

typedef struct {
    char *name;
    xmlXPathCompExprPtr expression;
    SgExtractedType type;
} Definition;

struct SgExtractor {
    GArray *definitions;
    xmlXPathContextPtr context; /* It has the open page. */
    GString *text;
};

static void clear_definition(void *data) {
    Definition *definition = data;
    g_free(definition->name);
    xmlXPathFreeCompExpr(definition->expression);
}

#if LIBXML_VERSION >= 21200
static void ignore_error(void *data G_GNUC_UNUSED, const xmlError *error G_GNUC_UNUSED) {
}
#else
static void ignore_error(void *data G_GNUC_UNUSED, xmlError *error G_GNUC_UNUSED) {
}
#endif

static void set_document(SgExtractor *extractor, xmlDocPtr document) {
    xmlFreeDoc(extractor->context->doc);
    extractor->context->doc = document;
}

static xmlXPathObjectPtr evaluate(SgExtractor *extractor, xmlXPathCompExprPtr expression) {
    xmlXPathContextPtr context = extractor->context;
    context->node = (xmlNodePtr)context->doc;
    context->opCount = 0;
    return xmlXPathCompiledEval(expression, context);
}

/* libxml2 looks a function up only when it is called, and prints the failure. This returns the
 * first that XPath 1.0 lacks as a new string, or NULL. */
static char *unknown_function(const SgExtractor *extractor, const char *xpath) {
    g_autoptr(GRegex) call = g_regex_new("(?:'[^']*'|\"[^\"]*\"|\\b(?:node|text|comment|processing-"
                                         "instruction|and|or|div|mod)\\s*\\()"
                                         "(*SKIP)(*FAIL)|[A-Za-z][\\w.-]*(?=\\s*\\()",
                                         G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(call, xpath, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 0);
        if (!xmlXPathFunctionLookup(extractor->context, (const xmlChar *)name))
            return g_steal_pointer(&name);
    }
    return NULL;
}

/* An expression of XPath 1.0 has the same type on every page, so an empty one shows it. */
static bool define(SgExtractor *extractor, const char *text, GError **error) {
    if (!g_regex_match_simple("^[a-z][a-z0-9_]*=", text, G_REGEX_RAW, 0))
        return sg_fail_usage(error,
                             "'%s' is not NAME=XPATH with a name of lower-case letters, digits "
                             "and _, such as author=//meta[@name=\"author\"]/@content",
                             text);
    const char *xpath = strchr(text, '=') + 1;
    g_autofree char *function = unknown_function(extractor, xpath);
    if (function)
        return sg_fail_usage(error, "XPath 1.0 has no function %s()", function);
    Definition definition = {g_strndup(text, strcspn(text, "=")),
                             xmlXPathCtxtCompile(extractor->context, (const xmlChar *)xpath),
                             SG_EXTRACTED_TEXT};
    xmlXPathObjectPtr sample =
        definition.expression ? evaluate(extractor, definition.expression) : NULL;
    bool is_valid = sample;
    if (sample && (sample->type == XPATH_NUMBER || sample->type == XPATH_BOOLEAN))
        definition.type = sample->type == XPATH_NUMBER ? SG_EXTRACTED_NUMBER : SG_EXTRACTED_BOOLEAN;
    xmlXPathFreeObject(sample);
    g_array_append_val(extractor->definitions, definition);
    return is_valid || sg_fail_usage(error, "'%s' is no expression of XPath 1.0", xpath);
}

SgExtractor *sg_extractor_new(char *const *definitions, GError **error) {
    xmlInitParser();
    g_autoptr(SgExtractor) extractor = g_new(SgExtractor, 1);
    *extractor = (SgExtractor){g_array_new(FALSE, FALSE, sizeof(Definition)),
                               xmlXPathNewContext(xmlNewDoc(NULL)), g_string_new(NULL)};
    g_array_set_clear_func(extractor->definitions, clear_definition);
    extractor->context->error = ignore_error;
    extractor->context->opLimit = MOST_OPERATIONS;
    for (; *definitions; definitions++)
        if (!define(extractor, *definitions, error))
            return NULL;
    return g_steal_pointer(&extractor);
}

void sg_extractor_free(SgExtractor *extractor) {
    if (!extractor)
        return;
    g_array_unref(extractor->definitions);
    set_document(extractor, NULL);
    xmlXPathFreeContext(extractor->context);
    g_string_free(extractor->text, TRUE);
    g_free(extractor);
}

const char *sg_extractor_name(const SgExtractor *extractor, size_t index) {
    return g_array_index(extractor->definitions, Definition, index).name;
}

SgExtractedType sg_extractor_type(const SgExtractor *extractor, size_t index) {
    return g_array_index(extractor->definitions, Definition, index).type;
}

bool sg_extractor_open(SgExtractor *extractor, SgHtmlParser *parser, const SgHtmlSource *source) {
    SgHtmlSource text = sg_html_decode(parser, source);
    set_document(extractor,
                 htmlReadMemory(text.bytes, (int)MIN(text.length, INT_MAX), NULL, "UTF-8",
                                HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                                    HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC | XML_PARSE_HUGE));
    if (extractor->context->doc)
        xmlXPathOrderDocElems(extractor->context->doc);
    return extractor->context->doc;
}

/* Takes over `text`. */
static void append_value(GString *values, xmlChar *text) {
    g_autofree char *valid = g_utf8_make_valid(text ? (char *)text : "", -1);
    xmlFree(text);
    g_autoptr(GString) value = g_string_new(NULL);
    sg_squeeze_append(value, 0, valid, strlen(valid));
    size_t room = LONGEST_VALUE - MIN(values->len, LONGEST_VALUE);
    if (value->len > 0 && sg_squeeze_end(value, 0, room) > 0)
        g_string_append_printf(values, "%s%s", values->len > 0 ? " | " : "", value->str);
}

SgExtracted sg_extractor_value(SgExtractor *extractor, size_t index) {
    xmlXPathObjectPtr result =
        evaluate(extractor, g_array_index(extractor->definitions, Definition, index).expression);
    GString *text = g_string_truncate(extractor->text, 0);
    double number = NAN;
    if (result && result->type == XPATH_NODESET) {
        for (int i = 0;
             i < xmlXPathNodeSetGetLength(result->nodesetval) && text->len < LONGEST_VALUE; i++)
            append_value(text, xmlXPathCastNodeToString(result->nodesetval->nodeTab[i]));
    } else if (result && result->type == XPATH_STRING) {
        append_value(text, xmlXPathCastToString(result));
    } else if (result) {
        number = xmlXPathCastToNumber(result);
    }
    xmlXPathFreeObject(result);
    return (SgExtracted){text->len > 0 ? text->str : NULL, isfinite(number) ? number : NAN};
}
