#include "services/renderer/land/daylight.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "glm/common.hpp"
#include "services/renderer/picture/sampler.h"
#include "services/renderer/picture/surface.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kShelter = 5;       // What is farther from a point does not hide the sky from it.
constexpr float kSheltersTo = 220;  // From the eye. Nothing so small shows beyond.
constexpr float kShadowsTo = 1100;

constexpr float kSunRadius = 0.02F;     // Radians.
constexpr float kDeepShade = 0.14F;     // The share of the sky's light that still gets everywhere.
constexpr float kLeafGlow = 0.13F;      // The share of the sun that is scattered through a plant.
constexpr float kMirroredCloud = 0.4F;  // Ripples would break all of it into specks.
constexpr float kEmission = 2.2F;
constexpr float kMostLamplight = 2.4F;
constexpr float kMostLight = 1.9F;     // A brighter ray would leave a jagged edge.
constexpr float kVisibleStep = 0.13F;  // Between neighbours' luminances, as a share of their sum.
constexpr int kSmoothing = 4;          // Pixels to each side.

// Within a pixel. With its middle, they are five of which no two share a row or a column.
constexpr std::array<glm::vec2, 4> kMoreRays = {
    {{0.3F, 0.1F}, {0.9F, 0.3F}, {0.7F, 0.9F}, {0.1F, 0.7F}}};

// What a ray sees is `rest` + `sun` x sunlit + `sky` x open + `lamps` x lamplit.
struct Glimpse {
  glm::vec3 rest{0.0F};
  glm::vec3 sun{0.0F};
  glm::vec3 sky{0.0F};
  glm::vec3 lamps{0.0F};
  glm::vec3 glow{0.0F};
  float sunlit = 1;
  glm::vec3 origin{0.0F};  // For rays that leave it.
  glm::vec3 facet{0, 1, 0};
  float distance = 0;  // 0 for the sky.
  const ShapePart* part = nullptr;
  bool is_plant = false;

  // `reached` is how open it is, and how lamplit.
  glm::vec3 Colour(glm::vec2 reached) const {
    return glm::min(
        rest + sun * sunlit + sky * glm::mix(kDeepShade, 1.0F, reached.x) + lamps * reached.y,
        kMostLight);
  }
};

// A point of the unit sphere.
glm::vec3 OnSphere(glm::vec2 sample) {
  const float y = 1 - 2 * sample.x;
  const float angle = 2 * std::numbers::pi_v<float> * sample.y;
  return Raised(std::sqrt(1 - y * y) * glm::vec2(std::cos(angle), std::sin(angle)), y);
}

// Schlick's approximation.
float Reflectance(glm::vec3 normal, glm::vec3 view, float head_on) {
  const float t = 1 - std::clamp(-glm::dot(normal, view), 0.0F, 1.0F);
  return head_on + (1 - head_on) * t * t * t * t * t;
}

float Falloff(const Lamp& lamp, glm::vec3 at, glm::vec3 normal) {
  const glm::vec3 offset = lamp.position - at;
  const float squared = glm::dot(offset, offset);
  if (squared > lamp.reach * lamp.reach) return 0;
  const float fade = 1 - squared / (lamp.reach * lamp.reach);
  const float softened = squared + lamp.size * lamp.size;
  // Some of a fire's light reaches the ground far off by way of the air.
  const float facing = 0.75F * glm::dot(offset, normal) / std::sqrt(softened) + 0.25F;
  return std::max(facing, 0.0F) * fade * fade / softened;
}

class OpenTracer {
 public:
  explicit OpenTracer(const OpenShot& shot) : shot_(shot), sky_(shot.sky) {}

  // `sample` chooses a point of the sun.
  Glimpse Look(glm::vec2 pixel, glm::vec2 sample) const {
    const Ray ray{shot_.camera.eye, shot_.camera.Through(pixel.x, pixel.y)};
    std::optional<Hit> hit = shot_.scenery.Nearest(ray, Glass::kSeen);
    glm::vec3 veil(0);
    float passed = 1;
    if (hit && hit->part->glass) {
      passed = 1 - std::max(hit->part->mesh->material.colour.a,
                            Reflectance(hit->facet, ray.direction, 0.1F));
      veil = (1 - passed) *
             (hit->part->average * sky_.Around(hit->facet) + kEmission * hit->part->glow);
      hit = shot_.scenery.Nearest(ray);
    }
    if (!hit) return {.rest = veil + passed * sky_.Seen(ray.direction)};
    Glimpse glimpse = Lit(*hit, ray, sample);
    const float clarity = sky_.Clarity(hit->distance);
    for (glm::vec3* light :
         {&glimpse.rest, &glimpse.sun, &glimpse.sky, &glimpse.lamps, &glimpse.glow}) {
      *light *= clarity * passed;
    }
    glimpse.rest += veil + Haze(ray.direction, clarity) * passed;
    return glimpse;
  }

  // Whether one ray reaches the sky, and one a lamp.
  glm::vec2 Reach(const Glimpse& glimpse, glm::vec2 sample) const {
    if (glimpse.distance == 0 || glimpse.distance > kSheltersTo) return {1, 1};
    const glm::vec3 way = glm::normalize(glimpse.facet + 0.99F * OnSphere(sample));
    glm::vec2 reached(shot_.scenery.Blocked({glimpse.origin, way, 0, kShelter}) ? 0 : 1, 1);
    if (glimpse.lamps == glm::vec3(0)) return reached;
    float total = 0;
    for (const Lamp& lamp : shot_.lamps) total += Falloff(lamp, glimpse.origin, glimpse.facet);
    float choice = sample.y * total;
    for (const Lamp& lamp : shot_.lamps) {
      choice -= Falloff(lamp, glimpse.origin, glimpse.facet);
      if (choice >= 0) continue;
      const glm::vec3 offset = lamp.position + 0.5F * lamp.radius * way - glimpse.origin;
      const float distance = glm::length(offset);
      const float clear = distance - 2 * lamp.radius - 0.3F;
      if (clear > 0 && shot_.scenery.Blocked({glimpse.origin, offset / distance, 0, clear}))
        reached.y = 0.12F;
      break;
    }
    return reached;
  }

 private:
  // Far things are bluer than the horizon, which has all of the haze before it.
  glm::vec3 Haze(glm::vec3 direction, float clarity) const {
    const float height = 0.09F * std::min(1.5F * clarity, 1.0F);
    return sky_.Clear(Raised(Level(direction), height)) * (1 - clarity);
  }

  // Nothing if it is no ground or water.
  std::optional<GroundPoint> GroundAt(const Hit& hit, glm::vec3 at, float spot) const {
    const Piece* piece = hit.instance->piece;
    if (piece == shot_.beyond) return shot_.ground.Beyond(at, hit.facet, spot);
    if (piece->kind == Kind::kTerrain && piece->category.empty())
      return shot_.ground.OnSite(at, spot);
    if (piece->kind == Kind::kTerrain && piece->soft) {
      // The sward is lit nearly as the ground is, whichever way a blade faces.
      return GroundPoint{SurfaceAt(hit, {}, spot).colour,
                         glm::normalize(glm::vec3(0, 1, 0) + 0.45F * hit.facet)};
    }
    if (piece->kind != Kind::kWater || !piece->space->is_open()) return std::nullopt;
    return shot_.ground.OnWater(static_cast<int>(piece - shot_.land.pieces.pieces.data()), at,
                                NormalAt(hit), spot);
  }

  // With no shadows: it is seen only dimly.
  glm::vec3 Mirrored(const Ray& ray, float spot) const {
    const std::optional<Hit> hit = shot_.scenery.Nearest(ray);
    if (!hit) return glm::mix(sky_.Clear(ray.direction), sky_.Seen(ray.direction), kMirroredCloud);
    const Surface surface = SurfaceAt(*hit, ray, 4 * spot);
    const bool is_beyond = hit->instance->piece == shot_.beyond;
    const glm::vec3 colour =
        is_beyond ? shot_.ground.Beyond(surface.position, hit->facet, 4 * spot).colour
                  : surface.colour;
    const float sun = 0.7F * std::max(glm::dot(surface.normal, sky_.to_sun), 0.0F);
    const float clarity = sky_.Clarity(hit->distance);
    return (colour * (0.7F * sky_.Around(surface.normal) + sun * sky_.sun) +
            kEmission * surface.emission) *
               clarity +
           Haze(ray.direction, clarity);
  }

  glm::vec3 Lamplight(glm::vec3 at, glm::vec3 normal) const {
    glm::vec3 sum(0);
    for (const Lamp& lamp : shot_.lamps) sum += lamp.light * Falloff(lamp, at, normal);
    return sum * (sky_.lamps / (1 + sky_.lamps * Luminance(sum) / kMostLamplight));
  }

  Glimpse Lit(const Hit& hit, const Ray& ray, glm::vec2 sample) const {
    const Piece& piece = *hit.instance->piece;
    const glm::vec3 at = ray.origin + ray.direction * hit.distance;
    const float spot = hit.distance * shot_.camera.pixel_angle;
    const float slant = std::max(-glm::dot(hit.facet, ray.direction), 0.15F);
    Glimpse glimpse{.origin = at + hit.facet * (0.004F + 0.3F * spot),
                    .facet = hit.facet,
                    .distance = hit.distance,
                    .part = hit.part,
                    .is_plant = piece.wild || piece.soft};
    GroundPoint point;
    float occlusion = 1;
    if (const std::optional<GroundPoint> ground =
            GroundAt(hit, at, 0.7F * spot / std::sqrt(slant))) {
      point = *ground;
    } else {
      const Surface surface = SurfaceAt(hit, ray, 0.7F * spot, Detail::kRelief);
      point = {glm::max(surface.colour, 0.012F), glm::normalize(surface.normal + surface.bump),
               surface.emission};
      occlusion = surface.occlusion;
      // A wood of a few meshes would otherwise be of one green.
      if (piece.wild && piece.space == nullptr) {
        const float hue = textures::Chance(static_cast<int>(100 * piece.yaw));
        point.colour *= glm::vec3(0.86F, 0.88F, 0.95F) + hue * glm::vec3(0.3F, 0.17F, 0.02F);
      }
      // As in a building's own picture, its name is not shown.
      if (piece.kind == Kind::kRoof && surface.material->name == "sign")
        point.colour = hit.part->average;
      // Polish shows the sky, which needs no ray.
      const Material& material = *surface.material;
      const float gloss = 1 - glm::smoothstep(0.15F, 0.6F, material.roughness);
      const glm::vec3 away = glm::reflect(ray.direction, surface.normal);
      const glm::vec3 seen = away.y > -0.25F ? sky_.Clear(away) : 0.6F * sky_.below;
      const glm::vec3 sheen =
          glm::mix(glm::vec3(0.7F * Reflectance(surface.normal, ray.direction, 0.12F)),
                   0.5F * point.colour, material.metallic);
      glimpse.sky = gloss * sheen * seen;
      point.colour *= 1 - 0.45F * gloss * material.metallic;
    }
    if (point.mirror > 0) {
      const float share =
          point.mirror * std::min(Reflectance(point.normal, ray.direction, 0.09F), 0.72F);
      glm::vec3 away = glm::reflect(ray.direction, point.normal);
      away.y = std::max(away.y, 0.02F);
      glimpse.rest = share * Mirrored({glimpse.origin, glm::normalize(away)}, spot);
      point.colour *= 1 - share;
    }
    glimpse.glow = point.emission;
    glimpse.rest += kEmission * point.emission;
    glimpse.lamps = point.colour * Lamplight(at, point.normal);
    // The eye sees little colour by the moon.
    if (sky_.time == Time::kNight)
      point.colour = glm::mix(point.colour, glm::vec3(Luminance(point.colour)), 0.55F);
    glimpse.sky += point.colour * sky_.Around(point.normal) * occlusion;
    const float facing = glm::dot(point.normal, sky_.to_sun);
    if (glimpse.is_plant && point.colour.g > 1.25F * point.colour.b) {
      glimpse.sky += point.colour * sky_.sun * (kLeafGlow * (1 + 0.4F * facing));
    }
    if (facing <= 0) return glimpse;
    const float clouded = glm::smoothstep(70.0F, 150.0F, hit.distance);
    glimpse.sun = point.colour * sky_.sun * facing *
                  (clouded > 0 ? glm::mix(1.0F, sky_.Sunshine(Level(at)), clouded) : 1);
    const glm::vec3 to_sun = glm::normalize(sky_.to_sun + kSunRadius * OnSphere(sample));
    // A facet may face away where the smooth surface does not, and would shade itself.
    const float clear = glm::dot(hit.facet, to_sun) < 0.1F ? 0.25F + 4 * spot : 0;
    if (hit.distance < kShadowsTo && shot_.scenery.Blocked({glimpse.origin, to_sun, clear})) {
      // Water is lit from within.
      glimpse.sunlit = 0.45F * point.mirror;
    }
    return glimpse;
  }

  const OpenShot& shot_;
  const Sky& sky_;
};

// From 1 where light that reaches `other` is likely to reach `own`, to 0.
float Kinship(const Glimpse& own, const Glimpse& other) {
  if (other.distance == 0) return 0;
  const glm::vec3 offset = other.origin - own.origin;
  if (own.is_plant && other.is_plant) {
    return 1 / (1 + glm::dot(offset, offset) / (0.0004F * own.distance * own.distance));
  }
  const float facing = glm::dot(own.facet, other.facet);
  const float off_plane = std::abs(glm::dot(offset, own.facet)) / (0.004F * own.distance);
  return facing < 0.3F ? 0.01F : facing * facing / (1 + off_plane * off_plane);
}

Grid<glm::vec2> Smoothed(const Grid<glm::vec2>& from, const Grid<Glimpse>& glimpses,
                         glm::ivec2 step, const Workers& workers) {
  Grid<glm::vec2> to(from.width(), from.height());
  workers.ForEachPixel(from, [&](int x, int y) {
    const Glimpse& own = glimpses(x, y);
    glm::vec2 sum = from(x, y);
    float total = 1;
    for (int i = -kSmoothing; i <= kSmoothing && own.distance > 0; ++i) {
      const glm::ivec2 at = glm::ivec2(x, y) + i * step;
      if (i == 0 || !from.Has(at.x, at.y)) continue;
      const float weight =
          Kinship(own, glimpses(at.x, at.y)) * (1 - static_cast<float>(i * i) / 30);
      sum += from(at.x, at.y) * weight;
      total += weight;
    }
    to(x, y) = sum / total;
  });
  return to;
}

constexpr std::array<glm::ivec2, 4> kBeside = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

}  // namespace

Grid<Exposure> ExposeInTheOpen(const OpenShot& shot) {
  const OpenTracer tracer(shot);
  const Workers& workers = shot.workers;
  Grid<Glimpse> glimpses(shot.camera.width, shot.camera.height);
  Grid<glm::vec2> reached(glimpses.width(), glimpses.height());
  workers.ForEachPixel(glimpses, [&](int x, int y) {
    glimpses(x, y) = tracer.Look(glm::vec2(x, y) + 0.5F, Sampler(x, y, 1, 0)[0]);
    reached(x, y) = tracer.Reach(glimpses(x, y), Sampler(x, y, 1, 1)[0]);
  });
  reached = Smoothed(Smoothed(reached, glimpses, {1, 0}, workers), glimpses, {0, 1}, workers);
  Grid<float> luminances(glimpses.width(), glimpses.height());
  workers.ForEachPixel(glimpses, [&](int x, int y) {
    luminances(x, y) = Luminance(glimpses(x, y).Colour(reached(x, y)));
  });

  Grid<Exposure> exposures(glimpses.width(), glimpses.height());
  workers.ForEachPixel(glimpses, [&](int x, int y) {
    const Glimpse& own = glimpses(x, y);
    Exposure& exposure = exposures(x, y) = {own.Colour(reached(x, y)), 1, own.glow};
    const auto is_edge = [&](glm::ivec2 step) {
      const glm::ivec2 at = glm::ivec2(x, y) + step;
      if (!glimpses.Has(at.x, at.y)) return false;
      const Glimpse& other = glimpses(at.x, at.y);
      const float a = luminances(x, y);
      const float b = luminances(at.x, at.y);
      return std::abs(a - b) > kVisibleStep * (a + b + 0.1F * shot.sky.brightness) &&
             (other.part != own.part || other.sunlit != own.sunlit ||
              glm::dot(other.facet, own.facet) < 0.95F);
    };
    if (std::ranges::none_of(kBeside, is_edge)) return;
    const Sampler samples(x, y, kMoreRays.size(), 2);
    for (int i = 0; i < std::ssize(kMoreRays); ++i) {
      const Glimpse more = tracer.Look(glm::vec2(x, y) + kMoreRays[i], samples[i]);
      // It borrows the light of the nearest pixel that is about as far away.
      glm::ivec2 like(x, y);
      for (const glm::ivec2 step : kBeside) {
        const glm::ivec2 at = glm::ivec2(x, y) + step;
        if (glimpses.Has(at.x, at.y) &&
            std::abs(glimpses(at.x, at.y).distance - more.distance) <
                std::abs(glimpses(like.x, like.y).distance - more.distance)) {
          like = at;
        }
      }
      exposure.colour += more.Colour(reached(like.x, like.y));
    }
    exposure.colour /= kMoreRays.size() + 1;
  });
  return exposures;
}

}  // namespace diorama::renderer
