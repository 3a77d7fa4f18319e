/* The XML parts of an office file, which is a ZIP archive. */
#pragma once

#include "page/documents/elements.h"
#include "page/documents/format.h"
#include "page/documents/status.h"

typedef struct {
    GHashTable *parts;        /* GBytes by name. */
    SgDocumentStatus failure; /* The first, or SG_DOCUMENT_NONE. */
} SgPackage;

SgPackage sg_package_open(const SgServedFile *file);
void sg_package_clear(SgPackage *package);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgPackage, sg_package_clear)

bool sg_package_has(const SgPackage *package, const char *part);

typedef void (*SgElementVisitor)(const xmlNode *element, void *data);

/* Visits the outermost elements of a part whose local name is `name`. Only one is in memory at a
 * time. A missing part has none, and a malformed one is a failure. */
void sg_package_visit(SgPackage *package, const char *part, const char *name,
                      SgElementVisitor visit, void *data);

/* The first text that such an element has, or its `attribute` unless that is NULL, as a new string;
 * or NULL. */
char *sg_package_value(SgPackage *package, const char *part, const char *name,
                       const char *attribute);
