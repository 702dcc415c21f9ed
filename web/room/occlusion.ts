// The two full-screen passes that turn a lit frame into a picture: ambient occlusion from its depth
// (after Bavoil, Sainz and Dimitrov's horizon-based method), and then tone and backdrop.

import { Color, Matrix4, ShaderMaterial, type Texture } from "three";

const VERTEX = /* glsl */ `
  varying vec2 vUv;
  void main() {
    vUv = uv;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }`;

const SEEN_AT = /* glsl */ `
  uniform sampler2D depth;
  uniform mat4 unproject;
  varying vec2 vUv;

  // What a pixel shows, in the camera's frame.
  vec3 seenAt(ivec2 pixel) {
    ivec2 size = textureSize(depth, 0);
    float z = texelFetch(depth, clamp(pixel, ivec2(0), size - 1), 0).r;
    vec4 point = unproject * vec4(vec3((vec2(pixel) + 0.5) / vec2(size), z) * 2.0 - 1.0, 1.0);
    return point.xyz / point.w;
  }`;

const OCCLUSION = /* glsl */ `
  ${SEEN_AT}
  const float RADIUS = 0.9;  // Metres.
  const int WAYS = 4;
  const int STEPS = 5;
  // A tile of 4 by 4 pixels tries 16 sets of directions, and the next pass averages them.
  const int ORDER[16] = int[](0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);

  vec3 slope(ivec2 pixel, vec3 here, ivec2 way) {
    vec3 after = seenAt(pixel + way) - here;
    vec3 before = here - seenAt(pixel - way);
    return abs(after.z) < abs(before.z) ? after : before;
  }

  void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    gl_FragColor = vec4(1.0);
    if (texelFetch(depth, pixel, 0).r == 1.0) return;
    vec3 here = seenAt(pixel);
    vec3 normal = normalize(cross(slope(pixel, here, ivec2(1, 0)), slope(pixel, here, ivec2(0, 1))));
    float rows = float(textureSize(depth, 0).y);
    float span = min(RADIUS * rows / (2.0 * unproject[1][1] * -here.z), 0.3 * rows);
    int cell = (pixel.x & 3) + 4 * (pixel.y & 3);
    float hidden = 0.0;
    for (int way = 0; way < WAYS; way++) {
      float angle = 6.2832 * (float(way) + float(cell) / 16.0) / float(WAYS);
      vec2 direction = vec2(cos(angle), sin(angle));
      float horizon = 0.0;
      for (int i = 0; i < STEPS; i++) {
        float t = (float(i) + float(ORDER[(cell + 5 * way) & 15]) / 16.0) / float(STEPS);
        vec3 to = seenAt(pixel + ivec2(round(direction * (2.0 + t * t * span)))) - here;
        float far = length(to);
        float rise = (dot(normal, to) - 0.004) / far - 0.08;
        horizon = max(horizon, rise * (1.0 - smoothstep(0.3 * RADIUS, 1.2 * RADIUS, far)));
      }
      hidden += horizon;
    }
    gl_FragColor = vec4(1.0 - hidden / float(WAYS), -here.z, 0.0, 1.0);
  }`;

const DEVELOP = /* glsl */ `
  uniform sampler2D lit;
  uniform sampler2D occlusion;
  uniform bool occluded;
  uniform vec3 centre;
  uniform vec3 edge;
  uniform bool open;
  uniform vec3 clouds;
  uniform mat4 toWorld;  // From the screen to a direction.
  varying vec2 vUv;
  const float KNEE = 0.58;  // Colours up to this are shown as they are.

  float openness(ivec2 pixel) {
    float own = texelFetch(occlusion, pixel, 0).g;
    ivec2 last = textureSize(occlusion, 0) - 1;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; i++) {
      vec2 other = texelFetch(occlusion, clamp(pixel + ivec2(i & 3, i >> 2) - 2, ivec2(0), last), 0).rg;
      sum += vec2(other.r, 1.0) * (1.0 - smoothstep(0.03, 0.15, abs(other.g - own)));
    }
    return sum.x / sum.y;
  }

  vec3 shoulder(vec3 value) {
    const float ROOM = 1.0 - KNEE;
    return min(value, 1.0 - ROOM * ROOM / (max(value, KNEE) - KNEE + ROOM));
  }

  // Deepens shadows and lifts lights a little around middle grey.
  vec3 contrast(vec3 colour) {
    float luminance = dot(colour, vec3(0.2126, 0.7152, 0.0722));
    return colour * (1.0 + 0.22 * (luminance - 0.18) / (luminance + 0.18));
  }

  // A lit surface keeps its hue, while the very brightest burn out a channel at a time.
  vec3 rollOff(vec3 colour) {
    float peak = max(max(colour.r, colour.g), max(colour.b, 0.001));
    return mix(colour * shoulder(vec3(peak)) / peak, shoulder(colour), min(0.4 * peak, 1.0));
  }

  float swell(vec2 at) {
    vec2 t = smoothstep(0.0, 1.0, fract(at));
    vec4 corners = dot(floor(at), vec2(12.9, 78.2)) + vec4(0.0, 12.9, 78.2, 91.1);
    vec4 heights = fract(sin(corners) * 437.585);
    return mix(mix(heights.x, heights.y, t.x), mix(heights.z, heights.w, t.x), t.y);
  }

  // Under the horizon there is only haze, which darkens so that the site stands out from it.
  vec3 sky() {
    vec3 way = normalize((toWorld * vec4(2.0 * vUv - 1.0, 0.0, 1.0)).xyz);
    if (way.y < 0.0) return centre * mix(1.0, 0.42, smoothstep(0.0, 0.75, -way.y));
    vec2 at = 2.0 * way.xz / (way.y + 0.2);
    float density = 0.55 * swell(at) + 0.27 * swell(2.1 * at) + 0.12 * swell(4.3 * at) + 0.06 * swell(9.0 * at);
    vec3 clear = mix(edge, centre, 1.0 / (1.0 + 6.5 * way.y + 22.0 * way.y * way.y));
    return mix(clear, clouds, smoothstep(0.55, 0.7, density) * smoothstep(0.0, 0.07, way.y));
  }

  void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 frame = texelFetch(lit, pixel, 0);
    vec3 colour = frame.rgb / max(frame.a, 0.001);
    if (occluded && frame.a > 0.0) {
      // Light that bounces in a corner takes on its colour, and what glows has no shade.
      float shade = pow(openness(pixel), 1.7);
      colour *= shade + (1.0 - shade) * min(0.3 * colour * colour + 0.15 * colour, 1.0);
    }
    vec3 backdrop = open ? sky() : mix(centre, edge, smoothstep(0.0, 0.75, distance(vUv, vec2(0.5))));
    gl_FragColor = vec4(mix(backdrop, rollOff(contrast(colour)), min(frame.a, 1.0)), 1.0);
    #include <colorspace_fragment>
  }`;

function pass<Uniforms extends Record<string, { value: unknown }>>(
  fragmentShader: string,
  uniforms: Uniforms,
): { material: ShaderMaterial; uniforms: Uniforms } {
  const settings = { vertexShader: VERTEX, fragmentShader, depthTest: false, depthWrite: false };
  return { material: new ShaderMaterial({ ...settings, uniforms }), uniforms };
}

export const occlusionPass = (depth: Texture) =>
  pass(OCCLUSION, { depth: { value: depth }, unproject: { value: new Matrix4() } });

export const developPass = (lit: Texture, occlusion: Texture) =>
  pass(DEVELOP, {
    lit: { value: lit },
    occlusion: { value: occlusion },
    occluded: { value: true },
    centre: { value: new Color() },
    edge: { value: new Color() },
    open: { value: false },
    clouds: { value: new Color() },
    toWorld: { value: new Matrix4() },
  });
