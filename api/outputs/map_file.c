/* The map as a picture or a web page. */
#include "api/outputs/drawing.h"
#include "viz/map/picture.h"
#include "viz/web/web_map.h"

bool sg_write_map(SgAnalysis *analysis, const SgOutputOptions *options, const char *path,
                  FILE *stream, GError **error) {
    enum { HTML = SG_PICTURE_SVG + 1 };
    static const char *const extensions[] = {SG_PICTURE_EXTENSIONS, [HTML] = ".html", NULL};
    int format = sg_choose_extension(path, extensions, error);
    g_auto(SgDrawing) drawing = {0};
    if (format < 0 || (format == HTML && !sg_require_web_columns(analysis, error)) ||
        !sg_drawing_fill(&drawing, analysis, options, error))
        return false;
    if (format == HTML) {
        sg_analysis_suspend_links(analysis);
        bool is_written = sg_web_map_write(&drawing.map, stream, error);
        return sg_analysis_resume_links(analysis, is_written, error);
    }
    return sg_map_write(&drawing.map, (SgPictureFormat)format, (int)MIN(options->width, INT_MAX),
                        (int)MIN(options->height, INT_MAX), stream, error);
}
