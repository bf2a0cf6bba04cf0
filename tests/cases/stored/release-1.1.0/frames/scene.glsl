#pragma raywalk shade path samples 4 adaptive floor lamp -3,4,2,1,20,18,15
#pragma raywalk background 0.1,0.2,0.3 aperture 0.05 exposure 0.5
uniform float gap;

float map(vec3 p) {
    return sdSphere(p - vec3(0.0, gap, 0.0), 1.0);
}
