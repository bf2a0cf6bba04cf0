float wobble = sin(iTime); // a constant as the value of a global

float round(float x, float step) { return x - mod(x, step); } // the name of a built-in
vec2 texture(vec2 at) { return fract(at); }

void mainImage(out vec4 colour, in vec2 at) {
    float pair[2] = {1.0, 2.0}; // no lists in braces
    colour = vec4(2 * wobble); // convert no integer
    colour += iGlobalTime; // has no 'iGlobalTime'
    for (int i = 0; i < iFrame % 4; i++) colour += round(pair[i / 2]);
}
