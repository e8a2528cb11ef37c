// Each thread writes its own IDs.
#version 450

layout(local_size_x = 10, local_size_y = 8, local_size_z = 3) in;

struct Thread {
    uvec3 group;  // which group it is in
    uvec3 local;  // its ID within that group
    uvec3 global; // group * group size + local
    uint index;   // `local` as one number, with x counting fastest
};

layout(binding = 0) writeonly buffer Output { Thread threads[]; };

void main() {
    uvec3 size = gl_NumWorkGroups * gl_WorkGroupSize;
    uvec3 id = gl_GlobalInvocationID;
    threads[id.x + size.x * (id.y + size.y * id.z)] =
        Thread(gl_WorkGroupID, gl_LocalInvocationID, id, gl_LocalInvocationIndex);
}
