// Shadertoy.

#define HW_PERFORMANCE 1

uniform vec3 iResolution = vec3(rw_size, 1.0);
uniform float iTime = rw_time;
uniform float iGlobalTime = rw_time;
uniform float iTimeDelta = 1.0 / rw_fps;
uniform float iFrameRate = rw_fps;
uniform int iFrame = rw_frame;
uniform vec4 iMouse = rw_mouse;
uniform vec4 iDate = rw_date;
uniform float iSampleRate = 44100.0;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;

uniform struct {
    sampler2D sampler;
    vec3 size;
    float time;
    int loaded;
} iCh0, iCh1, iCh2, iCh3;

// A failed assertion paints the pixel red, green, blue or yellow, by its kind.
vec3 rw_alarm;

void st_assert(bool holds, int kind) {
    if (!holds) {
        rw_alarm = kind == 1 || kind == 2 ? vec3(0, kind == 1, kind == 2) : vec3(1, kind != 0, 0);
    }
}

void st_assert(bool holds) {
    st_assert(holds, 0);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord);

void main() {
    mainImage(gl_FragColor, gl_FragCoord.xy);
    if (rw_alarm != vec3(0)) {
        gl_FragColor.rgb = rw_alarm;
    }
}
