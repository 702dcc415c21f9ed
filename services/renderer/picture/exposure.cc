#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "glm/common.hpp"
#include "services/renderer/picture/light_passes.h"
#include "services/renderer/picture/passes.h"
#include "services/renderer/picture/ray_queue.h"
#include "services/renderer/picture/shading.h"

namespace diorama::renderer {
namespace {

constexpr int kMaxPanes = 6;         // Of glass along one ray. Any more are not seen.
constexpr float kPaneGap = 0.0005F;  // Metres. Nearer faces are one pane.
constexpr float kBrightest = 1.8F;   // A brighter ray would leave a jagged edge.
// Under a pixel's width, since interpolation blurs a texture again.
constexpr float kTextureSpot = 0.7F;

constexpr float kOneFace = 0.95F;  // The cosine between facets that are shaded alike.

// Within a pixel, in sixteenths, from its middle out: no two share a row, a column or a diagonal.
constexpr std::array<glm::vec2, 8> kEdgeRays = {
    {{9, 5}, {7, 11}, {13, 9}, {5, 3}, {3, 13}, {1, 7}, {11, 15}, {15, 1}}};
constexpr std::array<glm::vec2, 4> kDraftEdgeRays = {{{6, 2}, {14, 6}, {2, 10}, {10, 14}}};

// The first opaque hit, after calling `on_glass` for each pane before it. `hit` is the first of
// all.
template <typename OnGlass>
std::optional<Hit> ThroughGlass(const Scenery& scenery, Ray ray, std::optional<Hit> hit,
                                const OnGlass& on_glass) {
  for (int panes = 1; hit && hit->part->glass; ++panes) {
    on_glass(*hit);
    // What lies against the glass must still be found.
    ray.near = hit->distance - kPaneGap;
    const std::optional<Hit> backing = scenery.Nearest(
        {ray.origin, ray.direction, std::max(ray.near, 0.0F), hit->distance + kPaneGap});
    if (backing) return backing;
    ray.near = hit->distance + kPaneGap;
    hit = scenery.Nearest(ray, panes < kMaxPanes ? Glass::kSeen : Glass::kIgnored);
  }
  return hit;
}

void FindPoints(const Shot& shot, const Patch& patch, PointRows& points) {
  const auto found = [&](glm::ivec2 pixel, const Ray& ray, const std::optional<Hit>& first) {
    uint32_t identity = 0;
    const auto note = [&](const Hit& hit) {
      const auto instance = hit.instance - shot.scenery.instances().data();
      const auto part = hit.part - hit.instance->shape->parts.data();
      identity = identity * 0x01000193U + static_cast<uint32_t>(instance * 1021 + part + 1);
    };
    SurfacePoint point;
    if (const std::optional<Hit> hit = ThroughGlass(shot.scenery, ray, first, note)) {
      note(*hit);
      point = {ray.origin + ray.direction * hit->distance, hit->distance * shot.camera.pixel_angle,
               NormalAt(*hit), hit->part->mesh->material.roughness};
    }
    const auto out = points.ToWrite(pixel.x, pixel.y);
    out.Set(kPosition, point.position);
    out.Set(kNormal, point.normal);
    out[kSpot] = point.spot;
    out[kRoughness] = point.roughness;
    // As many bits as a float holds.
    out[kIdentity] = first ? static_cast<float>(1 + (identity & 0x7fffffU)) : 0;
  };
  auto queue = QueueNearest<glm::ivec2>(shot.scenery, Glass::kSeen, Spread::kNarrow, found);
  patch.ForEachPixel([&](int x, int y) {
    // Staggered, so that a thin gap or wire that is nearly upright or level is met every third
    // pixel, and does not come out dashed.
    queue.Add(RayThrough(shot.camera, {x + (y % 3 + 0.5F) / 3, y + (x % 3 + 0.5F) / 3}), {x, y});
  });
  queue.Finish();
}

// Gives the pixels of a patch their colours.
class Painter {
 public:
  Painter(const Shot& shot, const PointRows& points, const LightRows& light,
          Grid<Exposure>& exposures)
      : shot_(shot), points_(points), light_(light), exposures_(exposures) {
    if (shot.draft) edge_rays_ = kDraftEdgeRays;
  }

  void Paint(const Patch& patch) {
    const auto found = [&](glm::ivec2 pixel, const Ray& ray, const std::optional<Hit>& hit) {
      exposures_(pixel.x, pixel.y) =
          Look(ray, hit, [&](const SurfacePoint&) { return LightAt(light_, pixel.x, pixel.y); });
    };
    auto middles = QueueNearest<glm::ivec2>(shot_.scenery, Glass::kSeen, Spread::kNarrow, found);
    const auto trace = [&](RayPacket& packet, const auto& pixels) {
      packet.FindNearest(shot_.scenery, Glass::kSeen, Spread::kNarrow);
      for (int first = 0; first < packet.size(); first += std::ssize(edge_rays_)) {
        PaintEdge(pixels[first], packet, first);
      }
    };
    RayQueue<glm::ivec2, decltype(trace)> edges(1, trace);
    patch.ForEachRun([&](int x, int y, int count) {
      const FourFlags on_edge = OnEdge(x, y);
      for (int i = 0; i < count; ++i) {
        const glm::ivec2 pixel(x + i, y);
        if (on_edge[i] != 0) {
          for (const glm::vec2 offset : edge_rays_) {
            edges.Add(RayThrough(shot_.camera, glm::vec2(pixel) + offset / 16.0F), pixel);
          }
        } else if (points_.At(pixel.x, y)[kIdentity] != 0) {
          middles.Add(RayThrough(shot_.camera, glm::vec2(pixel) + 0.5F), pixel);
        }
      }
    });
    middles.Finish();
    edges.Finish();
  }

 private:
  // Those along the picture's own edge count too.
  FourFlags OnEdge(int x, int y) const {
    const auto point = points_.At(x, y);
    const FourPoints own(point);
    const FourFlags shows = point.four(kSpot) > 0;
    FourFlags on_edge{};
    for (int v = y - 1; v <= y + 1; ++v) {
      for (int u = x - 1; u <= x + 1; ++u) {
        const auto other = points_.At(u, v);
        on_edge |= (other.four(kIdentity) != point.four(kIdentity)) |
                   (shows & (own.Likeness(other) < 0.8F));
      }
    }
    return on_edge;
  }

  // Rays that land on one flat face are shaded as one.
  void PaintEdge(glm::ivec2 pixel, const RayPacket& packet, int first) {
    struct Face {
      Hit hit;
      int ray;
      int count;
    };
    std::array<Face, kEdgeRays.size()> faces;
    auto end = faces.begin();
    for (int i = first; i < first + std::ssize(edge_rays_); ++i) {
      const std::optional<Hit> hit = packet.hit(shot_.scenery, i);
      if (!hit) continue;
      const auto same = std::find_if(faces.begin(), end, [&](const Face& face) {
        if (face.hit.part != hit->part || face.hit.instance != hit->instance || hit->part->glass) {
          return false;
        }
        if (face.hit.triangle == hit->triangle) return true;
        const glm::vec3 offset = packet.ray(i).direction * hit->distance -
                                 packet.ray(face.ray).direction * face.hit.distance;
        return glm::dot(face.hit.facet, hit->facet) > kOneFace &&
               std::abs(glm::dot(offset, hit->facet)) < hit->distance * shot_.camera.pixel_angle;
      });
      if (same == end) *end++ = {*hit, i, 0};
      ++same->count;
    }
    Exposure& exposure = exposures_(pixel.x, pixel.y);
    for (const Face& face : std::span(faces.begin(), end)) {
      const Exposure one = Look(packet.ray(face.ray), face.hit,
                                [&](const SurfacePoint& point) { return Borrow(point, pixel); });
      const float share = static_cast<float>(face.count) / static_cast<float>(edge_rays_.size());
      exposure.colour += one.colour * share;
      exposure.cover += one.cover * share;
      exposure.glow += one.glow * share;
    }
  }

  // The light of the pixel around this one that is most like `point`.
  Light Borrow(const SurfacePoint& point, glm::ivec2 pixel) const {
    const FourVectors position = FourVectors::Of(point.position);
    const FourVectors normal = FourVectors::Of(point.normal);
    const FourPoints own(position, normal, FourOf(point.spot));
    Four best{};
    FourFlags rows{};
    for (int v = pixel.y - 1; v <= pixel.y + 1; ++v) {
      const auto other = points_.At(pixel.x - 1, v);
      const FourVectors offset = other.vectors(kPosition) - position;
      const Four score = (1.1F + Dot(normal, other.vectors(kNormal))) *
                         (0.05F + own.Likeness(other)) *
                         (other.four(kRoughness) == point.roughness ? FourOf(1) : FourOf(0.5F)) /
                         (4 * point.spot * point.spot + Dot(offset, offset));
      const FourFlags better = (other.four(kSpot) > 0) & (score > best);
      best = better ? score : best;
      rows = better ? FourFlags{} + v : rows;
    }
    int lane = best[1] >= best[0] ? 1 : 0;
    lane = best[2] > best[lane] ? 2 : lane;
    if (best[lane] == 0) return {.diffuse = glm::vec3(0.5F), .key = 1};
    return LightAt(light_, pixel.x - 1 + lane, rows[lane]);
  }

  // `light_at(point)` is the light on what the ray finds.
  template <typename LightOf>
  Exposure Look(const Ray& ray, const std::optional<Hit>& first, const LightOf& light_at) const {
    const float pixel_angle = shot_.camera.pixel_angle;
    const auto surface_at = [&](const Hit& hit) {
      return SurfaceAt(hit, ray, kTextureSpot * hit.distance * pixel_angle, Detail::kRelief);
    };
    Veil veil;
    const std::optional<Hit> hit = ThroughGlass(shot_.scenery, ray, first, [&](const Hit& pane) {
      const Veil next = ShadeGlass(surface_at(pane), ray.direction, shot_.lighting);
      veil = {veil.added + veil.passed * next.added, veil.passed * next.passed};
    });
    if (!hit) return {.colour = veil.added, .cover = 1 - veil.passed.g};
    const Surface surface = surface_at(*hit);
    const Light light = light_at(SurfacePoint{surface.position, hit->distance * pixel_angle,
                                              surface.normal, surface.material->roughness});
    const glm::vec3 colour =
        veil.added + veil.passed * Shade(surface, ray.direction, light, shot_.lighting);
    return {
        .colour = glm::min(colour, kBrightest), .cover = 1, .glow = veil.passed * surface.emission};
  }

  const Shot& shot_;
  const PointRows& points_;
  const LightRows& light_;
  Grid<Exposure>& exposures_;
  std::span<const glm::vec2> edge_rays_ = kEdgeRays;
};

}  // namespace

Grid<Exposure> Expose(const Shot& shot) {
  const int width = shot.camera.width;
  const int height = shot.camera.height;
  PointRows points(width, height);
  KeyRows key(width, height);
  LightRows light(width, height);
  LightRows blurred(width, height);
  DiffuseRows flattened(width, height);
  Grid<Exposure> exposures(width, height);

  ForEachBand({width, height}, shot.workers, [&](const auto& pass) {
    pass(0, [&](const Patch& patch) {
      FindPoints(shot, patch, points);
      ProbeKeyLight(shot, points, patch, key);
    });
    pass(kMeasuringReach,
         [&](const Patch& patch) { MeasureLight(shot, points, key, patch, light); });
    pass(0, [&](const Patch& patch) { Blur(points, {1, 0}, light, patch, blurred); });
    pass(kBlurReach, [&](const Patch& patch) { Blur(points, {0, 1}, blurred, patch, light); });
    pass(0, [&](const Patch& patch) { FlattenAcross(points, light, patch, flattened); });
    pass(kFlattenReach, [&](const Patch& patch) { FlattenDown(points, flattened, patch, light); });
    pass(1, [&](const Patch& patch) { Painter(shot, points, light, exposures).Paint(patch); });
  });
  return exposures;
}

}  // namespace diorama::renderer
