#include "graph/store/h5.h"

#include "base/large_array.h"

#include <errno.h>

enum {
    CHUNK_BYTES = 1 << 18,
    BEST_DEFLATE_RATIO = 1032,
    DEFLATE_OVERHEAD = 64,
};

GMutexLocker *sg_h5_lock(void) {
    static GMutex mutex;
    GMutexLocker *locker = g_mutex_locker_new(&mutex);
    /* At exit HDF5 would close again a file that a full disk made unclosable, and crash. */
    H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    return locker;
}

hid_t sg_h5_check(SgH5 *file, hid_t result) {
    if (result < 0 && !file->failed) {
        file->failed = true;
        file->cause = errno;
    }
    return result;
}

void sg_h5_release(hid_t id) {
    H5Idec_ref(id);
}

/* A store is written under a lock of ours and never changed afterwards, so HDF5's own lock could
 * only get in the way. */
static hid_t file_access(void) {
    hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_file_locking(access, false, true);
    H5Pset_cache(access, 0, 0, 0, 0);
    /* From 1.10 on HDF5 has checksums on its own structures, without which damage can crash it. */
    H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110);
    return access;
}

SgH5 sg_h5_create(const char *path, unsigned threads) {
    SgH5 file = {.threads = threads};
    g_auto(SgH5Id) access = file_access();
    file.id = sg_h5_check(&file, H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, access));
    return file;
}

SgH5 sg_h5_open(const char *path, unsigned threads) {
    SgH5 file = {.threads = threads};
    g_auto(SgH5Id) access = file_access();
    file.id = sg_h5_check(&file, H5Fopen(path, H5F_ACC_RDONLY, access));
    return file;
}

void sg_h5_close(SgH5 *file) {
    if (file->id >= 0)
        sg_h5_check(file, H5Fclose(file->id));
    file->id = H5I_INVALID_HID;
}

static hid_t text_type(void) {
    hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, H5T_VARIABLE);
    H5Tset_cset(type, H5T_CSET_UTF8);
    return type;
}

static hid_t create(SgH5 *file, const char *name, hid_t type, const hsize_t shape[2],
                    hid_t properties) {
    if (file->failed)
        return H5I_INVALID_HID;
    g_auto(SgH5Id) space = H5Screate_simple(shape[1] ? 2 : 1, shape, NULL);
    g_auto(SgH5Id) with_groups = H5Pcreate(H5P_LINK_CREATE);
    H5Pset_create_intermediate_group(with_groups, 1);
    return sg_h5_check(
        file, H5Dcreate2(file->id, name, type, space, with_groups, properties, H5P_DEFAULT));
}

/* A column, or a matrix if `columns` is not 0. */
typedef struct {
    size_t rows;
    size_t columns;
    size_t chunk_rows;
    GPtrArray *chunks;
} Packed;

static void packed_clear(Packed *packed) {
    g_ptr_array_unref(packed->chunks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Packed, packed_clear)

static Packed pack(const SgH5 *file, SgNumbers numbers, size_t columns) {
    size_t width = MAX(columns, 1);
    size_t rows = numbers.count / width;
    size_t chunk_rows = MAX(MIN(CHUNK_BYTES / (numbers.size * width), rows), 1);
    return (Packed){rows, columns, chunk_rows,
                    sg_chunks_pack(numbers, chunk_rows * width, file->threads)};
}

static void write_packed(SgH5 *file, const char *name, hid_t type, const Packed *packed) {
    g_auto(SgH5Id) properties = H5Pcreate(H5P_DATASET_CREATE);
    if (packed->rows > 0) {
        H5Pset_chunk(properties, packed->columns ? 2 : 1,
                     (hsize_t[]){packed->chunk_rows, packed->columns});
        H5Pset_shuffle(properties);
        H5Pset_deflate(properties, 1);
    }
    hid_t dataset =
        create(file, name, type, (hsize_t[]){packed->rows, packed->columns}, properties);
    if (dataset < 0)
        return;
    for (unsigned i = 0; i < packed->chunks->len && !file->failed; i++) {
        size_t length;
        const void *bytes = g_bytes_get_data(packed->chunks->pdata[i], &length);
        const hsize_t place[] = {i * packed->chunk_rows, 0};
        sg_h5_check(file, H5Dwrite_chunk(dataset, H5P_DEFAULT, 0, place, length, bytes));
    }
    sg_h5_check(file, H5Dclose(dataset));
}

static SgNumbers array_of(const void *data, hid_t type, size_t count) {
    return (SgNumbers){(void *)data, count, H5Tget_size(type), H5Tget_size(type)};
}

void sg_h5_write(SgH5 *file, const char *name, hid_t type, const void *data, size_t rows,
                 size_t columns) {
    g_auto(Packed) packed = pack(file, array_of(data, type, rows * MAX(columns, 1)), columns);
    write_packed(file, name, type, &packed);
}

static hid_t unsigned_type(size_t size) {
    if (size <= 2)
        return size == 1 ? H5T_NATIVE_UINT8 : H5T_NATIVE_UINT16;
    return size == 4 ? H5T_NATIVE_UINT32 : H5T_NATIVE_UINT64;
}

void sg_h5_write_unsigned(SgH5 *file, const char *name, SgNumbers numbers) {
    g_auto(Packed) packed = pack(file, numbers, 0);
    write_packed(file, name, unsigned_type(numbers.size), &packed);
}

/* H5Ocopy would do, but crashes on a full disk. */
void sg_h5_write_twice(SgH5 *file, const char *name, const char *other_name, hid_t type,
                       const void *data, size_t rows) {
    g_auto(Packed) packed = pack(file, array_of(data, type, rows), 0);
    write_packed(file, name, type, &packed);
    write_packed(file, other_name, type, &packed);
}

void sg_h5_write_strings(SgH5 *file, const char *name, const char *const *strings, size_t count) {
    g_auto(SgH5Id) type = text_type();
    hid_t dataset = create(file, name, type, (hsize_t[]){count, 0}, H5P_DEFAULT);
    if (dataset >= 0 && count > 0)
        sg_h5_check(file,
                    H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, (const void *)strings));
    sg_h5_check(file, H5Dclose(dataset));
}

hid_t sg_h5_create_block(SgH5 *file, const char *name, size_t length) {
    g_auto(SgH5Id) properties = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_fill_time(properties, H5D_FILL_TIME_NEVER);
    return create(file, name, H5T_NATIVE_UINT8, (hsize_t[]){length, 0}, properties);
}

void sg_h5_write_to_block(SgH5 *file, hid_t block, size_t offset, const GString *bytes) {
    if (file->failed || bytes->len == 0)
        return;
    g_auto(SgH5Id) in_memory = H5Screate_simple(1, (hsize_t[]){bytes->len}, NULL);
    g_auto(SgH5Id) in_file = H5Dget_space(block);
    H5Sselect_hyperslab(in_file, H5S_SELECT_SET, (hsize_t[]){offset}, NULL, (hsize_t[]){bytes->len},
                        NULL);
    sg_h5_check(file,
                H5Dwrite(block, H5T_NATIVE_UINT8, in_memory, in_file, H5P_DEFAULT, bytes->str));
}

static void set_attribute(SgH5 *file, const char *object, const char *name, hid_t type,
                          const void *data, size_t count) {
    if (file->failed)
        return;
    g_auto(SgH5Id) space =
        count == 1 ? H5Screate(H5S_SCALAR) : H5Screate_simple(1, (hsize_t[]){count}, NULL);
    g_auto(SgH5Id) attribute = H5Acreate_by_name(file->id, object, name, type, space, H5P_DEFAULT,
                                                 H5P_DEFAULT, H5P_DEFAULT);
    sg_h5_check(file, H5Awrite(attribute, type, data));
}

void sg_h5_set_text(SgH5 *file, const char *object, const char *name, const char *text) {
    g_auto(SgH5Id) type = text_type();
    set_attribute(file, object, name, type, (const void *)&text, 1);
}

void sg_h5_set_numbers(SgH5 *file, const char *object, const char *name, const int64_t *numbers,
                       size_t count) {
    set_attribute(file, object, name, H5T_NATIVE_INT64, numbers, count);
}

/* How many numbers a chunk of `dataset` holds, or 0 unless it is packed as we pack a column. */
static size_t numbers_per_chunk(hid_t dataset, hid_t type) {
    g_auto(SgH5Id) stored_type = H5Dget_type(dataset);
    g_auto(SgH5Id) properties = H5Dget_create_plist(dataset);
    hsize_t count = 0;
    bool is_ours =
        H5Tequal(stored_type, type) > 0 && H5Pget_chunk(properties, 1, &count) == 1 &&
        count <= CHUNK_BYTES / H5Tget_size(type) && H5Pget_nfilters(properties) == 2 &&
        H5Pget_filter2(properties, 0, NULL, NULL, NULL, 0, NULL, NULL) == H5Z_FILTER_SHUFFLE &&
        H5Pget_filter2(properties, 1, NULL, NULL, NULL, 0, NULL, NULL) == H5Z_FILTER_DEFLATE;
    return is_ours ? count : 0;
}

/* The chunk that begins at `row`, as it is stored. NULL unless both filters made it. */
static GBytes *read_chunk(hid_t dataset, hsize_t row, size_t most_bytes) {
    hsize_t stored = 0;
    if (H5Dget_chunk_storage_size(dataset, &row, &stored) < 0 || stored == 0 || stored > most_bytes)
        return NULL;
    size_t length = stored;
    g_autofree void *bytes = g_malloc(length);
    uint32_t skipped_filters = 0;
#if H5_VERSION_GE(2, 0, 0)
    herr_t status = H5Dread_chunk2(dataset, H5P_DEFAULT, &row, &skipped_filters, bytes, &length);
#else
    herr_t status = H5Dread_chunk(dataset, H5P_DEFAULT, &row, &skipped_filters, bytes);
#endif
    return status < 0 || skipped_filters ? NULL : g_bytes_new_take(g_steal_pointer(&bytes), length);
}

static bool read_packed(const SgH5 *file, hid_t dataset, hid_t type, SgNumbers numbers) {
    size_t per_chunk = numbers_per_chunk(dataset, type);
    if (per_chunk == 0)
        return false;
    g_autoptr(GPtrArray) chunks = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (size_t row = 0; row < numbers.count; row += per_chunk) {
        GBytes *chunk = read_chunk(dataset, row, 2 * per_chunk * numbers.size + DEFLATE_OVERHEAD);
        if (!chunk)
            return false;
        g_ptr_array_add(chunks, chunk);
    }
    return sg_chunks_unpack(chunks, numbers, per_chunk, file->threads);
}

/* A store that another tool has repacked is left to the library. */
static herr_t read_numbers(const SgH5 *file, hid_t dataset, hid_t type, SgNumbers numbers) {
    if (numbers.count == 0 || read_packed(file, dataset, type, numbers))
        return 0;
    hsize_t step = numbers.stride / numbers.size;
    g_auto(SgH5Id) places = H5Screate_simple(1, (hsize_t[]){(numbers.count - 1) * step + 1}, NULL);
    H5Sselect_hyperslab(places, H5S_SELECT_SET, (hsize_t[]){0}, &step, (hsize_t[]){numbers.count},
                        NULL);
    return H5Dread(dataset, type, places, H5S_ALL, H5P_DEFAULT, numbers.first);
}

/* Negative if it cannot be true: a damaged size must not cost all memory. */
static hssize_t length_of(hid_t dataset) {
    g_auto(SgH5Id) space = H5Dget_space(dataset);
    hssize_t length = H5Sget_simple_extent_npoints(space);
    return (hsize_t)length / BEST_DEFLATE_RATIO <= H5Dget_storage_size(dataset) ? length : -1;
}

void *sg_h5_read(SgH5 *file, const char *name, hid_t type, size_t *count) {
    *count = 0;
    if (file->failed)
        return NULL;
    g_auto(SgH5Id) dataset = H5Dopen2(file->id, name, H5P_DEFAULT);
    hssize_t length = length_of(dataset);
    g_autofree void *data =
        length >= 0 ? g_try_malloc0_n((size_t)length + 1, H5Tget_size(type)) : NULL;
    SgNumbers numbers = array_of(data, type, (size_t)length);
    sg_on_huge_pages(data, numbers.count * numbers.size);
    if (sg_h5_check(file, data ? read_numbers(file, dataset, type, numbers) : -1) < 0)
        return NULL;
    *count = numbers.count;
    return g_steal_pointer(&data);
}

void sg_h5_read_unsigned(SgH5 *file, const char *name, SgNumbers numbers) {
    if (file->failed)
        return;
    g_auto(SgH5Id) dataset = H5Dopen2(file->id, name, H5P_DEFAULT);
    bool fits = length_of(dataset) == (hssize_t)numbers.count;
    sg_h5_check(file,
                fits ? read_numbers(file, dataset, unsigned_type(numbers.size), numbers) : -1);
}

static void get_attribute(SgH5 *file, const char *name, hid_t type, void *value) {
    if (file->failed)
        return;
    g_auto(SgH5Id) attribute = H5Aopen(file->id, name, H5P_DEFAULT);
    g_auto(SgH5Id) space = H5Aget_space(attribute);
    sg_h5_check(file,
                H5Sget_simple_extent_npoints(space) == 1 ? H5Aread(attribute, type, value) : -1);
}

char *sg_h5_get_text(SgH5 *file, const char *name) {
    g_auto(SgH5Id) type = text_type();
    char *stored = NULL;
    get_attribute(file, name, type, (void *)&stored);
    char *text = file->failed ? NULL : g_utf8_make_valid(stored ? stored : "", -1);
    H5free_memory(stored);
    return text;
}

int64_t sg_h5_get_number(SgH5 *file, const char *name) {
    int64_t number = 0;
    get_attribute(file, name, H5T_NATIVE_INT64, &number);
    return number;
}
