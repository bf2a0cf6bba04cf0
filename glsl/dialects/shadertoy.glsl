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
#ifndef RW_CHANNELS_DECLARED
#define RW_CHANNELS_DECLARED 4
#endif
uniform vec3 iChannelResolution[RW_CHANNELS_DECLARED];
uniform RW_SAMPLER0 iChannel0 = RW_CHANNEL0;
uniform RW_SAMPLER1 iChannel1 = RW_CHANNEL1;
uniform RW_SAMPLER2 iChannel2 = RW_CHANNEL2;
uniform RW_SAMPLER3 iChannel3 = RW_CHANNEL3;

#define RW_DESCRIBE(n)                                                                \
    struct rw_Channel##n { RW_SAMPLER##n sampler; vec3 size; float time; int loaded; }; \
    uniform rw_Channel##n iCh##n = rw_Channel##n(iChannel##n, iChannelResolution[n],   \
                                                 iChannelTime[n], iChannelResolution[n].x > 0.0 ? 1 : 0);
RW_DESCRIBE(0)
RW_DESCRIBE(1)
RW_DESCRIBE(2)
RW_DESCRIBE(3)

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
