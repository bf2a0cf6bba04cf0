// Fog and cloud. The density is the share of light that a unit of length stops.

// raywalk defines this, to call the function that was named.
float rw_fog_at(vec3 point);

// Compiled by itself too, so that raywalk can find the box that holds the fog.
float rw_fog_density(vec3 point) {
    float density = rw_fog_at(point);
    return density > 0.0 ? min(density, 1e20) : 0.0;
}

uniform vec3 rw_fog_low, rw_fog_high;

float rw_fog_step = min(0.01 * distance(rw_fog_low, rw_fog_high), 0.04 * rw_scale);

// Where a ray enters and leaves the box, up to `far`.
vec2 rw_fog_span(vec3 origin, vec3 ray, float far) {
    vec3 pace = 1.0 / mix(ray, vec3(1e-20), lessThan(abs(ray), vec3(1e-20)));
    vec3 low = (rw_fog_low - origin) * pace;
    vec3 high = (rw_fog_high - origin) * pace;
    vec3 enters = min(low, high);
    vec3 leaves = max(low, high);
    return vec2(max(max(enters.x, enters.y), max(enters.z, 0.0)),
                min(min(leaves.x, leaves.y), min(leaves.z, far)));
}

// Sums the density along a ray until it reaches `most`, and gives the sum and where it ended. Each
// step is longer than the last by `growth`, and is measured at the share `jitter` of its length.
vec2 rw_cross_fog(vec3 origin, vec3 ray, float far, float most, float growth, float jitter) {
    vec2 span = rw_fog_span(origin, ray, far);
    float sum = 0.0;
    float stride = rw_fog_step;
    for (float along = span.x; along < span.y; stride *= growth) {
        float crossed = min(stride, span.y - along);
        float density = rw_fog_density(origin + (along + jitter * crossed) * ray);
        if (sum + density * crossed > most) {
            return vec2(most, along + (most - sum) / density);
        }
        sum += density * crossed;
        along += stride;
    }
    return vec2(sum, RW_NOTHING);
}

// The share of light that gets through.
float rw_fog_clearness(vec3 origin, vec3 ray, float far, float jitter) {
    vec2 crossing = rw_cross_fog(origin, ray, far, 9.0, 1.15, jitter);
    return crossing.y < RW_NOTHING ? 0.0 : exp(-crossing.x);
}

// How much of the scattered light goes on at an angle with this cosine, by Henyey and Greenstein's
// law.
float rw_fog_phase(float cosine) {
    float apart = 1.0 + RW_ANISOTROPY * (RW_ANISOTROPY - 2.0 * cosine);
    return (1.0 - RW_ANISOTROPY * RW_ANISOTROPY) / (4.0 * RW_PI * apart * sqrt(apart));
}
