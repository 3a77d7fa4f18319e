#include "export/gexf.h"
#include "tests/support/capture.h"
#include "tests/support/graphs.h"
#include "tests/support/shared_data.h"

#include <libxml/parser.h>
#include <libxml/relaxng.h>
#include <libxml/xpath.h>
#include <libxml/xpathInternals.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlXPathContext, xmlXPathFreeContext)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlXPathObject, xmlXPathFreeObject)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlRelaxNG, xmlRelaxNGFree)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlRelaxNGParserCtxt, xmlRelaxNGFreeParserCtxt)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlRelaxNGValidCtxt, xmlRelaxNGFreeValidCtxt)

/* Node 0 has a value in every column, and node 1 has a URL alone. */
static SgTable *awkward_nodes(void) {
    SgTable *nodes = sg_table_new(2);
    SgCell *urls = sg_table_add(nodes, "url", SG_TEXT);
    urls[0].text = "/";
    urls[1].text = "/?a=1&b=2";
    sg_table_add(nodes, "title", SG_TEXT)->text = "A&B<\"\v\033\xEF\xBF\xBF\nż";
    sg_table_add(nodes, "pagerank", SG_REAL)->real = 1.0 / 3;
    sg_table_add(nodes, "bytes", SG_INTEGER)->integer = 5000000000;
    sg_table_add(nodes, "Sale", SG_INTEGER)->integer = 1;
    sg_table_add(nodes, "sale", SG_INTEGER)->integer = 2;
    sg_table_add(nodes, "Weight", SG_BOOLEAN)->integer = 1;
    sg_table_add(nodes, "R&D", SG_REAL)->real = INFINITY;
    sg_table_add(nodes, "x", SG_REAL)->real = -1.5;
    sg_table_add(nodes, "y", SG_REAL)->real = 2;
    sg_table_add(nodes, "size", SG_REAL)->real = 4.25;
    sg_table_add(nodes, "color", SG_INTEGER)->integer = 0xFF8001;
    return nodes;
}

static xmlDoc *written(const SgSiteInfo *site, const SgGraph *graph, const SgTable *nodes,
                       SgGexfVersion version) {
    Capture capture;
    sg_gexf_write(site, graph, nodes, NULL, version, 0, capture_begin(&capture));
    g_autofree char *text = capture_end(&capture);
    xmlDoc *document = xmlReadMemory(text, (int)capture.length, NULL, NULL, 0);
    g_assert_nonnull(document);
    return document;
}

static xmlDoc *awkward_document(SgGexfVersion version) {
    SgSiteInfo site = {.name = "a&b", .time = "2020-02-29T10:00:00Z", .incomplete = "pages > 2"};
    g_autoptr(SgGraph) graph = sg_graph_new(2, (SgEdge[]){{0, 1, 3}, {1, 0, 0}}, 2);
    g_autoptr(SgTable) nodes = awkward_nodes();
    return written(&site, graph, nodes, version);
}

static xmlDoc *empty_document(void) {
    g_autoptr(SgGraph) graph = graph_of(0, "");
    g_autoptr(SgTable) nodes = sg_table_new(0);
    return written(&(SgSiteInfo){.name = "a", .time = ""}, graph, nodes, SG_GEXF_1_3);
}

static void assert_at(xmlDoc *document, const char *path, const char *expected) {
    g_autoptr(xmlXPathContext) context = xmlXPathNewContext(document);
    xmlXPathRegisterNs(context, BAD_CAST "g", BAD_CAST "http://gexf.net/1.3");
    xmlXPathRegisterNs(context, BAD_CAST "viz", BAD_CAST "http://gexf.net/1.3/viz");
    g_autofree char *expression = g_strdup_printf("string(%s)", path);
    g_autoptr(xmlXPathObject) result = xmlXPathEval(BAD_CAST expression, context);
    g_assert_cmpstr((const char *)result->stringval, ==, expected);
}

static void test_nodes_and_edges(void) {
    g_autoptr(xmlDoc) document = awkward_document(SG_GEXF_1_3);
    assert_at(document, "//g:node[@id=0]/@label", "A&B<\"  \uFFFD\nż");
    assert_at(document, "//g:node[@id=1]/@label", "/?a=1&b=2");
    assert_at(document, "//g:attvalue[@for='pagerank']/@value", "0.3333333333333333");
    assert_at(document, "count(//g:attvalue[@for='r&d'])", "0");
    assert_at(document, "count(//g:node[@id=1]//*[@value])", "1");
    assert_at(document, "concat(//viz:color/@r, ' ', //viz:color/@g, ' ', //viz:color/@b)",
              "255 128 1");
    assert_at(document, "concat(//viz:position/@x, ' ', //viz:position/@y, ' ', //viz:size/@value)",
              "-1.5 2 4.25");
    assert_at(document, "//g:edge[@source=0 and @target=1]/@weight", "3");
    assert_at(document, "//g:edge[@source=1 and @target=0]/@weight", "1");
}

static void test_attributes_suit_gephi(void) {
    g_autoptr(xmlDoc) document = awkward_document(SG_GEXF_1_3);
    assert_at(document, "count(//g:attribute)", "8");
    assert_at(document, "//g:attribute[@id='url']/@type", "string");
    assert_at(document, "//g:attribute[@id='bytes']/@type", "long");
    assert_at(document, "//g:attribute[@id='sale' and @title='Sale']/@type", "integer");
    assert_at(document, "//g:attvalue[@for='sale']/@value", "1");
    assert_at(document, "//g:attvalue[@for='sale_2']/@value", "2");
    assert_at(document, "//g:attvalue[@for='page_weight']/@value", "true");
}

static void test_meta(void) {
    g_autoptr(xmlDoc) document = awkward_document(SG_GEXF_1_3);
    assert_at(document, "//g:meta/@lastmodifieddate", "2020-02-29");
    assert_at(document, "//g:description",
              "The page graph of a&b. The crawl is incomplete: pages > 2");
    g_autoptr(xmlDoc) complete = empty_document();
    assert_at(complete, "//g:description", "The page graph of a");
}

static void test_version_1_2(void) {
    g_autoptr(xmlDoc) document = awkward_document(SG_GEXF_1_2);
    assert_at(document, "concat(/*/@version, ' ', namespace-uri(/*))",
              "1.2 http://www.gexf.net/1.2draft");
    assert_at(document, "namespace-uri(//*[@r])", "http://www.gexf.net/1.2draft/viz");
}

static void test_schema(void) {
    g_autofree char *path = shared_data_path("gexf/schema/gexf.rng");
    if (!path)
        return;
    g_autoptr(xmlRelaxNGParserCtxt) parser = xmlRelaxNGNewParserCtxt(path);
    g_autoptr(xmlRelaxNG) schema = xmlRelaxNGParse(parser);
    g_autoptr(xmlRelaxNGValidCtxt) validator = xmlRelaxNGNewValidCtxt(schema);
    g_autoptr(xmlDoc) awkward = awkward_document(SG_GEXF_1_3);
    g_assert_cmpint(xmlRelaxNGValidateDoc(validator, awkward), ==, 0);
    g_autoptr(xmlDoc) empty = empty_document();
    g_assert_cmpint(xmlRelaxNGValidateDoc(validator, empty), ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gexf/nodes-and-edges", test_nodes_and_edges);
    g_test_add_func("/gexf/attributes-suit-gephi", test_attributes_suit_gephi);
    g_test_add_func("/gexf/meta", test_meta);
    g_test_add_func("/gexf/version-1.2", test_version_1_2);
    g_test_add_func("/gexf/schema", test_schema);
    return g_test_run();
}
