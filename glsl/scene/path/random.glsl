// The numbers that a path draws: a lattice that stays even at every power of two.
//
// A sample's number, with its bits reversed, is a fraction. Multiples of that fraction are a rank-1
// lattice. Each draw shuffles the samples and shifts the lattice afresh, so that draws and pixels
// are independent, while the samples of one pixel spread evenly over each draw.

uint rw_turn; // the sample's number, reversed
uint rw_seed; // of the pixel and the draw

void rw_begin_sample(vec2 pixel, int number) {
    uint bits = uint(number);
    bits = bits >> 8 & 0x00FFu | (bits & 0x00FFu) << 8;
    bits = bits >> 4 & 0x0F0Fu | (bits & 0x0F0Fu) << 4;
    bits = bits >> 2 & 0x3333u | (bits & 0x3333u) << 2;
    bits = bits >> 1 & 0x5555u | (bits & 0x5555u) << 1;
    rw_turn = bits << 16;
    rw_seed = uint(int(pixel.x)) * 0xA3D8C6B5u + uint(int(pixel.y)) * 0x6F4B92E7u;
}

// Four numbers from 0 up to 1. The first two, and the last two, spread best as pairs.
vec4 rw_random() {
    // The low bits of these were found by a search for the evenest pairs, up to 4,096 samples.
    const uvec4 LATTICE = uvec4(1u, 0x61A5u, 0xB2D9u, 0x4523u);
    rw_seed = (rw_seed ^ rw_seed >> 15) * 0x9B1D6C57u + 0x52E6B438u;
    uint key = (rw_seed ^ rw_seed >> 14) * 0xC7A94E2Du;
    key ^= key >> 16;

    // In this shuffle a bit depends only on those below it, so runs of samples stay together.
    uint turn = rw_turn + key;
    turn ^= turn * 0x6B3D95A6u;
    turn *= key >> 7 | 1u;
    turn ^= turn * 0xD2C81F74u;

    uvec4 shift = key * uvec4(0x8E4D6A3Bu, 0xB5297A4Du, 0x3C6EF35Fu, 0xD1795A2Bu);
    return vec4(ivec4(turn * LATTICE + shift >> 8)) / 16777216.0;
}

// Two axes across a direction, and then the direction.
mat3 rw_frame_about(vec3 axis) {
    vec3 across = normalize(abs(axis.x) < 0.7 ? vec3(0.0, axis.z, -axis.y) : vec3(axis.y, -axis.x, 0.0));
    return mat3(across, cross(axis, across), axis);
}

// The direction that lies `drop` below the top of the unit ball, at a share of the way round +z.
vec3 rw_below_top(float drop, float share) {
    float radius = sqrt(max(drop * (2.0 - drop), 0.0));
    return vec3(rotate(vec2(radius, 0.0), 2.0 * RW_PI * share), 1.0 - drop);
}

// A direction whose chance goes with its cosine to +z.
vec3 rw_matte_direction(vec2 choice) {
    return rw_below_top(1.0 - sqrt(1.0 - choice.x), choice.y);
}

// Of two ways to find the same light, the share that goes to one. It is the power heuristic.
float rw_share(float ownChance, float otherChance) {
    float ratio = otherChance / max(ownChance, 1e-20);
    return 1.0 / (1.0 + ratio * ratio);
}
