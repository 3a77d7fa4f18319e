/* Finds the terms that mark the relevant pages: words that many of them have, and few others. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct SgMarks SgMarks;

SgMarks *sg_marks_new(void);
void sg_marks_free(SgMarks *marks);

/* Counts the distinct words of a page. True each time that the relevant pages have doubled. */
bool sg_marks_add(SgMarks *marks, char **words, bool is_relevant);

/* A few new strings, the most telling first. */
GStrv sg_marks_terms(const SgMarks *marks);
