// If this does not compile, shaderc was built without HLSL.
[numthreads(1, 1, 1)] void main() {}
