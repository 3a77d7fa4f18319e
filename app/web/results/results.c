#include "app/web/results/results.h"

#include "app/web/messages.h"
#include "base/error.h"
#include "base/scratch.h"

void sg_result_clear(SgResult *result) {
    sg_table_free(result->table);
    g_strfreev(result->notes);
    sg_search_result_free(result->search);
    if (result->file)
        (void)fclose(result->file);
}

const SgResultKind *sg_result_kind_find(const char *name, GError **error) {
    const SgResultKind *const lists[] = {sg_site_results,       sg_page_results,
                                         sg_audit_results,      sg_search_results,
                                         sg_comparison_results, sg_redirect_results};
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const SgResultKind *kind = lists[i]; kind->name; kind++) {
            if (g_str_equal(kind->name, name))
                return kind;
            g_ptr_array_add(names, (char *)kind->name);
        }
    }
    g_ptr_array_add(names, NULL);
    sg_fail_unknown(error, "table or file", name, (const char *const *)names->pdata);
    return NULL;
}

/* On disk beside the store, since the GEXF of a large site would take too much memory. */
bool sg_result_open_file(const SgResultTask *task, SgResult *result, GError **error) {
    g_autofree char *folder = g_path_get_dirname(task->opened->path);
    int fd = sg_scratch_file(folder);
    return (fd >= 0 && (result->file = fdopen(fd, "w"))) ||
           sg_fail_errno(error, "write", task->kind->name);
}

static bool make_file(const SgResultTask *task, SgResult *result, GError **error) {
    return sg_result_open_file(task, result, error) && task->kind->write(task, result->file, error);
}

static bool make(const SgResultTask *task, SgResult *result, GError **error) {
    const SgResultKind *kind = task->kind;
    if (!sg_open_store(task->opened, error))
        return false;
    g_autoptr(GMutexLocker) lock =
        kind->is_read_only ? NULL : g_mutex_locker_new(&task->opened->analysis_lock);
    if (kind->tabulate)
        return (result->table = kind->tabulate(task, error));
    return (kind->make ? kind->make : make_file)(task, result, error) &&
           (!result->file || sg_stream_flush(result->file) ||
            sg_fail_errno(error, "write", kind->name));
}

bool sg_result_make(const SgResultTask *task, SgResult *result, GError **error) {
    bool is_made = make(task, result, error);
    for (char **note = result->notes; note && *note; note++) {
        g_autofree char *with_paths = *note;
        *note = sg_web_message(task->opened->root, with_paths);
    }
    return is_made;
}

SgTable *sg_reword_column(SgTable *table, const char *name) {
    const SgColumn *column = table ? sg_table_find(table, name) : NULL;
    for (size_t row = 0; column && row < table->row_count; row++) {
        const char *text = column->cells[row].text;
        if (text && (strstr(text, "--") || strchr(text, '`'))) {
            g_autofree char *reworded = sg_web_stored_message(text);
            column->cells[row].text = sg_table_keep(table, reworded);
        }
    }
    return table;
}
