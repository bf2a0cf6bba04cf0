// Follows a Shadertoy shader whose mainImage is only a macro, as the site once allowed.

void rw_image(out vec4 rw_colour, in vec2 rw_pixel) {
    mainImage(rw_colour, rw_pixel);
}

#undef mainImage

void mainImage(out vec4 rw_colour, in vec2 rw_pixel) {
    rw_image(rw_colour, rw_pixel);
}
