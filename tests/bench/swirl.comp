// Particles that circle an axis, for timing a step and its picture. See sim.sh.
#version 450
#pragma wavegrid buffer particles=1000000
#pragma wavegrid fill particles.position=2 random() - 1
#pragma wavegrid fill particles.color=random()
#pragma wavegrid show particles.position
#pragma wavegrid color particles.color
layout(local_size_x = 250) in;

struct Particle { vec3 position, color; };
buffer Particles { Particle particles[]; };
uniform Settings { float dt; };

void main() {
    vec3 p = particles[gl_GlobalInvocationID.x].position;
    float turn = dt / (0.2 + length(p.xz));
    particles[gl_GlobalInvocationID.x].position.xz = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * p.xz;
}
