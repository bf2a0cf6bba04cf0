// Sends rays from the camera.

// The ray through a place in the picture. It starts at rw_origin.
vec3 rw_aim(vec2 pixel) {
#if RW_PANORAMIC
    // The horizon stays level, whatever the camera looks at.
    vec3 right = rotate(vec3(1, 0, 0), rw_orientation);
    right = normalize(right - dot(right, rw_up) * rw_up + 1e-6 * rotate(vec3(0, 1, 0), rw_orientation));
    vec2 angles = (pixel / rw_size - 0.5) * vec2(2.0 * RW_PI, RW_PI);
    vec3 heading = sin(angles.x) * right + cos(angles.x) * cross(rw_up, right);
    rw_origin = rw_eye;
    return normalize(cos(angles.y) * heading + sin(angles.y) * rw_up);
#elif RW_ORTHO
    rw_origin = rw_eye + rotate(vec3(screenPoint(pixel, rw_size) * rw_focus / rw_zoom, 0.0), rw_orientation);
    return rotate(vec3(0, 0, -1), rw_orientation);
#else
    rw_origin = rw_eye;
    return cameraRay(rw_camera, pixel, rw_size);
#endif
}

#if RW_LENS
// Moves a ray to a place on a thin lens, which two numbers from 0 to 1 choose. It still passes
// through the same point of the plane that is in focus.
vec3 rw_bend(vec3 ray, vec2 choice) {
    vec3 sharp = rw_origin + ray * RW_FOCUS / dot(ray, rotate(vec3(0, 0, -1), rw_orientation));
    vec2 aside = rotate(vec2(RW_LENS_RADIUS * sqrt(choice.x), 0.0), 2.0 * RW_PI * choice.y);
    rw_origin += rotate(vec3(aside, 0.0), rw_orientation);
    return normalize(sharp - rw_origin);
}
#endif
