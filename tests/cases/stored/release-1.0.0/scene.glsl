// A scene: raywalk supplies the camera, the marcher and the light. Try
//
//     raywalk render THIS_FILE
//     raywalk render THIS_FILE --eye 0,1,5 --time 2
//     raywalk render THIS_FILE --shade slice

float ball(vec3 p) {
    return sdSphere(p - vec3(0.0, 0.75 + 0.25 * sin(iTime), 0.0), 0.55);
}

float stand(vec3 p) {
    float ring = sdTorus(p, 0.8, 0.18);
    float slab = sdRoundBox(p + vec3(0.0, 0.3, 0.0), vec3(1.2, 0.15, 1.2), 0.08);
    return opSmoothUnion(ring, slab, 0.2);
}

// The distance from p to the nearest surface, negative inside. A scene needs nothing else.
float map(vec3 p) {
    return opUnion(ball(p), stand(p));
}

// Optional: colour, roughness, metalness and emission at a point on the surface.
Material material(vec3 p) {
    if (ball(p) < stand(p)) {
        return Material(vec3(1.0, 0.62, 0.42), 0.15, 1.0, vec3(0.0));
    }
    return Material(vec3(0.1, 0.32, 0.42), 0.25, 0.0, vec3(0.0));
}
