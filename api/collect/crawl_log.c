#include "api/collect/crawl_log.h"

#include "base/error.h"
#include "base/output.h"

bool sg_crawl_log_check(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    FILE *stream = g_mkdir_with_parents(folder, 0777) == 0 ? fopen(path, "ae") : NULL;
    return (stream && fclose(stream) == 0) || sg_fail_errno(error, "write", path);
}

void sg_crawl_log_add(SgCrawlLog *log, const SgUrlRecord *record, int64_t milliseconds) {
    if (!log->stream && !(log->stream = fopen(log->path, log->appends ? "ae" : "we")))
        return;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format_iso8601(now);
    g_autofree char *reason = g_strdelimit(g_strdup(record->reason), "\t\r\n\x1B", ' ');
    fprintf(log->stream, "%s\t%s\t", time, sg_url_kind_names[record->kind]);
    if (milliseconds < 0)
        fputs("-\t-\t-", log->stream);
    else
        fprintf(log->stream, "%u\t%" G_GINT64_FORMAT " ms\t%" G_GUINT64_FORMAT " B", record->status,
                milliseconds, record->size);
    fprintf(log->stream, "\t%s\t%s\n", record->url, reason);
}

bool sg_crawl_log_close(SgCrawlLog *log, GError **error) {
    if (!log->stream)
        return true;
    bool is_written =
        sg_stream_flush(log->stream) || sg_fail_errno(error, "write all of", log->path);
    (void)fclose(g_steal_pointer(&log->stream));
    return is_written;
}
