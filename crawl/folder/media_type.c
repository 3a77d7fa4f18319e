#include "crawl/folder/media_type.h"

#include "page/strings.h"

#include <string.h>

/* The system's own table differs from machine to machine, and so would the outputs. */
static const struct {
    const char *extensions;
    const char *type;
} types[] = {
    {".html .htm .shtml", "text/html"},
    {".xhtml", "application/xhtml+xml"},
    {".js .mjs .cjs", "text/javascript"},
    {".css", "text/css"},
    {".json .map", "application/json"},
    {".webmanifest", "application/manifest+json"},
    {".wasm", "application/wasm"},
    {".md .markdown", "text/markdown"},
    {".txt", "text/plain"},
    {".csv", "text/csv"},
    {".yaml .yml", "application/yaml"},
    {".xml .xsl", "application/xml"},
    {".rss", "application/rss+xml"},
    {".atom", "application/atom+xml"},
    {".ics", "text/calendar"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".jpg .jpeg", "image/jpeg"},
    {".gif", "image/gif"},
    {".webp", "image/webp"},
    {".avif", "image/avif"},
    {".ico", "image/x-icon"},
    {".woff", "font/woff"},
    {".woff2", "font/woff2"},
    {".ttf", "font/ttf"},
    {".otf", "font/otf"},
    {".mp3", "audio/mpeg"},
    {".ogg", "audio/ogg"},
    {".wav", "audio/wav"},
    {".mp4", "video/mp4"},
    {".webm", "video/webm"},
    {".pdf", "application/pdf"},
    {".epub", "application/epub+zip"},
    {".doc", "application/msword"},
    {".docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"},
    {".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"},
    {".pptx", "application/vnd.openxmlformats-officedocument.presentationml.presentation"},
    {".odt", "application/vnd.oasis.opendocument.text"},
    {".zip", "application/zip"},
    {".gz .tgz", "application/gzip"},
};

const char *sg_media_type_of(const char *path) {
    const char *extension = strrchr(path, '.');
    if (!extension || strchr(extension, '/'))
        return NULL;
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (sg_list_has_word(types[i].extensions, extension))
            return types[i].type;
    return NULL;
}

bool sg_is_html_file(const char *path) {
    const char *type = sg_media_type_of(path);
    return type && strstr(type, "html");
}
