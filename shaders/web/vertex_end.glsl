// Follows each vertex shader. Vulkan's clip space has depths from 0, and OpenGL's from -1.
#undef main
void main() {
    vulkan_main();
    gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;
}
