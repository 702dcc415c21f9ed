// Trees and houses in the open thin out where they stand between the camera and the player.

import { Vector3, type WebGLProgramParametersWithUniforms } from "three";

/** Where the player's feet are. All that is seen through shares it. */
export const WATCHED = { value: new Vector3(0, -1000, 0) };

const SHARED = "varying vec3 vSeen; varying vec3 vWatched; varying float vOver;\n";

const VERTEX = `#include <project_vertex>
  vSeen = mvPosition.xyz;
  vWatched = (modelViewMatrix * vec4(watched + vec3(0.0, 1.0, 0.0), 1.0)).xyz;
  vOver = position.y - watched.y;`;

/** Lengths are metres. What is low stays, and the rim of the hole is stippled. */
const FRAGMENT = `#include <clipping_planes_fragment>
  if (vOver > 1.5 && vSeen.z > vWatched.z + 0.3) {
    float off = length(vSeen.xy * (vWatched.z / vSeen.z) - vWatched.xy);
    float grain = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    if (off < 1.5 + 0.9 * grain) discard;
  }`;

/** For geometry that is in the world's frame. */
export function seeThrough(shader: WebGLProgramParametersWithUniforms): void {
  shader.uniforms["watched"] = WATCHED;
  shader.vertexShader = `uniform vec3 watched; ${SHARED}${shader.vertexShader}`.replace(
    "#include <project_vertex>",
    VERTEX,
  );
  shader.fragmentShader =
    SHARED + shader.fragmentShader.replace("#include <clipping_planes_fragment>", FRAGMENT);
}
