/* The lines of a configuration: sections, keys, values and comments, without their meaning. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *text;    /* As written. */
    char *section; /* On a heading: "monitor" or "site NAME". Otherwise NULL. */
    char *key;     /* In lower case, with dashes. NULL on any other line. */
    char *value;
    const char *comment; /* Points into `text`, at the space before its comment or at its end. */
    bool is_query;       /* Of a topic. Its quotes and words such as #date are part of the value. */
} SgIniLine;

/* A new array of SgIniLine. An error begins with "PATH:LINE: ". */
GArray *sg_ini_parse(char **lines, const char *path, GError **error);

static inline const SgIniLine *sg_ini_at(const GArray *ini, size_t index) {
    return &g_array_index(ini, SgIniLine, index);
}

/* A new copy of the line's value, without the double quotes that may enclose it. */
char *sg_ini_value(const SgIniLine *line);

/* A new line "key = value", with quotes if part of the value would be read as a comment. */
char *sg_ini_format(const char *section, const char *key, const char *value);
