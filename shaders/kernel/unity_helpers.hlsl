// The functions and uniforms of UnityCG.cginc, as in a project with linear colour. Each goes in front of a
// kernel that includes that file, uses the name and does not declare it. A paragraph declares the name on its
// first line, and may use those of earlier paragraphs.

float4 _Time;

float4 _SinTime;

float4 _CosTime;

float4 unity_DeltaTime;

float4 _ZBufferParams;

float4 _ScreenParams;

float4 _ProjectionParams;

float3 _WorldSpaceCameraPos;

bool IsGammaSpace() { return false; }

float Luminance(float3 color) { return dot(color, float3(0.0396819152, 0.458021790, 0.00609653955)); }

float LinearRgbToLuminance(float3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.0721750)); }

float GammaToLinearSpaceExact(float c) {
    return c <= 0.04045 ? c / 12.92 : c < 1 ? pow((c + 0.055) / 1.055, 2.4) : pow(c, 2.2);
}

float LinearToGammaSpaceExact(float c) {
    return c <= 0 ? 0.0 : c <= 0.0031308 ? 12.92 * c : c < 1 ? 1.055 * pow(c, 1 / 2.4) - 0.055 : pow(c, 1 / 2.2);
}

float3 GammaToLinearSpace(float3 c) {
    return float3(GammaToLinearSpaceExact(c.r), GammaToLinearSpaceExact(c.g), GammaToLinearSpaceExact(c.b));
}

float3 LinearToGammaSpace(float3 c) {
    return float3(LinearToGammaSpaceExact(c.r), LinearToGammaSpaceExact(c.g), LinearToGammaSpaceExact(c.b));
}

float2 EncodeFloatRG(float v) {
    float low = frac(255 * v);
    return float2(frac(v) - low / 255, low);
}

float DecodeFloatRG(float2 digits) { return digits.x + digits.y / 255; }

float4 EncodeFloatRGBA(float v) {
    float4 rests = frac(v * float4(1, 255, 255 * 255, 255 * 255 * 255));
    return rests - float4(rests.yzw, rests.w) / 255;
}

float DecodeFloatRGBA(float4 digits) { return digits.x + (digits.y + (digits.z + digits.w / 255) / 255) / 255; }

float2 EncodeViewNormalStereo(float3 n) { return 0.5 + n.xy / (2 * 1.7777 * (n.z + 1)); }

float3 DecodeViewNormalStereo(float4 code) {
    float2 plane = 1.7777 * (2 * code.xy - 1);
    float scale = 2 / (dot(plane, plane) + 1);
    return float3(scale * plane, scale - 1);
}

float4 EncodeDepthNormal(float depth, float3 n) { return float4(EncodeViewNormalStereo(n), EncodeFloatRG(depth)); }

void DecodeDepthNormal(float4 code, out float depth, out float3 n) {
    depth = DecodeFloatRG(code.zw);
    n = DecodeViewNormalStereo(code);
}

float3 UnpackNormal(float4 texel) {
    float2 xy = 2 * float2(texel.r * texel.a, texel.g) - 1;
    return float3(xy, sqrt(saturate(1 - dot(xy, xy))));
}

float Linear01Depth(float z) { return 1 / (_ZBufferParams.x * z + _ZBufferParams.y); }

float LinearEyeDepth(float z) { return 1 / (_ZBufferParams.z * z + _ZBufferParams.w); }
