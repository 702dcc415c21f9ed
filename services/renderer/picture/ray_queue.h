// Rays that are traced sixteen at a time. Those that start near each other and go much the same way
// share most of their walk through the tree.
//
//   auto queue = QueueNearest<int>(scenery, Glass::kIgnored, Spread::kNarrow,
//                                  [&](int pixel, const Ray& ray, const std::optional<Hit>& hit)
//                                  {…});
//   for (…) queue.Add(ray, pixel);
//   queue.Finish();
#pragma once

#include <embree3/rtcore.h>

#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <utility>

#include "services/renderer/picture/camera.h"
#include "services/renderer/picture/tracer.h"

namespace diorama::renderer {

// Embree hands filters the address of `base`, which is this struct's own.
struct Query {
  explicit Query(Glass sees) : glass(sees) { rtcInitIntersectContext(&base); }

  RTCIntersectContext base{};
  Glass glass;
};

// What Embree found. `normal` is of any length, and in the frame of the instance's shape.
[[gnu::always_inline]] inline Hit HitOf(const Instance& instance, unsigned part, unsigned triangle,
                                        glm::vec2 weights, float distance, glm::vec3 normal,
                                        glm::vec3 direction) {
  // In proportion to the normal divided by the scale.
  const glm::vec3 scale = instance.piece->scale;
  normal =
      instance.turn * (normal * glm::vec3(scale.y * scale.z, scale.x * scale.z, scale.x * scale.y));
  const float squared = glm::dot(normal, normal);
  const float side = std::copysign(1 / std::sqrt(squared), -glm::dot(normal, direction));
  return {&instance, &instance.shape->parts[part],
          triangle,  weights,
          distance,  squared > 0 ? normal * side : -direction};
}

// How far the rays of a packet diverge: hardly, as those from the eye do, or more.
enum class Spread { kNarrow, kWide };

class RayPacket {
 public:
  static constexpr int kSize = 16;

  int size() const { return size_; }
  void Clear() { size_ = 0; }

  void Add(const Ray& ray) {
    RTCRay16& all = rays_.ray;
    all.org_x[size_] = ray.origin.x;
    all.org_y[size_] = ray.origin.y;
    all.org_z[size_] = ray.origin.z;
    all.dir_x[size_] = ray.direction.x;
    all.dir_y[size_] = ray.direction.y;
    all.dir_z[size_] = ray.direction.z;
    all.tnear[size_] = ray.near;
    all.tfar[size_++] = ray.far;
  }

  // With no end.
  Ray ray(int i) const {
    const RTCRay16& all = rays_.ray;
    return {{all.org_x[i], all.org_y[i], all.org_z[i]},
            {all.dir_x[i], all.dir_y[i], all.dir_z[i]},
            all.tnear[i]};
  }

  // As Scenery::Nearest. `hit` then has the answers.
  void FindNearest(const Scenery& scenery, Glass glass, Spread spread);
  std::optional<Hit> hit(const Scenery& scenery, int i) const {
    const RTCHit16& all = rays_.hit;
    if (all.geomID[i] == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    return HitOf(scenery.instances()[all.instID[0][i]], all.geomID[i], all.primID[i],
                 {all.u[i], all.v[i]}, rays_.ray.tfar[i], {all.Ng_x[i], all.Ng_y[i], all.Ng_z[i]},
                 ray(i).direction);
  }

  // As Scenery::Blocked. `blocked` then has the answers.
  void FindBlocked(const Scenery& scenery);
  bool blocked(int i) const { return rays_.ray.tfar[i] < 0; }

 private:
  struct alignas(64) Lanes : std::array<int, kSize> {};

  // Sets what Add leaves out, and returns which lanes are in use.
  Lanes Complete();

  RTCRayHit16 rays_;
  int size_ = 0;
};

// Keeps each ray with a tag, and hands `trace` each packet that fills. Rays toward different
// lamps, say, belong in different bins.
template <typename Tag, typename Trace>
class RayQueue {
 public:
  RayQueue(int bins, Trace trace) : bins_(new Bin[bins]), count_(bins), trace_(std::move(trace)) {}

  void Add(const Ray& ray, const Tag& tag, int bin = 0) {
    Bin& into = bins_[bin];
    into.tags[into.packet.size()] = tag;
    into.packet.Add(ray);
    if (into.packet.size() == RayPacket::kSize) Empty(into);
  }

  void Finish() {
    for (int i = 0; i < count_; ++i) Empty(bins_[i]);
  }

 private:
  struct Bin {
    RayPacket packet;
    std::array<Tag, RayPacket::kSize> tags;
  };

  void Empty(Bin& bin) {
    if (bin.packet.size() > 0) trace_(bin.packet, bin.tags);
    bin.packet.Clear();
  }

  std::unique_ptr<Bin[]> bins_;
  int count_;
  Trace trace_;
};

// Calls `found(tag, ray, hit)` for each ray, by Finish at the latest.
template <typename Tag, typename Found>
auto QueueNearest(const Scenery& scenery, Glass glass, Spread spread, Found found) {
  const auto trace = [&scenery, glass, spread, found](RayPacket& packet, const auto& tags) {
    packet.FindNearest(scenery, glass, spread);
    for (int i = 0; i < packet.size(); ++i) found(tags[i], packet.ray(i), packet.hit(scenery, i));
  };
  return RayQueue<Tag, decltype(trace)>(1, trace);
}

// Calls `found(tag, is_clear)`.
template <typename Tag, typename Found>
auto QueueShadows(const Scenery& scenery, Found found, int bins = 1) {
  const auto trace = [&scenery, found](RayPacket& packet, const auto& tags) {
    packet.FindBlocked(scenery);
    for (int i = 0; i < packet.size(); ++i) found(tags[i], !packet.blocked(i));
  };
  return RayQueue<Tag, decltype(trace)>(bins, trace);
}

inline Ray RayThrough(const Camera& camera, glm::vec2 pixel) {
  const glm::vec3 direction = camera.Through(pixel.x, pixel.y);
  return {camera.eye, direction, camera.Near(direction)};
}

// Calls `seen(pixel, ray, hit)` for the middle of each pixel, in an order that is always the same.
template <typename Seen>
void LookThrough(const Camera& camera, const Scenery& scenery, const Seen& seen) {
  auto queue = QueueNearest<glm::ivec2>(scenery, Glass::kIgnored, Spread::kWide, seen);
  for (int top = 0; top < camera.height; top += 4) {
    for (int x = 0; x < camera.width; ++x) {
      for (int y = top; y < top + 4 && y < camera.height; ++y) {
        queue.Add(RayThrough(camera, glm::vec2(x, y) + 0.5F), {x, y});
      }
    }
  }
  queue.Finish();
}

}  // namespace diorama::renderer
