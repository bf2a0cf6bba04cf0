// Random values and noise. They are made from integers, so every device gives the same.
#pragma once

// Three unrelated numbers from 0 up to 1, always the same for one key.
vec3 hash3(vec3 key) {
    // Rounding a zero can give it a sign, which must not make it another key.
    uvec3 bits = floatBitsToUint(mix(key, vec3(0.0), equal(key, vec3(0.0))));
    bits ^= bits >> 15;
    uint state = bits.x * 0xA3D8C6B5u + bits.y * 0x6F4B92E7u + bits.z * 0xD1795A2Bu + 0x52E6B438u;
    state = (state ^ state >> 16) * 0x9B1D6C57u;
    state = (state ^ state >> 14) * 0xC7A94E2Du;
    bits = (state ^ state >> 16) * uvec3(0x8E4D6A3Bu, 0xB5297A4Du, 0x3C6EF35Fu);
    return vec3(ivec3(bits >> 8)) / 16777216.0;
}

float hash(vec3 key) {
    return hash3(key).x;
}

float hash(vec2 key) {
    return hash(vec3(key, 0.0));
}

float hash(float key) {
    return hash(vec3(key, 0.0, 0.0));
}

// A blend of random values at the corners of the point's unit cell. The weights have no slope and
// no curvature at the cell's walls, so those do not show in the light.
float rw_noise(vec3 point, const int corners) {
    vec3 cell = floor(point);
    vec3 inside = point - cell;
    vec3 far = inside * inside * inside * (10.0 - inside * (15.0 - 6.0 * inside));
    float sum = 0.0;
    for (int i = 0; i < corners; i++) {
        ivec3 corner = ivec3(i) >> ivec3(0, 1, 2) & 1;
        vec3 weight = mix(1.0 - far, far, bvec3(corner));
        sum += weight.x * weight.y * weight.z * hash(cell + vec3(corner));
    }
    return 2.0 * sum - 1.0;
}

// Smooth, from -1 to 1, with bumps about 1 apart.
float noise(vec3 point) {
    return rw_noise(point, 8);
}

float noise(vec2 point) {
    return rw_noise(vec3(point, 0.0), 4);
}

// Layers of noise, each twice as fine and half as strong as the last; from -1 to 1.
float fbm(vec3 point, int octaves) {
    float sum = 0.0;
    float strength = 0.5;
    for (int i = 0; i < octaves; i++) {
        sum += strength * noise(point);
        point = 2.0 * point.yzx + vec3(0.37, 5.71, -3.29);
        strength *= 0.5;
    }
    return sum;
}

float fbm(vec2 point, int octaves) {
    float sum = 0.0;
    float strength = 0.5;
    for (int i = 0; i < octaves; i++) {
        sum += strength * noise(point);
        point = mat2(1.6, 1.2, -1.2, 1.6) * point + vec2(0.37, 5.71);
        strength *= 0.5;
    }
    return sum;
}
