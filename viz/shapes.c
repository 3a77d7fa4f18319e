#include "viz/shapes.h"

void sg_trace_line(SgCanvas *canvas, SgPoint from, SgPoint to) {
    cairo_move_to(canvas->cairo, from.x, from.y);
    cairo_line_to(canvas->cairo, to.x, to.y);
}

void sg_trace_disc(SgCanvas *canvas, SgDisc disc) {
    cairo_new_sub_path(canvas->cairo);
    cairo_arc(canvas->cairo, disc.x, disc.y, disc.radius, 0, 2 * G_PI);
    cairo_close_path(canvas->cairo);
}

void sg_trace_rounded_box(SgCanvas *canvas, SgBox box, double radius) {
    SgBox inner = sg_box_grown(box, -radius);
    cairo_new_sub_path(canvas->cairo);
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(canvas->cairo, inner.x + (corner % 3 == 0 ? inner.width : 0),
                  inner.y + (corner < 2 ? inner.height : 0), radius, corner * G_PI_2,
                  (corner + 1) * G_PI_2);
    cairo_close_path(canvas->cairo);
}

void sg_trace_arrowhead(SgCanvas *canvas, SgPoint from, SgPoint tip, double length) {
    const double spread = 0.42;
    double back = atan2(from.y - tip.y, from.x - tip.x);
    cairo_move_to(canvas->cairo, tip.x, tip.y);
    for (int side = -1; side <= 1; side += 2)
        cairo_line_to(canvas->cairo, tip.x + length / cos(spread) * cos(back + side * spread),
                      tip.y + length / cos(spread) * sin(back + side * spread));
    cairo_close_path(canvas->cairo);
}

void sg_fill(SgCanvas *canvas, SgColor color, double opacity) {
    sg_set_color(canvas, color, opacity);
    cairo_fill(canvas->cairo);
}

void sg_stroke(SgCanvas *canvas, double width, SgColor color, double opacity) {
    sg_set_color(canvas, color, opacity);
    cairo_set_line_width(canvas->cairo, width);
    cairo_stroke(canvas->cairo);
}

void sg_fill_box(SgCanvas *canvas, SgBox box, SgColor color) {
    cairo_rectangle(canvas->cairo, box.x, box.y, box.width, box.height);
    sg_fill(canvas, color, 1);
}

void sg_fill_disc(SgCanvas *canvas, SgDisc disc, SgColor color) {
    sg_trace_disc(canvas, disc);
    sg_fill(canvas, color, 1);
}

void sg_draw_rule(SgCanvas *canvas, double x, double y, double width, SgColor color) {
    sg_trace_line(canvas, (SgPoint){x, y}, (SgPoint){x + width, y});
    sg_stroke(canvas, 0.7, color, 1);
}
