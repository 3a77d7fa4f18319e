#include "graph/readers/file_types.h"

enum { SNIFFED_LENGTH = 16384 };

#define WHAT_IS_READ "'import' reads web archives, edge lists and graph files"

/* The first that fits decides. */
static const SgFileType types[] = {
    {"\\x89HDF", "a store or another HDF5 file", "commands take a store as it is"},
    {"PK\\x03\\x04|\\xD0\\xCF\\x11\\xE0", "a spreadsheet or a zip file",
     "save the sheet as CSV, or unzip it"},
    {"BZh\\d1AY|\\xFD7zXZ|\\x28\\xB5\\x2F\\xFD|\\x1F\\x8B|7z\\xBC\\xAF|Rar!\\x1A|.{257}ustar[ "
     "\\x00]",
     "packed in another way than with gzip, or twice", "unpack it first"},
    {"%PDF-\\d", "a PDF document", WHAT_IS_READ},
    {"\\x89PNG|\\xFF\\xD8\\xFF|GIF8[79]a|RIFF....WEBP|II\\*\\x00|MM\\x00\\*|BM....\\x00\\x00|"
     "....ftyp(?:avif|heic)|" SG_XML_ROOT("svg\\b"),
     "a picture", WHAT_IS_READ},
    {"\\{\\\\rtf", "an RTF document", "save it as plain text"},
    {"SQLite format 3\\x00|PAR1\\x15", "a database", "export its table of links as CSV"},
    {"\\s*<(?:!doctype\\s+html|html)", "an HTML page", "'crawl' reads those"},
    {SG_XML_ROOT("(?:urlset|sitemapindex)\\b"), "a sitemap",
     "it has no links, and 'crawl' reads that of a site"},
    {"\\s*<(?:[?!]|[\\w:]+(?:\\s+[\\w:]+=|>\\s*<))", "XML", "only GEXF and GraphML are read"},
    {"\\s*(?:\\{\\s*\"|\\[\\s*[[{\"])", "JSON", "save the graph as an edge list or GraphML"},
    {SG_AFTER_COMMENTS("//") "(?:strict\\s+)?(?:di)?graph\\b[^\\n,;]*\\s*\\{",
     "in the DOT language", "convert it with Graphviz's gv2gml"},
    {"filedesc://", "an ARC archive", "convert it to WARC"},
    {" ?CDX |\\S+\\)/\\S* \\d{14,17} ", "the index of an archive", "name the WARC file"},
    {".*?\\x00{4}", "a binary file of an unknown kind", WHAT_IS_READ},
};

bool sg_input_matches(SgInput *input, const char *pattern) {
    SgSpan text = sg_input_peek(input, SNIFFED_LENGTH);
    g_autoptr(GRegex) regex = g_regex_new(
        pattern, G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL);
    return g_regex_match_full(regex, text.bytes, (gssize)MIN(text.length, SNIFFED_LENGTH), 0, 0,
                              NULL, NULL);
}

const SgFileType *sg_non_table_type(SgInput *input) {
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (sg_input_matches(input, types[i].pattern))
            return &types[i];
    return NULL;
}
