// Green: six buffers run in order, at the sizes in their comments, and hold floats.
uniform vec2 u_resolution;
uniform sampler2D u_buffer0; // 8x2
uniform sampler2D u_buffer1; // 0.25
uniform sampler2D u_buffer2, u_buffer3, u_buffer4, u_buffer5;
#define MIDDLE(buffer) texture2D(buffer, vec2(0.5))
void main() {
#if defined(BUFFER_0)
    gl_FragColor = vec4(u_resolution, 0, 0);
#elif defined(BUFFER_1)
    gl_FragColor = vec4(MIDDLE(u_buffer0).xy, u_resolution);
#elif defined(BUFFER_2)
    gl_FragColor = MIDDLE(u_buffer1) + 1.0;
#elif defined(BUFFER_3)
    gl_FragColor = MIDDLE(u_buffer2) + 1.0;
#elif defined(BUFFER_4)
    gl_FragColor = MIDDLE(u_buffer3) + 1.0;
#elif defined(BUFFER_5)
    gl_FragColor = MIDDLE(u_buffer4) + 1.0;
#else
    int bad = 0;
    if (!(distance(MIDDLE(u_buffer5), vec4(8, 2, 16, 9) + 4.0) < 1e-3)) bad = 1;
    gl_FragColor = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
#endif
}
