// How a surface scatters light: GGX facets that mirror or refract it, over a matte base.
//
// Light that a facet sends into another is not lost, but goes to the matte lobe. Its amount has no
// closed form, so one facet is drawn, and what that one loses stands for them all. So the lobes of
// a white surface add up to exactly 1, at any roughness and from any side.
//
// Directions are in the surface's own frame, where +z is the normal.

struct rw_Lobes {
    mat3 frame;
    vec3 toEye;
    float tilt; // GGX's alpha
    vec3 colour;
    float metalness;
    float coat;  // how strongly what is not metal mirrors
    float index; // beyond the surface, against that before it; 0 if it is opaque

    // The facet's two rays, and the weight of each lobe.
    vec3 mirrored, refracted;
    vec3 mirrors, matte;
    float refracts, matteBehind;
};

// The share of the facets that a direction sees.
float rw_unmasked(vec3 direction, float tilt) {
    float height = abs(direction.z);
    return 2.0 * height / (height + length(vec3(tilt * direction.xy, height)));
}

// The chance that the eye sees a facet with this normal.
float rw_facet_chance(rw_Lobes lobes, vec3 facet) {
    vec3 stretched = vec3(facet.xy / lobes.tilt, facet.z);
    float spread = lobes.tilt * dot(stretched, stretched);
    float facing = max(dot(lobes.toEye, facet), 0.0);
    return rw_unmasked(lobes.toEye, lobes.tilt) * facing / (lobes.toEye.z * RW_PI * spread * spread);
}

// Stretched until the facets are a ball, those that the eye sees are halfway between it and an even
// choice of directions.
vec3 rw_draw_facet(vec3 toEye, float tilt, vec2 choice) {
    vec3 stretched = normalize(vec3(tilt * toEye.xy, toEye.z));
    vec3 halfway = stretched + rw_below_top(choice.x * (1.0 + stretched.z), choice.y);
    return normalize(vec3(tilt * halfway.xy, max(halfway.z, 1e-6)));
}

// What the metal mirrors, and as w what the rest does.
vec4 rw_mirrored_shares(rw_Lobes lobes, float cosine) {
    if (lobes.index > 0.0) {
        return vec4(0.0, 0.0, 0.0, rw_fresnel(cosine, lobes.index));
    }
    float away = 1.0 - clamp(cosine, 0.0, 1.0);
    float grazing = away * away * away * away * away;
    return vec4(lobes.metalness * mix(lobes.colour, vec3(1.0), grazing),
                lobes.coat * mix(0.04, 1.0, grazing));
}

// The surface is made at least as rough as `leastTilt`.
rw_Lobes rw_make_lobes(rw_Spot spot, vec3 ray, float leastTilt, vec2 choice) {
    Material material = spot.material;
    float roughness = clamp(material.roughness, 0.0, 1.0);
    bool isGlass = rw_has_glass() && rw_is_glass(material);
    rw_Lobes lobes;
    lobes.frame = rw_frame_about(spot.normal);
    lobes.toEye = -ray * lobes.frame;
    lobes.toEye.z = max(lobes.toEye.z, 1e-4);
    lobes.tilt = max(roughness * roughness, leastTilt);
    lobes.colour = clamp(material.colour, 0.0, 1.0);
    lobes.metalness = clamp(material.metalness, 0.0, 1.0);
    lobes.coat = (1.0 - lobes.metalness) * (1.0 - roughness * roughness * roughness * roughness);
    lobes.index = !isGlass ? 0.0 : spot.side > 0.0 ? rw_index_of(material) : 1.0 / rw_index_of(material);

    vec3 facet = rw_draw_facet(lobes.toEye, lobes.tilt, choice);
    vec4 shares = rw_mirrored_shares(lobes, dot(lobes.toEye, facet));
    lobes.mirrored = reflect(-lobes.toEye, facet);
    float kept = lobes.mirrored.z > 0.0 ? rw_unmasked(lobes.mirrored, lobes.tilt) : 0.0;
    lobes.mirrors = (shares.rgb + shares.w) * kept;
    lobes.matte = lobes.colour * (1.0 - lobes.metalness - shares.w * kept + shares.rgb * (1.0 - kept));
    lobes.refracted = vec3(0.0);
    lobes.refracts = 0.0;
    lobes.matteBehind = 0.0;
    if (isGlass) {
        lobes.matte = vec3(shares.w * (1.0 - kept));
        lobes.refracted = refract(-lobes.toEye, facet, 1.0 / lobes.index);
        kept = lobes.refracted.z < 0.0 ? rw_unmasked(lobes.refracted, lobes.tilt) : 0.0;
        lobes.refracts = (1.0 - shares.w) * kept;
        lobes.matteBehind = (1.0 - shares.w) * (1.0 - kept);
    }
    return lobes;
}

// The chance that a facet mirrors or refracts the eye's ray into a direction. As yzw, the share of
// the light that then gets through.
vec4 rw_facets_towards(rw_Lobes lobes, vec3 direction) {
    bool isBehind = lobes.index > 0.0 && direction.z < 0.0;
    vec3 halfway = lobes.toEye + (isBehind ? lobes.index : 1.0) * direction;
    float halfwaySquared = max(dot(halfway, halfway), 1e-12);
    vec3 facet = halfway * inversesqrt(halfwaySquared) * (halfway.z < 0.0 ? -1.0 : 1.0);
    float leaving = dot(direction, facet) * (isBehind ? -lobes.index * lobes.index : 1.0);
    vec4 shares = rw_mirrored_shares(lobes, dot(lobes.toEye, facet));
    vec3 share = isBehind ? vec3(1.0 - shares.w) : shares.rgb + shares.w;
    return vec4(rw_facet_chance(lobes, facet) * max(leaving, 0.0) / halfwaySquared,
                share * rw_unmasked(direction, lobes.tilt));
}

// About how often the facets are chosen, and not the matte lobe. It only weighs the two ways of
// finding a light, and must not depend on the facet that was drawn.
float rw_facet_odds(rw_Lobes lobes) {
    return lobes.index > 0.0 ? 1.0 : mix(0.15, 1.0, lobes.metalness);
}

// What comes from a direction that was drawn towards a light with some chance, for each unit of
// that light.
vec3 rw_gather(rw_Lobes lobes, vec3 direction, float chance) {
    if (direction.z <= 0.0 && lobes.index == 0.0) {
        return vec3(0.0);
    }
    vec4 facets = rw_facets_towards(lobes, direction);
    float matteChance = abs(direction.z) / RW_PI;
    vec3 matte = direction.z > 0.0 ? lobes.matte : vec3(lobes.matteBehind);
    return (facets.yzw * facets.x * rw_share(chance, rw_facet_odds(lobes) * facets.x) +
            matte * matteChance * rw_share(chance, matteChance)) / chance;
}

struct rw_Bounce {
    vec3 direction;
    vec3 weight;
    float chance;
    bool isMatte;
};

// Chooses a lobe by its weight, but the mirror `boost` times as often.
rw_Bounce rw_bounce(rw_Lobes lobes, float boost, vec3 choice) {
    vec4 odds = vec4(boost * rw_brightness(lobes.mirrors), lobes.refracts, lobes.matteBehind,
                     rw_brightness(lobes.matte));
    float whole = odds.x + odds.y + odds.z + odds.w;
    float pick = choice.z * whole;
    bool mirrors = pick < odds.x;
    bool refracts = !mirrors && pick < odds.x + odds.y;
    bool isBehind = !mirrors && pick < odds.x + odds.y + odds.z;

    rw_Bounce bounce;
    bounce.isMatte = !mirrors && !refracts;
    bounce.direction = rw_matte_direction(choice.xy) * vec3(1.0, 1.0, isBehind ? -1.0 : 1.0);
    bounce.direction = mirrors ? lobes.mirrored : refracts ? lobes.refracted : bounce.direction;
    vec3 weight = mirrors ? lobes.mirrors : lobes.matte;
    bounce.weight = isBehind ? vec3(whole) : weight * whole / max(mirrors ? odds.x : odds.w, 1e-20);
    bounce.chance = bounce.isMatte ? abs(bounce.direction.z) / RW_PI
                                   : rw_facet_odds(lobes) * rw_facets_towards(lobes, bounce.direction).x;
    return bounce;
}
