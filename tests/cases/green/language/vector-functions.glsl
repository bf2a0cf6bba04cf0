// The built-in functions of vectors and matrices follow their formulas.
bool near(vec3 a, vec3 b) { return distance(a, b) < 1e-4; }

void mainImage(out vec4 color, in vec2 coord) {
    float zero = min(coord.x, 0.0);
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    vec3 down = vec3(0.6, -0.8, zero), up = vec3(0, 1, 0);
    if (!(near(reflect(down, up), vec3(0.6, 0.8, 0)) && near(refract(down, up, 0.5), vec3(0.3, -sqrt(0.91), 0)))) bad = 1;
    if (!(refract(down, up, 2.0) == vec3(0) && faceforward(up, down, up) == up && faceforward(up, -down, up) == -up)) bad = 2;
    if (!(cross(vec3(1, 2, 3) + zero, vec3(4, 5, 7)) == vec3(-1, 5, -3) && length(-coord.x) == coord.x)) bad = 3;
    mat4 m = mat4(2, 1, 0, 3, 0, 1, 4, 1, 5, 0, 1, 2, 1, 2, 0, 1) + zero;
    if (!(abs(determinant(m) + 80.0) < 1e-3 && determinant(mat3(m)) == 22.0 && determinant(mat2(m)) == 2.0)) bad = 4;
    if (!(near((inverse(m) * m * vec4(1, 2, 3, 4)).xyw, vec3(1, 2, 4)) && near(inverse(mat3(m)) * mat3(m) * down, down))) bad = 5;
    if (!(inverse(mat2(m)) == mat2(0.5, -0.5, 0, 1) && mat4(mat2(m))[3] == vec4(0, 0, 0, 1))) bad = 6;
    mat2x3 tall = outerProduct(vec3(1, 2, 3) + zero, vec2(1, 10));
    if (!(tall[1] == vec3(10, 20, 30) && transpose(tall)[2] == vec2(3, 30) && (transpose(tall) * tall)[1] == vec2(140, 1400))) bad = 7;
    if (!(matrixCompMult(tall, tall)[0] == vec3(1, 4, 9) && vec3(1, 0, 1) * tall == vec2(4, 40))) bad = 8;
    vec2 whole;
    if (!(modf(vec2(-coord.x, 2.25), whole) == vec2(-0.5, 0.25) && whole == vec2(-x, 2))) bad = 9;
    if (!(mix(vec2(1, 2), coord, bvec2(false, true)) == vec2(1, coord.y) && mix(1e9, coord.x, 1.0 + zero) == coord.x)) bad = 10;
    if (!(any(not(bvec2(true, x < 0))) && !all(lessThanEqual(uvec2(x, 5), uvec2(x, 4))) && sign(ivec2(-3 - x, 0)) == ivec2(-1, 0))) bad = 11;
    if (!(abs(degrees(radians(coord.x)) - coord.x) < 1e-4)) bad = 12;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
