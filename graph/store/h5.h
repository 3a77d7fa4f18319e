/* The few shapes of HDF5 data that a store is made of. */
#pragma once

#include "graph/store/chunks.h"

#include <hdf5.h>

/* An open file. After one failure every call does nothing, so a caller checks once at the end. */
typedef struct {
    hid_t id;
    unsigned threads; /* That pack and unpack its numbers. */
    bool failed;
    int cause; /* errno at the failure. */
} SgH5;

/* HDF5 may be built without locks of its own: hold this around all use of it. */
GMutexLocker *sg_h5_lock(void);

SgH5 sg_h5_create(const char *path, unsigned threads);
SgH5 sg_h5_open(const char *path, unsigned threads);
void sg_h5_close(SgH5 *file);

/* Notes a failure if `result` of an HDF5 call is negative. Returns `result`. */
hid_t sg_h5_check(SgH5 *file, hid_t result);

/* An identifier that g_auto(SgH5Id) releases. */
typedef hid_t SgH5Id;
void sg_h5_release(hid_t id);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(SgH5Id, sg_h5_release, H5I_INVALID_HID)

/* Writes `rows` numbers, or a matrix if `columns` is not 0, compressed. */
void sg_h5_write(SgH5 *file, const char *name, hid_t type, const void *data, size_t rows,
                 size_t columns);
/* The same for a column of unsigned numbers, which need not be neighbours in memory. */
void sg_h5_write_unsigned(SgH5 *file, const char *name, SgNumbers numbers);
/* One column under two names, compressed only once. */
void sg_h5_write_twice(SgH5 *file, const char *name, const char *other_name, hid_t type,
                       const void *data, size_t rows);
/* As variable-length UTF-8: the easiest to read, but large. */
void sg_h5_write_strings(SgH5 *file, const char *name, const char *const *strings, size_t count);
/* An unwritten dataset of bytes that lies in one piece in the file. The caller releases it. */
hid_t sg_h5_create_block(SgH5 *file, const char *name, size_t length);
void sg_h5_write_to_block(SgH5 *file, hid_t block, size_t offset, const GString *bytes);

void sg_h5_set_text(SgH5 *file, const char *object, const char *name, const char *text);
/* One number makes a scalar. */
void sg_h5_set_numbers(SgH5 *file, const char *object, const char *name, const int64_t *numbers,
                       size_t count);

/* A whole dataset of numbers as a new array, with a zero after its end; NULL on failure. */
void *sg_h5_read(SgH5 *file, const char *name, hid_t type, size_t *count);
/* Fills `numbers`, and fails unless the dataset has just as many. */
void sg_h5_read_unsigned(SgH5 *file, const char *name, SgNumbers numbers);
/* Attributes of the root: a new string or NULL, and a number or 0. */
char *sg_h5_get_text(SgH5 *file, const char *name);
int64_t sg_h5_get_number(SgH5 *file, const char *name);
