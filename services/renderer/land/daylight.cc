#include "services/renderer/land/daylight.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <span>
#include <vector>

#include "glm/common.hpp"
#include "services/renderer/land/sward.h"
#include "services/renderer/picture/bands.h"
#include "services/renderer/picture/ray_queue.h"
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
constexpr float kLampShade = 0.12F;  // What is left of lamplight in a shadow.
constexpr float kMostLamplight = 2.4F;
constexpr float kMostLight = 1.9F;     // A brighter ray would leave a jagged edge.
constexpr float kVisibleStep = 0.13F;  // Between neighbours' luminances, as a share of their sum.
constexpr int kMostPuffs = 20;         // Sides of them that one ray goes through.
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
  float shaded = 0;  // What `sunlit` is where something hides the sun.
  // What it is of, unless that is seen through glass.
  const Instance* instance = nullptr;
  unsigned triangle = 0;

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

  // `hit` is the first, glass included. It is taken to be sunlit.
  Glimpse Look(const Ray& ray, std::optional<Hit> hit) const {
    const Instance* direct = hit && !hit->part->glass ? hit->instance : nullptr;
    glm::vec3 veil(0);
    float passed = 1;
    for (int layer = 1; hit && hit->part->glass; ++layer) {
      const bool is_vapour = hit->part->mesh->material.name == "vapour";
      const glm::vec4 pane = is_vapour ? Vapour(*hit, ray) : Pane(*hit, ray);
      veil += passed * pane.a * glm::vec3(pane);
      passed *= 1 - pane.a;
      const bool has_more = is_vapour && layer < kMostPuffs && passed > 0.04F;
      hit = shot_.scenery.Nearest(
          {ray.origin, ray.direction, is_vapour ? 1.0002F * hit->distance : 0},
          has_more ? Glass::kSeen : Glass::kIgnored);
    }
    if (!hit) return {.rest = veil + passed * sky_.Seen(ray.direction)};
    Glimpse glimpse = Lit(*hit, ray);
    glimpse.instance = direct;
    glimpse.triangle = hit->triangle;
    const float clarity = sky_.Clarity(hit->distance);
    for (glm::vec3* light :
         {&glimpse.rest, &glimpse.sun, &glimpse.sky, &glimpse.lamps, &glimpse.glow}) {
      *light *= clarity * passed;
    }
    glimpse.rest += veil + Haze(ray.direction, clarity) * passed;
    return glimpse;
  }

  glm::vec3 OriginOn(const Hit& hit, const Ray& ray) const {
    return ray.origin + ray.direction * hit.distance +
           hit.facet * (0.004F + 0.3F * hit.distance * shot_.camera.pixel_angle);
  }

  // None where no shadow would show. `sample` chooses a point of the sun.
  std::optional<Ray> RayToSun(const Glimpse& glimpse, glm::vec2 sample) const {
    if (glimpse.sun == glm::vec3(0) || glimpse.distance >= kShadowsTo) return std::nullopt;
    const glm::vec3 to_sun = glm::normalize(sky_.to_sun + kSunRadius * OnSphere(sample));
    // A facet may face away where the smooth surface does not, and would shade itself.
    const float spot = glimpse.distance * shot_.camera.pixel_angle;
    return Ray{glimpse.origin, to_sun,
               glm::dot(glimpse.facet, to_sun) < 0.1F ? 0.25F + 4 * spot : 0};
  }

  // To a lamp that `choice`, from 0 to 1, picks by its share of the light. None if it is very near.
  std::optional<Ray> RayToLamp(const Glimpse& glimpse, float choice, glm::vec3 way) const {
    if (glimpse.lamps == glm::vec3(0)) return std::nullopt;
    float total = 0;
    for (const Lamp& lamp : shot_.lamps) total += Falloff(lamp, glimpse.origin, glimpse.facet);
    choice *= total;
    for (const Lamp& lamp : shot_.lamps) {
      choice -= Falloff(lamp, glimpse.origin, glimpse.facet);
      if (choice >= 0) continue;
      const glm::vec3 offset = lamp.position + 0.5F * lamp.radius * way - glimpse.origin;
      const float distance = glm::length(offset);
      const float clear = distance - 2 * lamp.radius - 0.3F;
      if (clear > 0) return Ray{glimpse.origin, offset / distance, 0, clear};
      break;
    }
    return std::nullopt;
  }

 private:
  // The light that it sends, and how much it hides.
  glm::vec4 Pane(const Hit& hit, const Ray& ray) const {
    return {
        hit.part->average * sky_.Around(hit.facet) + kEmission * hit.part->glow,
        std::max(hit.part->mesh->material.colour.a, Reflectance(hit.facet, ray.direction, 0.1F))};
  }

  // The same for one side of a puff of steam or smoke, which thins to nothing at its ragged edge.
  glm::vec4 Vapour(const Hit& hit, const Ray& ray) const {
    const glm::vec3 normal = NormalAt(hit);
    const glm::vec3 at = ray.origin + ray.direction * hit.distance;
    const glm::vec2 across(at.x + 0.6F * at.z, at.y);
    const float wisp = 0.09F * hit.instance->shape->bounds.size().x * hit.instance->piece->scale.x;
    const float ragged = 0.2F * Swell(across, wisp, 90) + 0.1F * Swell(across, 0.37F * wisp, 91);
    const float thick = glm::smoothstep(0.5F, 1.15F, ragged - glm::dot(normal, ray.direction));
    const float sunlit =
        std::max(0.3F + 0.35F * glm::dot(normal, sky_.to_sun) + 0.4F * ragged, 0.0F);
    return {hit.part->average * (sky_.above + sunlit * sky_.sun) + kEmission * hit.part->glow,
            hit.part->mesh->material.colour.a * thick};
  }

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
    if (piece->kind == Kind::kTerrain && piece->category == kSward) {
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

  Glimpse Lit(const Hit& hit, const Ray& ray) const {
    const Piece& piece = *hit.instance->piece;
    const glm::vec3 at = ray.origin + ray.direction * hit.distance;
    const float spot = hit.distance * shot_.camera.pixel_angle;
    const float slant = std::max(-glm::dot(hit.facet, ray.direction), 0.15F);
    Glimpse glimpse{.origin = OriginOn(hit, ray),
                    .facet = hit.facet,
                    .distance = hit.distance,
                    .part = hit.part,
                    .is_plant = piece.wild || (piece.soft && piece.kind == Kind::kObject) ||
                                piece.category == kSward};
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
    // Daylight goes deep into ice, and comes out blue.
    if (hit.part->mesh->material.name == "ice")
      glimpse.rest += point.colour * sky_.above * glm::vec3(0.03F, 0.22F, 0.3F);
    const float facing = glm::dot(point.normal, sky_.to_sun);
    if (glimpse.is_plant && point.colour.g > 1.25F * point.colour.b) {
      glimpse.sky += point.colour * sky_.sun * (kLeafGlow * (1 + 0.4F * facing));
    }
    if (facing <= 0) return glimpse;
    const float clouded = glm::smoothstep(
        15.0F, 80.0F,
        glm::distance(Level(at), glm::clamp(Level(at), shot_.land.low(), shot_.land.high())));
    glimpse.sun = point.colour * sky_.sun * facing *
                  (clouded > 0 ? glm::mix(1.0F, sky_.Sunshine(Level(at)), clouded) : 1);
    glimpse.shaded = 0.45F * point.mirror;  // Water is lit from within.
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

constexpr std::array<glm::ivec2, 4> kBeside = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

auto QueueSunlight(const Scenery& scenery) {
  return QueueShadows<Glimpse*>(scenery, [](Glimpse* glimpse, bool clear) {
    if (!clear) glimpse->sunlit = glimpse->shaded;
  });
}

// The passes, in their order.
class OpenPasses {
 public:
  OpenPasses(const OpenShot& shot, glm::ivec2 size)
      : shot_(shot),
        tracer_(shot),
        glimpses_(size),
        reached_(size),
        smoothed_(size),
        luminances_(size) {}

  void Look(const Patch& patch) {
    auto suns = QueueSunlight(shot_.scenery);
    auto skies = QueueShadows<glm::vec2*>(
        shot_.scenery, [](glm::vec2* reached, bool clear) { reached->x = clear ? 1 : 0; });
    auto lamps = QueueShadows<glm::vec2*>(
        shot_.scenery, [](glm::vec2* reached, bool clear) { reached->y = clear ? 1 : kLampShade; });
    const auto found = [&](glm::ivec2 at, const Ray& ray, const std::optional<Hit>& hit) {
      Glimpse& glimpse = glimpses_[at] = tracer_.Look(ray, hit);
      if (const auto to_sun = tracer_.RayToSun(glimpse, Sampler(at.x, at.y, 1, 0)[0])) {
        suns.Add(*to_sun, &glimpse);
      }
      reached_[at] = {1, 1};
      if (glimpse.distance == 0 || glimpse.distance > kSheltersTo) return;
      const glm::vec2 sample = Sampler(at.x, at.y, 1, 1)[0];
      const glm::vec3 way = glm::normalize(glimpse.facet + 0.99F * OnSphere(sample));
      skies.Add({glimpse.origin, way, 0, kShelter}, &reached_[at]);
      if (const auto to_lamp = tracer_.RayToLamp(glimpse, sample.y, way)) {
        lamps.Add(*to_lamp, &reached_[at]);
      }
    };
    auto eyes = QueueNearest<glm::ivec2>(shot_.scenery, Glass::kSeen, Spread::kNarrow, found);
    patch.ForEachPixel(
        [&](int x, int y) { eyes.Add(RayThrough(shot_.camera, glm::vec2(x, y) + 0.5F), {x, y}); });
    eyes.Finish();
    suns.Finish();
    skies.Finish();
    lamps.Finish();
  }

  void SmoothAcross(const Patch& patch) {
    patch.ForEachPixel([&](int x, int y) { smoothed_[{x, y}] = Mean(reached_, {x, y}, {1, 0}); });
  }

  void SmoothDown(const Patch& patch) {
    patch.ForEachPixel([&](int x, int y) {
      const glm::ivec2 at(x, y);
      reached_[at] = Mean(smoothed_, at, {0, 1});
      luminances_[at] = Luminance(glimpses_[at].Colour(reached_[at]));
    });
  }

  void Paint(const Patch& patch, Grid<Exposure>& exposures) const {
    constexpr size_t kEach = kMoreRays.size();
    std::vector<glm::ivec2> edges;
    patch.ForEachPixel([&](int x, int y) {
      const Glimpse& own = glimpses_[{x, y}];
      exposures(x, y) = {own.Colour(reached_[{x, y}]), 1, own.glow};
      if (OnEdge({x, y})) edges.emplace_back(x, y);
    });
    std::vector<Glimpse> more;
    more.reserve(edges.size() * kEach);  // The sun's queue keeps their addresses.
    auto suns = QueueSunlight(shot_.scenery);
    const auto found = [&](glm::ivec2 at, const Ray& ray, const std::optional<Hit>& hit) {
      const size_t index = more.size() % kEach;
      // What lands on a triangle that the pixel has seen already differs only in its shadow.
      const Glimpse* same = hit && Shows(glimpses_[at], *hit) ? &glimpses_[at] : nullptr;
      for (size_t i = more.size() - index; i < more.size() && hit; ++i) {
        if (Shows(more[i], *hit)) same = &more[i];
      }
      Glimpse& glimpse = more.emplace_back(same != nullptr ? *same : tracer_.Look(ray, hit));
      if (same != nullptr) glimpse.origin = tracer_.OriginOn(*hit, ray);
      glimpse.sunlit = 1;
      const glm::vec2 sample = Sampler(at.x, at.y, kEach, 2)[static_cast<int>(index)];
      if (const auto to_sun = tracer_.RayToSun(glimpse, sample)) suns.Add(*to_sun, &glimpse);
    };
    auto eyes = QueueNearest<glm::ivec2>(shot_.scenery, Glass::kSeen, Spread::kNarrow, found);
    for (const glm::ivec2 at : edges) {
      for (const glm::vec2 offset : kMoreRays) {
        eyes.Add(RayThrough(shot_.camera, glm::vec2(at) + offset), at);
      }
    }
    eyes.Finish();
    suns.Finish();
    for (size_t i = 0; i < edges.size(); ++i) {
      glm::vec3& colour = exposures(edges[i].x, edges[i].y).colour;
      for (const Glimpse& one : std::span(more).subspan(i * kEach, kEach)) {
        colour += one.Colour(Borrow(one, edges[i]));
      }
      colour /= kEach + 1;
    }
  }

 private:
  static bool Shows(const Glimpse& glimpse, const Hit& hit) {
    return glimpse.instance == hit.instance && glimpse.part == hit.part &&
           glimpse.triangle == hit.triangle;
  }

  glm::vec2 Mean(const BandGrid<glm::vec2>& from, glm::ivec2 middle, glm::ivec2 step) const {
    const Glimpse& own = glimpses_[middle];
    glm::vec2 sum = from[middle];
    float total = 1;
    for (int i = -kSmoothing; i <= kSmoothing && own.distance > 0; ++i) {
      const glm::ivec2 at = middle + i * step;
      if (i == 0 || !from.Has(at)) continue;
      const float weight =
          Kinship(own, glimpses_[at]) * (1 - static_cast<float>(i * i) * (1.0F / 30));
      sum += from[at] * weight;
      total += weight;
    }
    return sum / total;
  }

  bool OnEdge(glm::ivec2 middle) const {
    const Glimpse& own = glimpses_[middle];
    return std::ranges::any_of(kBeside, [&](glm::ivec2 step) {
      const glm::ivec2 at = middle + step;
      if (!glimpses_.Has(at)) return false;
      const Glimpse& other = glimpses_[at];
      const float a = luminances_[middle];
      const float b = luminances_[at];
      return std::abs(a - b) > kVisibleStep * (a + b + 0.1F * shot_.sky.brightness) &&
             (other.part != own.part || other.sunlit != own.sunlit ||
              glm::dot(other.facet, own.facet) < 0.95F);
    });
  }

  // The light of the nearest pixel that is about as far away.
  glm::vec2 Borrow(const Glimpse& glimpse, glm::ivec2 middle) const {
    const auto gap = [&](glm::ivec2 at) {
      return std::abs(glimpses_[at].distance - glimpse.distance);
    };
    glm::ivec2 like = middle;
    for (const glm::ivec2 step : kBeside) {
      if (glimpses_.Has(middle + step) && gap(middle + step) < gap(like)) like = middle + step;
    }
    return reached_[like];
  }

  const OpenShot& shot_;
  OpenTracer tracer_;
  BandGrid<Glimpse> glimpses_;
  BandGrid<glm::vec2> reached_;  // How open each is, and how lamplit.
  BandGrid<glm::vec2> smoothed_;
  BandGrid<float> luminances_;
};

}  // namespace

Grid<Exposure> ExposeInTheOpen(const OpenShot& shot) {
  const glm::ivec2 size(shot.camera.width, shot.camera.height);
  OpenPasses passes(shot, size);
  Grid<Exposure> exposures(size.x, size.y);
  ForEachBand(size, shot.workers, [&](const auto& pass) {
    pass(0, [&](const Patch& patch) { passes.Look(patch); });
    pass(0, [&](const Patch& patch) { passes.SmoothAcross(patch); });
    pass(kSmoothing, [&](const Patch& patch) { passes.SmoothDown(patch); });
    pass(1, [&](const Patch& patch) { passes.Paint(patch, exposures); });
  });
  return exposures;
}

}  // namespace diorama::renderer
