#include "metrics/figures.h"

#include "base/parallel.h"
#include "graph/igraph_bridge.h"
#include "metrics/clustering.h"
#include "metrics/distances/estimates.h"
#include "metrics/structure.h"

enum { MAX_EDGES_FOR_IGRAPH = 500000 };

typedef struct {
    uint32_t count;
    uint32_t largest;
} Components;

/* The figures that need no distances. */
typedef struct {
    double density;
    SgClustering clustering;
    Components weak;
    Components strong;
} Structure;

static bool count_components(const SgGraph *graph, bool is_strong, Components *components,
                             GError **error) {
    g_autofree uint32_t *numbers = sg_components_of(graph, is_strong, error);
    for (uint32_t v = 0; numbers && v < graph->node_count; v++) {
        components->count = MAX(components->count, numbers[v] + 1);
        components->largest += numbers[v] == 0;
    }
    return numbers;
}

static igraph_error_t measure_with_igraph(const igraph_t *graph, void *data) {
    Structure *structure = data;
    IGRAPH_CHECK(sg_igraph_density(graph, &structure->density));
    IGRAPH_CHECK(igraph_reciprocity(graph, &structure->clustering.reciprocity, true,
                                    IGRAPH_RECIPROCITY_DEFAULT));
    return igraph_transitivity_avglocal_undirected(graph, &structure->clustering.clustering,
                                                   IGRAPH_TRANSITIVITY_NAN);
}

/* On a large graph igraph's single-threaded count of triangles would take longer than all the
 * rest. */
static void measure_structure(const SgGraph *graph, unsigned threads, Structure *structure,
                              GError **error) {
    if (!count_components(graph, false, &structure->weak, error) ||
        !count_components(graph, true, &structure->strong, error))
        return;
    if (graph->edge_count > MAX_EDGES_FOR_IGRAPH) {
        structure->density = graph->edge_count / (graph->node_count * (graph->node_count - 1.0));
        structure->clustering = sg_clustering_of(graph, threads);
    } else {
        sg_igraph_run(graph, measure_with_igraph, structure, error);
    }
}

/* Each of these is partly single-threaded, so they run concurrently. */
enum { STRUCTURE, DISTANCES, TASK_COUNT };

typedef struct {
    const SgGraph *graph;
    SgDistanceEngine engine;
    unsigned threads;
    Structure structure;
    bool is_sampled;
    SgDistanceEstimate distances; /* Its errors are 0 unless it is sampled. */
    GError *errors[TASK_COUNT];
} Work;

static void work_clear(Work *work) {
    g_clear_pointer(&work->distances.histogram, g_array_unref);
    for (size_t task = 0; task < TASK_COUNT; task++)
        g_clear_error(&work->errors[task]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Work, work_clear)

static SgDistanceEstimate exact_distances(const Work *work, GError **error) {
    GArray *histogram = sg_distance_histogram(work->graph, work->engine, work->threads, error);
    return (SgDistanceEstimate){.histogram = histogram,
                                .diameter = histogram ? histogram->len : 0,
                                .is_diameter_proved = true};
}

static void run_task(size_t task, G_GNUC_UNUSED unsigned worker, void *data) {
    Work *work = data;
    GError **error = &work->errors[task];
    if (task == STRUCTURE)
        measure_structure(work->graph, work->threads, &work->structure, error);
    else if (work->is_sampled)
        work->distances = sg_estimate_distances(work->graph, work->threads);
    else
        work->distances = exact_distances(work, error);
}

static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : NAN;
}

static void add_integer(SgTable *summary, const char *name, int64_t value) {
    sg_table_add(summary, name, SG_INTEGER)->integer = value;
}

static void add_real(SgTable *summary, const char *name, double value) {
    sg_table_add(summary, name, SG_REAL)->real = value;
}

static SgTable *summarise(const Work *work) {
    const SgDistanceEstimate *distances = &work->distances;
    double pairs = 0;
    double total_length = 0;
    for (uint32_t i = 0; i < distances->histogram->len; i++) {
        double count = (double)g_array_index(distances->histogram, uint64_t, i);
        pairs += count;
        total_length += count * (i + 1);
    }
    double nodes = work->graph->node_count;
    double all_pairs = nodes * (nodes - 1); /* A sample, scaled up and rounded, may exceed it. */
    const Structure *structure = &work->structure;

    SgTable *summary = sg_table_new(1);
    add_integer(summary, "nodes", work->graph->node_count);
    add_integer(summary, "edges", work->graph->edge_count);
    add_integer(summary, "diameter",
                distances->diameter > 0 ? distances->diameter : SG_NULL_INTEGER);
    add_real(summary, "average_degree", ratio(work->graph->edge_count, nodes));
    add_real(summary, "average_path_length", ratio(total_length, pairs));
    add_real(summary, "density", structure->density);
    add_real(summary, "connected_pairs", ratio(MIN(pairs, all_pairs), all_pairs));
    add_integer(summary, "weak_components", structure->weak.count);
    add_integer(summary, "strong_components", structure->strong.count);
    add_integer(summary, "largest_strong_component", structure->strong.largest);
    add_real(summary, "reciprocity", structure->clustering.reciprocity);
    add_real(summary, "clustering", structure->clustering.clustering);
    sg_table_add(summary, "engine", SG_TEXT)->text =
        work->is_sampled ? "sampled" : sg_engine_names[work->engine];
    sg_table_add(summary, "sampled", SG_BOOLEAN)->integer = work->is_sampled;
    add_real(summary, "average_path_length_error", distances->length_error);
    add_real(summary, "connected_pairs_error", distances->pairs_error);
    sg_table_add(summary, "diameter_is_lower_bound", SG_BOOLEAN)->integer =
        !distances->is_diameter_proved;
    return summary;
}

static SgTable *tabulate_path_lengths(const GArray *histogram) {
    SgTable *table = sg_table_new(histogram->len);
    SgCell *lengths = sg_table_add(table, "length", SG_INTEGER);
    SgCell *pairs = sg_table_add(table, "pairs", SG_INTEGER);
    for (uint32_t i = 0; i < histogram->len; i++) {
        lengths[i].integer = i + 1;
        pairs[i].integer = (int64_t)g_array_index(histogram, uint64_t, i);
    }
    return table;
}

SgFigures *sg_figures_new(const SgGraph *graph, const SgFigureOptions *options, GError **error) {
    g_auto(Work) work = {
        .graph = graph,
        .engine = sg_engine_for(graph, options->engine),
        .threads = options->threads,
        .is_sampled = graph->node_count > SG_MAX_EXACT_NODES && !options->exact &&
                      options->engine == SG_ENGINE_AUTO,
    };
    sg_parallel_for(TASK_COUNT, options->threads, run_task, &work);
    for (size_t task = 0; task < TASK_COUNT; task++) {
        if (work.errors[task]) {
            g_propagate_error(error, g_steal_pointer(&work.errors[task]));
            return NULL;
        }
    }
    SgFigures *figures = g_new(SgFigures, 1);
    *figures = (SgFigures){summarise(&work), tabulate_path_lengths(work.distances.histogram)};
    return figures;
}

void sg_figures_free(SgFigures *figures) {
    if (!figures)
        return;
    sg_table_free(figures->summary);
    sg_table_free(figures->path_lengths);
    g_free(figures);
}
