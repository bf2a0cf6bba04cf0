// The names that desktop programs, engines and web pages usually give to what raywalk supplies.
// A scene's are its own.
#ifndef RW_SHADE

uniform vec3 rw_channel_sizes[16];
uniform vec3 rw_channel_clocks[16]; // the time within a video, its length, and its number of frames

#define RW_SIZE_IS(name) vec3 rw_any_##name = vec3(rw_size, 1.0);
RW_SIZE_IS(resolution) RW_SIZE_IS(res) RW_SIZE_IS(screenresolution) RW_SIZE_IS(screenres)
RW_SIZE_IS(screensize) RW_SIZE_IS(windowsize) RW_SIZE_IS(winsize) RW_SIZE_IS(viewportsize)
RW_SIZE_IS(canvassize) RW_SIZE_IS(rendersize) RW_SIZE_IS(windowresolution)
float rw_any_screenwidth = rw_size.x;
float rw_any_screenheight = rw_size.y;
float rw_any_aspect = rw_size.x / rw_size.y;
float rw_any_aspectratio = rw_size.x / rw_size.y;

#define RW_TIME_IS(name) float rw_any_##name = rw_time;
RW_TIME_IS(time) RW_TIME_IS(globaltime) RW_TIME_IS(elapsedtime) RW_TIME_IS(currenttime)
RW_TIME_IS(seconds)
float rw_any_timedelta = 1.0 / rw_fps;
float rw_any_deltatime = 1.0 / rw_fps;
float rw_any_frametime = 1.0 / rw_fps;
float rw_any_framerate = rw_fps;
vec4 rw_any_date = rw_date;

#define RW_FRAME_IS(name) int rw_any_##name = rw_frame;
RW_FRAME_IS(frame) RW_FRAME_IS(framecount) RW_FRAME_IS(framecounter) RW_FRAME_IS(frameindex)
RW_FRAME_IS(framenumber)

#define RW_MOUSE_IS(name) vec4 rw_any_##name = rw_mouse;
RW_MOUSE_IS(mouse) RW_MOUSE_IS(mousepos) RW_MOUSE_IS(mouseposition)

// A lone `in vec2` is taken to have the first of these names.
#define RW_PLACE_IS(name) in vec2 rw_any_##name = rw_position / rw_size;
RW_PLACE_IS(uv) RW_PLACE_IS(texcoord) RW_PLACE_IS(texcoords) RW_PLACE_IS(texturecoord)
RW_PLACE_IS(fragtexcoord)

vec3 rw_usual_iChannelResolution[4] =
    vec3[](rw_channel_sizes[0], rw_channel_sizes[1], rw_channel_sizes[2], rw_channel_sizes[3]);
vec3 rw_any_channelresolution0 = rw_channel_sizes[0];
vec3 rw_any_channelresolution1 = rw_channel_sizes[1];
vec3 rw_any_channelresolution2 = rw_channel_sizes[2];
vec3 rw_any_channelresolution3 = rw_channel_sizes[3];

// raywalk writes a use of this for each sampler that has something on it.
#define RW_DESCRIBE_SAMPLER(name, n)                                                      \
    vec3 rw_about_##name##Resolution = rw_channel_sizes[n];                               \
    float rw_about_##name##Time = rw_channel_clocks[n].x;                                 \
    float rw_about_##name##Duration = rw_channel_clocks[n].y;                             \
    float rw_about_##name##TotalFrames = rw_channel_clocks[n].z;                          \
    float rw_about_##name##Fps = rw_channel_clocks[n].z / max(rw_channel_clocks[n].y, 1e-6); \
    float rw_about_##name##CurrentFrame =                                                 \
        rw_channel_clocks[n].x * rw_channel_clocks[n].z / max(rw_channel_clocks[n].y, 1e-6);

#endif
