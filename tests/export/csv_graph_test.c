#include "export/csv_graph.h"
#include "tests/support/capture.h"
#include "tests/support/graphs.h"

#include <string.h>

static const char PAIRS[] = "0>1 0>1 0>2 2>0";

static SgTable *three_nodes(void) {
    SgTable *nodes = sg_table_new(3);
    SgCell *urls = sg_table_add(nodes, "url", SG_TEXT);
    urls[0].text = "/";
    urls[1].text = "/a,b";
    urls[2].text = "=c";
    return nodes;
}

static void test_edges(void) {
    g_autoptr(SgGraph) graph = graph_of(3, PAIRS);
    g_autoptr(SgTable) nodes = three_nodes();
    Capture capture;
    sg_csv_write_edges(graph, nodes, capture_begin(&capture));
    g_autofree char *text = capture_end(&capture);
    g_assert_cmpstr(text, ==, "Source,Target,Weight\n/,\"/a,b\",2\n/,'=c,1\n'=c,/,1\n");
}

static void test_matrix(void) {
    g_autoptr(SgGraph) graph = graph_of(3, PAIRS);
    g_autoptr(SgTable) nodes = three_nodes();
    Capture capture;
    g_assert_true(sg_csv_write_matrix(graph, nodes, capture_begin(&capture), NULL));
    g_autofree char *text = capture_end(&capture);
    g_assert_cmpstr(text, ==, ",/,\"/a,b\",'=c\n/,0,2,1\n\"/a,b\",0,0,0\n'=c,1,0,0\n");
}

static void test_huge_matrix_is_refused(void) {
    g_autoptr(SgGraph) graph = graph_of(SG_CSV_MATRIX_MAX_NODES + 1, "");
    g_autoptr(SgTable) nodes = sg_table_new(graph->node_count);
    g_autoptr(GError) error = NULL;
    Capture capture;
    g_assert_false(sg_csv_write_matrix(graph, nodes, capture_begin(&capture), &error));
    g_autofree char *text = capture_end(&capture);
    g_assert_cmpstr(text, ==, "");
    g_assert_nonnull(strstr(error->message, "at most 16383 pages"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/csv-graph/edges", test_edges);
    g_test_add_func("/csv-graph/matrix", test_matrix);
    g_test_add_func("/csv-graph/huge-matrix-is-refused", test_huge_matrix_is_refused);
    return g_test_run();
}
