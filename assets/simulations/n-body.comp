// A disc of stars, each pulled by all the others.
// A group loads the stars into shared memory a tile at a time, so each is fetched once per group, not once per thread.
#version 450
#pragma wavegrid buffer stars=2048
#pragma wavegrid buffer moved=2048
#pragma wavegrid fill stars.position=(sqrt((n + 1)/2048) cos(2.4n), 0.04 (random() - 0.5), sqrt((n + 1)/2048) sin(2.4n))
#pragma wavegrid fill stars.velocity=(-sqrt((n + 1)/2048) sin(2.4n), 0, sqrt((n + 1)/2048) cos(2.4n))
#pragma wavegrid fill stars.mass=1/2048
#pragma wavegrid set softening=0.15
#pragma wavegrid step main over stars; swap stars moved
#pragma wavegrid show stars.position
#pragma wavegrid color stars.speed

#define TILE 64
layout(local_size_x = TILE) in;

struct Star {
    vec3 position;
    float mass;
    vec3 velocity;
    float speed;
};
readonly buffer Stars { Star stars[]; };
writeonly buffer Moved { Star moved[]; };
uniform Settings { float dt, softening; };

shared vec4 tile[TILE];

void main() {
    // A thread past the last star cannot leave early, as the others wait for it at each barrier.
    uint i = gl_GlobalInvocationID.x, count = stars.length();
    Star star = stars[min(i, count - 1)];
    vec3 pull = vec3(0);
    for (uint first = 0; first < count; first += TILE) {
        uint other = first + gl_LocalInvocationID.x;
        tile[gl_LocalInvocationID.x] = other < count ? vec4(stars[other].position, stars[other].mass) : vec4(0);
        barrier(); // the tile is full
        for (uint k = 0; k < TILE; k++) {
            vec3 towards = tile[k].xyz - star.position;
            float nearness = inversesqrt(dot(towards, towards) + softening * softening);
            pull += tile[k].w * nearness * nearness * nearness * towards;
        }
        barrier(); // all have read it
    }
    star.velocity += dt * pull;
    star.position += dt * star.velocity;
    star.speed = length(star.velocity);
    if (i < count)
        moved[i] = star;
}
