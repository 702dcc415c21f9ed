#include "services/renderer/picture/shading.h"

#include <algorithm>

#include "glm/common.hpp"

namespace diorama::renderer {
namespace {

// Real varnish reflects 0.04 head-on, of windows and lamps far brighter than this picture's. So it
// takes more to look as polished, and more contrast, or the plain sky would turn black to grey.
constexpr float kPolish = 0.12F;
// Recipes' metals are only partly metallic, lest they be black in an engine with no reflections.
constexpr float kMetalGain = 1.5F;
constexpr float kMirrorLike = 0.1F;  // The roughness under which metal shows only what is there.
constexpr float kGlow = 1.7F;        // How bright full emission is.
constexpr glm::vec3 kRim(0.62F, 0.5F, 0.42F);  // The share of it that is left edge-on.
// Lifts black things to the darkest real paint, so that their shape shows.
constexpr float kDarkest = 0.012F;

// Schlick's approximation.
float Grazing(glm::vec3 normal, glm::vec3 view) {
  const float t = 1 - std::clamp(-glm::dot(normal, view), 0.0F, 1.0F);
  return t * t * t * t * t;
}

// The key light's glint, by the GGX distribution, widened for the light's size.
float Glint(glm::vec3 normal, glm::vec3 view, glm::vec3 to_light, float roughness) {
  const float alpha = std::min(roughness * roughness + 0.1F, 1.0F);
  const float aligned = std::max(glm::dot(normal, glm::normalize(to_light - view)), 0.0F);
  const float lobe = alpha / (aligned * aligned * (alpha * alpha - 1) + 1);
  return lobe * lobe / 4;
}

// From 0 to 1 and back in each unit of `x`.
float Wave(float x) {
  const float t = std::abs(2 * glm::fract(x) - 1);
  return t * t * (3 - 2 * t);
}

// Metal is known by the contrast of what it reflects, and the traced surroundings have little. So
// they are multiplied by this: bright uprights, as of windows, over a dark band under the horizon.
float Streaks(glm::vec3 toward) {
  const float uprights = Wave(1.2F * toward.x + 0.8F * toward.z + 0.2F * toward.y);
  const float horizon = std::min(1.4F * std::abs(toward.y + 0.35F), 1.0F);
  // Any finer or stronger, and a thin rail comes out dashed.
  return (0.5F + 1.35F * uprights * uprights) * (0.75F + 0.35F * horizon);
}

// `lit` is the light that falls on it, and `glint` the key light's highlight.
glm::vec3 ShadeMetal(glm::vec3 colour, float roughness, glm::vec3 toward, glm::vec3 lit,
                     glm::vec3 reflected, glm::vec3 glint) {
  if (roughness < kMirrorLike) return colour * reflected;
  const float polish = 1 - glm::smoothstep(0.25F, 0.7F, roughness);
  const float streak = glm::mix(1.0F, Streaks(toward), polish);
  const glm::vec3 around = roughness < kGlossy ? glm::mix(lit, 1.4F * reflected, 0.55F) : lit;
  // Its darks have been reflected twice, and so are deeper in hue; its lights are nearly white.
  const float peak = std::max({colour.r, colour.g, colour.b});
  const glm::vec3 hue = streak < 1 ? colour * glm::mix(colour / peak, glm::vec3(1), streak)
                                   : glm::mix(colour, glm::vec3(peak), 0.22F * (streak - 1));
  return hue * around * streak + glm::mix(colour, glm::vec3(peak), 0.35F) * glint;
}

}  // namespace

glm::vec3 Shade(const Surface& surface, glm::vec3 view, const Light& light,
                const Lighting& lighting) {
  const float roughness = surface.material->roughness;
  const glm::vec3 colour = glm::mix(glm::vec3(kDarkest), glm::vec3(1), surface.colour);
  const glm::vec3 bumped = glm::normalize(surface.normal + surface.bump);
  const glm::vec3 key = lighting.KeyAt(surface.position) * light.key *
                        std::max(glm::dot(bumped, lighting.to_key), 0.0F);
  const glm::vec3 sun = light.sun * std::max(glm::dot(bumped, lighting.to_sun), 0.0F);
  // Light from all around was measured without the relief. Most of it comes from the key's side.
  const float relief = surface.occlusion * (1 + 0.8F * glm::dot(surface.bump, lighting.to_key));
  const glm::vec3 matte = colour * (light.diffuse * relief + key + sun);
  const float glint = Glint(bumped, view, lighting.to_key, roughness * surface.roughness);

  const float gloss = (1 - glm::smoothstep(0.3F, kGlossy, roughness)) *
                      (surface.roughness < 1 ? std::min(3.2F - 2.6F * surface.roughness, 1.3F) : 1);
  const float coat = gloss * glm::mix(kPolish, 0.6F, Grazing(surface.normal, view));
  const glm::vec3 mirrored = light.reflected * std::min(Luminance(light.reflected), 1.5F);
  const glm::vec3 painted = glm::mix(matte, mirrored, coat) + key * (0.04F * glint);

  glm::vec3 lit = painted;
  if (const float metallic = surface.material->metallic; metallic > 0) {
    const glm::vec3 metal =
        ShadeMetal(colour, roughness, glm::reflect(view, bumped), light.diffuse + 0.7F * key + sun,
                   light.reflected, key * std::min(0.3F * glint, 0.8F));
    lit = glm::mix(painted, metal, std::min(kMetalGain * metallic, 1.0F));
  }
  if (surface.emission == glm::vec3(0)) return lit;
  // What glows would wash out if it were fully lit too, and a shade or flame would be a flat shape
  // if its rim were not dimmer and redder than its middle.
  const float facing = glm::dot(surface.normal, view);
  const glm::vec3 body = surface.material->texture.empty()
                             ? glm::mix(kRim, glm::vec3(1.1F), facing * facing)
                             : glm::vec3(1);
  return lit * (1 - 0.7F * Luminance(surface.emission)) + kGlow * body * surface.emission;
}

Veil ShadeGlass(const Surface& surface, glm::vec3 view, const Lighting& lighting) {
  const float grazing = Grazing(surface.normal, view);
  // A pane is two faces, and a bottle four, so each hides less than its alpha says.
  const float cover = glm::mix(0.55F * surface.material->colour.a, 0.8F, grazing);
  const glm::vec3 sheen =
      lighting.Sky(glm::reflect(view, surface.normal)) * glm::mix(0.035F, 0.4F, grazing) +
      lighting.mood.key *
          (0.03F * Glint(surface.normal, view, lighting.to_key, surface.material->roughness));
  return {.added = cover * (0.75F * surface.colour * lighting.InTheOpen(surface.normal)) + sheen +
                   surface.material->colour.a * kGlow * surface.emission,
          .passed = glm::mix(glm::vec3(1), surface.colour, cover / 2) * (1 - cover)};
}

}  // namespace diorama::renderer
