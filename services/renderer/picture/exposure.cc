#include <algorithm>
#include <array>
#include <span>

#include "glm/common.hpp"
#include "services/renderer/picture/passes.h"
#include "services/renderer/picture/shading.h"

namespace diorama::renderer {
namespace {

constexpr int kMaxPanes = 6;         // Of glass along one ray. Any more are not seen.
constexpr float kPaneGap = 0.0005F;  // Metres. Nearer faces are one pane.
constexpr float kBrightest = 1.8F;   // A brighter ray would leave a jagged edge.
// Under a pixel's width, since interpolation blurs a texture again.
constexpr float kTextureSpot = 0.7F;

// Within a pixel, in sixteenths: no two share a row, a column or a diagonal.
constexpr std::array<glm::vec2, 8> kEdgeRays = {
    {{9, 5}, {7, 11}, {13, 9}, {5, 3}, {3, 13}, {1, 7}, {11, 15}, {15, 1}}};
constexpr std::array<glm::vec2, 4> kDraftEdgeRays = {{{6, 2}, {14, 6}, {2, 10}, {10, 14}}};

Ray RayAt(const Camera& camera, glm::vec2 pixel) {
  const glm::vec3 direction = camera.Through(pixel.x, pixel.y);
  return {camera.eye, direction, camera.Near(direction)};
}

// The first opaque hit, after calling `on_glass` for each pane before it.
template <typename OnGlass>
std::optional<Hit> ThroughGlass(const Scenery& scenery, Ray ray, const OnGlass& on_glass) {
  for (int panes = 0;; ++panes) {
    const std::optional<Hit> hit =
        scenery.Nearest(ray, panes < kMaxPanes ? Glass::kSeen : Glass::kIgnored);
    if (!hit || !hit->part->glass) return hit;
    on_glass(*hit);
    // What lies against the glass must still be found.
    ray.near = hit->distance - kPaneGap;
    const std::optional<Hit> backing = scenery.Nearest(
        {ray.origin, ray.direction, std::max(ray.near, 0.0F), hit->distance + kPaneGap});
    if (backing) return backing;
    ray.near = hit->distance + kPaneGap;
  }
}

SurfacePoint PointAt(const Shot& shot, const Hit& hit, const Ray& ray) {
  return {.position = ray.origin + ray.direction * hit.distance,
          .spot = hit.distance * shot.camera.pixel_angle,
          .normal = NormalAt(hit),
          .roughness = hit.part->mesh->material.roughness};
}

Grid<SurfacePoint> FindPoints(const Shot& shot) {
  Grid<SurfacePoint> points(shot.camera.width, shot.camera.height);
  shot.workers.ForEachPixel(points, [&](int x, int y) {
    // Staggered, so that a thin gap or wire that is nearly upright or level is met every third
    // pixel, and does not come out dashed.
    const Ray ray = RayAt(shot.camera, {x + (y % 3 + 0.5F) / 3, y + (x % 3 + 0.5F) / 3});
    uint32_t identity = 0;
    const auto note = [&](const Hit& hit) {
      const auto instance = hit.instance - shot.scenery.instances().data();
      const auto part = hit.part - hit.instance->shape->parts.data();
      identity = identity * 0x01000193U + static_cast<uint32_t>(instance * 1021 + part + 1);
    };
    if (const std::optional<Hit> hit = ThroughGlass(shot.scenery, ray, note)) {
      note(*hit);
      points(x, y) = PointAt(shot, *hit, ray);
    }
    points(x, y).identity = identity;
  });
  return points;
}

bool OnEdge(const Grid<SurfacePoint>& points, int x, int y) {
  const SurfacePoint& point = points(x, y);
  for (int v = y - 1; v <= y + 1; ++v) {
    for (int u = x - 1; u <= x + 1; ++u) {
      if (!points.Has(u, v)) continue;
      const SurfacePoint& other = points(u, v);
      if (other.identity != point.identity || (point.hit() && Likeness(point, other) < 0.8F)) {
        return true;
      }
    }
  }
  return false;
}

// The light of the pixels around (x, y) that are most like `point`.
Light Borrow(const SurfacePoint& point, const Grid<SurfacePoint>& points, const Grid<Light>& light,
             int x, int y) {
  const Light* best = nullptr;
  float best_score = 0;
  for (int v = y - 1; v <= y + 1; ++v) {
    for (int u = x - 1; u <= x + 1; ++u) {
      if (!points.Has(u, v) || !points(u, v).hit()) continue;
      const SurfacePoint& other = points(u, v);
      const glm::vec3 offset = (other.position - point.position) / point.spot;
      const float score =
          (1.1F + glm::dot(point.normal, other.normal)) * (0.05F + Likeness(point, other)) *
          (other.roughness == point.roughness ? 1 : 0.5F) / (4 + glm::dot(offset, offset));
      if (score > best_score) {
        best_score = score;
        best = &light(u, v);
      }
    }
  }
  return best != nullptr ? *best : Light{.diffuse = glm::vec3(0.5F), .key = 1};
}

// `light_at(point)` is the light on what the ray finds.
template <typename LightAt>
Exposure Look(const Shot& shot, glm::vec2 pixel, const LightAt& light_at) {
  const Ray ray = RayAt(shot.camera, pixel);
  const auto surface_at = [&](const Hit& hit) {
    return SurfaceAt(hit, ray, kTextureSpot * hit.distance * shot.camera.pixel_angle,
                     Detail::kRelief);
  };
  Veil veil;
  const std::optional<Hit> hit = ThroughGlass(shot.scenery, ray, [&](const Hit& pane) {
    const Veil next = ShadeGlass(surface_at(pane), ray.direction, shot.lighting);
    veil = {veil.added + veil.passed * next.added, veil.passed * next.passed};
  });
  if (!hit) return {.colour = veil.added, .cover = 1 - veil.passed.g};
  const Surface surface = surface_at(*hit);
  const Light light =
      light_at(SurfacePoint{surface.position, hit->distance * shot.camera.pixel_angle,
                            surface.normal, surface.material->roughness});
  const glm::vec3 colour =
      veil.added + veil.passed * Shade(surface, ray.direction, light, shot.lighting);
  return {
      .colour = glm::min(colour, kBrightest), .cover = 1, .glow = veil.passed * surface.emission};
}

}  // namespace

Grid<Exposure> Expose(const Shot& shot) {
  const Grid<SurfacePoint> points = FindPoints(shot);
  Grid<Light> light = MeasureLight(shot, points);
  SmoothLight(shot, points, light);

  std::span<const glm::vec2> edge_rays = kEdgeRays;
  if (shot.draft) edge_rays = kDraftEdgeRays;
  Grid<Exposure> exposures(points.width(), points.height());
  shot.workers.ForEachPixel(points, [&](int x, int y) {
    Exposure& exposure = exposures(x, y);
    if (!OnEdge(points, x, y)) {
      if (points(x, y).identity == 0) return;
      exposure =
          Look(shot, glm::vec2(x, y) + 0.5F, [&](const SurfacePoint&) { return light(x, y); });
      return;
    }
    const float share = 1.0F / edge_rays.size();
    for (const glm::vec2 offset : edge_rays) {
      const Exposure one =
          Look(shot, glm::vec2(x, y) + offset / 16.0F,
               [&](const SurfacePoint& point) { return Borrow(point, points, light, x, y); });
      exposure.colour += one.colour * share;
      exposure.cover += one.cover * share;
      exposure.glow += one.glow * share;
    }
  });
  return exposures;
}

}  // namespace diorama::renderer
