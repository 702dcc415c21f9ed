#include "services/renderer/picture/shading.h"

#include <algorithm>

#include "glm/common.hpp"

namespace diorama::renderer {
namespace {

// Real varnish reflects 0.04 head-on, of windows and lamps far brighter than this picture's. So it
// takes more to look as polished, and more contrast, or the plain sky would turn black to grey.
constexpr float kPolish = 0.12F;
// A true metal is all reflection, and looks black or flat in so plain a sky. A mirror is all
// reflection still.
constexpr float kMetalReflection = 0.55F;
constexpr float kGlow = 1.7F;                  // How bright full emission is.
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

  const float mirror = 1 - glm::smoothstep(0.08F, 0.2F, roughness);
  const glm::vec3 around = roughness < kGlossy ? light.reflected : light.diffuse;
  const glm::vec3 metal =
      glm::mix(matte, colour * (1.25F * around + key * std::min(0.5F * glint, 1.5F)),
               glm::mix(kMetalReflection, 0.9F, mirror));
  const glm::vec3 lit = glm::mix(painted, metal, surface.material->metallic);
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
  const float cover = glm::mix(0.7F * surface.material->colour.a, 0.8F, grazing);
  const glm::vec3 sheen =
      lighting.Sky(glm::reflect(view, surface.normal)) * glm::mix(0.035F, 0.4F, grazing) +
      lighting.mood.key *
          (0.03F * Glint(surface.normal, view, lighting.to_key, surface.material->roughness));
  return {.added = cover * (0.75F * surface.colour * lighting.InTheOpen(surface.normal)) + sheen +
                   surface.material->colour.a * kGlow * surface.emission,
          .passed = glm::mix(glm::vec3(1), surface.colour, cover / 2) * (1 - cover)};
}

}  // namespace diorama::renderer
