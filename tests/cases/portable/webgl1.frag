uniform float time; // 'precision highp float;'
uniform int count;

void main() {
    float sum = 0.0;
    float levels[4];
    for (int i = 0; i < 4; i++) {
        levels[i] = sin(time * float(i));
    }
    for (int i = 0; i < count; i++) { // only loops like
        sum += round(time); // has no 'round'
    }
    for (float x = 0.0; x < 1.0; x += 0.25) {
        x *= 1.5; // may not change its counter
    }
    while (sum > 1.0) sum -= 1.0; // only loops like
    sum += levels[count]; // an index is made of constants
    sum += float(count % 2); // has no '%'
    sum += float(abs(count)); // takes only floats
    sum += dFdx(sum); // needs the line '#extension
    uvec2 bits; // no such type
    sum += 2 * time; // convert no integer
    sum += 1.0f; // needs WebGL 2
    gl_FragColor = vec4(sum);
}
