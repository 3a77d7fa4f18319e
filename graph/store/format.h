/* What the store's writer and reader agree on. docs/store.md describes it for users. */
#pragma once

#include "graph/store/h5.h"

#define SG_STORE_FORMAT "sitegraph"
#define SG_STORE_RESPONSES "/responses/data"
#define SG_STORE_LINK_TEXTS "/links/texts"
enum { SG_STORE_VERSION = 2 };

/* A member of a struct, stored as a dataset with an entry for each struct. Texts are stored as
 * bytes, each text ending in a NUL. */
typedef struct {
    const char *name;
    size_t offset;
    size_t size;
    bool is_text;
    bool is_optional; /* It is not stored if it is 0 in every struct. */
} SgField;

/* Each ends with a field without a name. */
extern const SgField sg_url_fields[];
extern const SgField sg_link_fields[];
extern const SgField sg_resource_fields[];
extern const SgField sg_sitemap_alternate_fields[];
/* That of an array of strings. */
extern const SgField sg_link_text_fields[];

/* An array of structs. */
typedef struct {
    void *items;
    size_t count;
    size_t size;
} SgRecords;

void sg_fields_write(SgH5 *file, const SgField *fields, SgRecords records);

/* Fills `records`, which must have the stored count. Adds the memory of texts to `memory`. */
void sg_fields_read(SgH5 *file, const SgField *fields, SgRecords records, GPtrArray *memory);
