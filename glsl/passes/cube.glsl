// Shadertoy's Cube A, a face at a time.

uniform int rw_face_number;

void mainCubemap(out vec4 fragColor, in vec2 fragCoord, in vec3 rayOri, in vec3 rayDir);

void main() {
    vec3 outwards = vec3(equal(ivec3(rw_face_number / 2), ivec3(0, 1, 2)));
    outwards *= rw_face_number % 2 == 0 ? 1.0 : -1.0;
    mat3 toFace = mat3(rw_in_face(outwards, vec3(1, 0, 0)), rw_in_face(outwards, vec3(0, 1, 0)),
                       rw_in_face(outwards, vec3(0, 0, 1)));
    vec3 direction = vec3(2.0 * gl_FragCoord.xy / rw_size - 1.0, 1.0) * toFace;
    mainCubemap(gl_FragColor, gl_FragCoord.xy, vec3(0.0), normalize(direction));
}
