// `share` goes from 0 to 1 over the whole path.
rw_Shot rw_shot_on_path(float share) {
    float place = share * float(RW_SHOTS.length() - 1);
    int before = min(int(place), RW_SHOTS.length() - 2);
    rw_Shot from = RW_SHOTS[before];
    rw_Shot to = RW_SHOTS[before + 1];
    float part = place - float(before);
    // A quaternion and its negative are the same turn.
    to.turn *= dot(from.turn, to.turn) < 0.0 ? -1.0 : 1.0;
    return rw_Shot(mix(from.eye, to.eye, part), mix(from.target, to.target, part),
                   normalize(mix(from.turn, to.turn, part)), mix(from.fov, to.fov, part));
}
