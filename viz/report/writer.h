/* Writes a report, part by part. */
#pragma once

#include "viz/report/report.h"

/* By SgPaper, and NULL-ended. */
extern const char *const sg_paper_names[];

/* A PDF has all pages; a PNG or SVG is the first. */
bool sg_report_write(const SgReport *report, SgPictureFormat format, FILE *stream, GError **error);
