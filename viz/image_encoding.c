#include "viz/image_encoding.h"

#include <glib.h>
#include <jpeglib.h>
#include <libdeflate.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

static void copy_row_as_rgb(cairo_surface_t *image, size_t y, uint8_t *rgb) {
    size_t width = (size_t)cairo_image_surface_get_width(image);
    const uint32_t *row = (const void *)(cairo_image_surface_get_data(image) +
                                         y * (size_t)cairo_image_surface_get_stride(image));
    for (size_t x = 0; x < width; x++) {
        uint32_t pixel = row[x];
        rgb[3 * x] = (uint8_t)(pixel >> 16);
        rgb[3 * x + 1] = (uint8_t)(pixel >> 8);
        rgb[3 * x + 2] = (uint8_t)pixel;
    }
}

static void write_chunk(FILE *stream, const char type[4], const void *data, size_t size) {
    uint32_t length = GUINT32_TO_BE((uint32_t)size);
    uint32_t crc = GUINT32_TO_BE(libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size));
    fwrite(&length, sizeof length, 1, stream);
    fwrite(type, 1, 4, stream);
    fwrite(data, 1, size, stream);
    fwrite(&crc, sizeof crc, 1, stream);
}

void sg_write_png(cairo_surface_t *image, FILE *stream) {
    cairo_surface_flush(image);
    uint32_t width = (uint32_t)cairo_image_surface_get_width(image);
    uint32_t height = (uint32_t)cairo_image_surface_get_height(image);

    /* Each row begins with filter 0: on line art, the other filters gain nothing. */
    size_t row_size = 1 + 3 * (size_t)width;
    g_autofree uint8_t *rows = g_malloc0_n(height, row_size);
    for (size_t y = 0; y < height; y++)
        copy_row_as_rgb(image, y, rows + y * row_size + 1);

    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    size_t size = libdeflate_zlib_compress_bound(compressor, height * row_size);
    g_autofree uint8_t *packed = g_malloc(size);
    size = libdeflate_zlib_compress(compressor, rows, height * row_size, packed, size);
    libdeflate_free_compressor(compressor);

    const struct {
        uint32_t width, height;
        uint8_t bit_depth, color_type, methods[3];
    } header = {GUINT32_TO_BE(width), GUINT32_TO_BE(height), 8, 2, {0}};
    fputs("\x89PNG\r\n\x1A\n", stream);
    write_chunk(stream, "IHDR", &header, 13);
    write_chunk(stream, "IDAT", packed, size);
    write_chunk(stream, "IEND", "", 0);
}

void sg_attach_jpeg(cairo_surface_t *image) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = (JDIMENSION)cairo_image_surface_get_width(image);
    jpeg.image_height = (JDIMENSION)cairo_image_surface_get_height(image);
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 90, true);
    /* Colour at full resolution, or small dots would turn grey. */
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;

    g_autofree uint8_t *row = g_malloc_n(jpeg.image_width, 3);
    jpeg_start_compress(&jpeg, true);
    while (jpeg.next_scanline < jpeg.image_height) {
        copy_row_as_rgb(image, jpeg.next_scanline, row);
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    cairo_surface_set_mime_data(image, CAIRO_MIME_TYPE_JPEG, bytes, size, free, bytes);
}
