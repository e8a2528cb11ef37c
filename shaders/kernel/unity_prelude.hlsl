// Goes in front of every HLSL kernel: what Unity's compiler knows and glslang does not.
#define SHADER_API_VULKAN 1
#define SHADER_STAGE_COMPUTE 1
#define SHADER_TARGET 50
#define UNITY_COMPILER_HLSL 1

typedef float fixed;
typedef float2 fixed2;
typedef float3 fixed3;
typedef float4 fixed4;
typedef float2x2 fixed2x2;
typedef float3x3 fixed3x3;
typedef float4x4 fixed4x4;

// glslang works out fmod of constants as GLSL's mod, where no later correction can reach it.
#define fmod(a, b) (((a) * 1.0) % (b))

// HLSL's exponent is a float, which glslang hands to an instruction that takes only integers.
#define ldexp(x, e) ((x) * exp2((e) * 1.0))
