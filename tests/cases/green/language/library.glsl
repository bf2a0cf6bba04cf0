// The library's rotations, cameras and noise work, whatever names and macros the shader takes.
#define point 1
#define zoom oops
#include <raywalk/all.glsl>
struct Hit { int mine; };
float sdCircle(vec2 p, float r) { return 7.0; }
bool near(vec3 a, vec3 b) { return distance(a, b) < 1e-4; }
float scene(vec3 p) { return length(p) - 1.0; }

void mainImage(out vec4 color, in vec2 coord) {
    int bad = 0;
    vec3 axis = hash3(vec3(coord, 0)) - 0.5, v = hash3(vec3(coord, 1));
    vec4 turn = quaternion(axis, coord.x * 0.1), quarter = quaternion(vec3(0, 1, 0), radians(90.0));
    mat3 axes = mat3(rotate(vec3(1, 0, 0), turn), rotate(vec3(0, 1, 0), turn), rotate(vec3(0, 0, 1), turn));
    if (!(near(rotate(vec3(0, 0, 1), quarter), vec3(1, 0, 0)) && near(rotate(v, quaternion(axes)), axes * v))) bad = 1;
    if (!near(rotate(v, slerp(turn, -quaternionProduct(quarter, turn), 1.0 / 3.0)), rotate(axes * v, quaternion(vec3(0, 1, 0), radians(30.0))))) bad = 2;
    Camera down = lookAt(vec3(0, 5, 0), vec3(0), vec3(0, 1, 0), zoomForAngle(90.0));
    if (!near(cameraRay(down, vec2(4, 1), vec2(6, 2)), normalize(vec3(1, -1, 0)))) bad = 3;
    if (!(sdCircle(coord, 1.0) == 7.0 && abs(sdTorus(vec3(3, 0, 0), 1.0, 0.5) - 1.5) < 1e-6)) bad = 4;
    if (!(abs(march(vec3(0, 0, 4), vec3(0, 0, -1), 9.0, 1e-3).along - 3.0) < 1e-4 && near(sceneNormal(vec3(0, 1, 0), 0.01), vec3(0, 1, 0)))) bad = 5;
    vec3 p = vec3(coord * 0.25, -0.25);
    if (!(abs(noise(p)) <= 1.0 && abs(noise(p) - noise(p + 1e-3)) < 0.02 && noise(p) != noise(p + 0.5))) bad = 6;
    if (!(abs(fbm(p.xy, 3)) <= 1.0 && hash(round(min(coord.x, 0.0) - 0.2)) == hash(0.0))) bad = 7;
    if (!(rayToPoint(vec3(0), vec3(1, 0, 0), vec3(-3, 4, 0)) == 5.0 && rayToPoint(vec3(0), vec3(1, 0, 0), vec3(3, 4, 0)) == 4.0)) bad = 8;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
