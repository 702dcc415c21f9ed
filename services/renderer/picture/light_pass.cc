#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "absl/container/inlined_vector.h"
#include "glm/common.hpp"
#include "services/renderer/picture/passes.h"
#include "services/renderer/picture/sampler.h"
#include "services/renderer/picture/surface.h"
#include "services/renderer/view_out.h"

namespace diorama::renderer {
namespace {

constexpr float kKeySpread = 0.16F;   // The key light's radius, in radians: soft but shapely.
constexpr float kSunSpread = 0.015F;  // Radians.
constexpr float kLampLimit = 2.2F;    // However many lamps there are, their light stays under this.
constexpr size_t kUsualLamps = 64;    // With a room's windows.
// The stronger the lamps' light, the more rays its shadows need.
constexpr float kFaintLamps = 0.1F;
constexpr float kStrongLamps = 0.35F;
// Bounced light is not traced further. What a ray hits is taken to get this share of the light in
// the open: less when it is near, since two surfaces that are close shade each other.
constexpr float kNearBounce = 0.04F;
constexpr float kFarBounce = 0.85F;
constexpr float kHalfOpen = 0.9F;  // Metres.
constexpr float kIndoorBounce = 1.4F;
constexpr glm::vec3 kIndoorTint(1.08F, 0.99F, 0.88F);
constexpr float kIndoorTinting = 0.45F;
constexpr float kIndoorGrey = 0.7F;
constexpr float kThroughGlass = 0.6F;  // The share of the sun that a clear window lets in.

enum Stream : uint32_t { kSky, kKey, kPenumbra, kLamps, kGloss, kSun };

// Directions around an axis (Duff et al., "Building an Orthonormal Basis, Revisited", 2017).
class Cone {
 public:
  explicit Cone(glm::vec3 axis) : axis_(axis) {
    const float sign = std::copysign(1.0F, axis.z);
    const float a = -1 / (sign + axis.z);
    const float b = axis.x * axis.y * a;
    u_ = {1 + sign * axis.x * axis.x * a, sign * b, -sign * axis.x};
    v_ = {b, sign + axis.y * axis.y * a, -axis.y};
  }

  // `spread` is the sine of the widest angle. At 1 this is Lambert's distribution.
  glm::vec3 At(glm::vec2 sample, float spread) const {
    const float radius = spread * std::sqrt(sample.x);
    const float angle = 2 * std::numbers::pi_v<float> * sample.y;
    return u_ * (radius * std::cos(angle)) + v_ * (radius * std::sin(angle)) +
           axis_ * std::sqrt(1 - radius * radius);
  }

 private:
  glm::vec3 axis_;
  glm::vec3 u_;
  glm::vec3 v_;
};

// Measures each kind of light at one pixel.
class Meter {
 public:
  Meter(const Shot& shot, const SurfacePoint& point, int x, int y)
      : scenery_(shot.scenery),
        key_casters_(shot.key_casters != nullptr ? *shot.key_casters : shot.scenery),
        lighting_(shot.lighting),
        point_(point),
        view_(glm::normalize(point.position - shot.camera.eye)),
        origin_(point.position + (point.normal - view_) * (0.15F * point.spot)),
        x_(x),
        y_(y) {}

  glm::vec3 Sky(int count) const {
    const Sampler samples(x_, y_, count, kSky);
    const Cone around(point_.normal);
    glm::vec3 sum(0);
    for (int i = 0; i < count; ++i) {
      const glm::vec3 direction = around.At(samples[i], 1);
      const std::optional<Hit> hit = scenery_.Nearest({origin_, direction});
      if (!hit) {
        sum += lighting_.Sky(direction);
        continue;
      }
      sum += Bounce(*hit, hit->part->average);
      // An untextured glow is a lamp, which Lamps counts with less grain.
      if (hit->part->texture != nullptr) sum += hit->part->glow;
    }
    return sum / static_cast<float>(count);
  }

  float Key(int count, Stream stream) const {
    if (glm::dot(point_.normal, lighting_.to_key) < -kKeySpread) return 0;
    const Sampler samples(x_, y_, count, stream);
    const Cone toward(lighting_.to_key);
    int clear = 0;
    for (int i = 0; i < count; ++i) {
      clear += key_casters_.Blocked({origin_, toward.At(samples[i], kKeySpread)}) ? 0 : 1;
    }
    return static_cast<float>(clear) / count;
  }

  // All lamps' light is summed, and a few rays, shared out by brightness, find how much is shaded.
  glm::vec3 Lamps(int count) const {
    glm::vec3 sum(0);
    absl::InlinedVector<std::pair<const Lamp*, float>, kUsualLamps> shares;
    for (const Lamp& lamp : lighting_.lamps) {
      const float falloff = Falloff(lamp);
      if (falloff == 0) continue;
      sum += lamp.light * falloff;
      shares.emplace_back(&lamp, Luminance(lamp.light) * falloff);
    }
    const float total = Luminance(sum);
    if (total * lighting_.mood.lamps < kFaintLamps) count = 1;
    if (total * lighting_.mood.lamps > kStrongLamps) count *= 2;
    if (total <= 0) return sum;
    const Sampler samples(x_, y_, count, kLamps);
    int clear = 0;
    for (int i = 0; i < count; ++i) {
      float choice = samples[i].x * total;
      for (const auto& [lamp, share] : shares) {
        if (choice < share) {
          clear += Sees(*lamp, {choice / share, samples[i].y}) ? 1 : 0;
          break;
        }
        choice -= share;
      }
    }
    const float gain = lighting_.mood.lamps / (1 + lighting_.mood.lamps * total / kLampLimit);
    return sum * (gain * clear / count);
  }

  glm::vec3 Reflection(int count) const {
    const float spread = std::min(1.1F * point_.roughness * point_.roughness, 1.0F);
    const Sampler samples(x_, y_, count, kGloss);
    const Cone around(glm::reflect(view_, point_.normal));
    glm::vec3 sum(0);
    for (int i = 0; i < count; ++i) {
      const Ray ray{origin_, around.At(samples[i], spread)};
      if (const std::optional<Hit> hit = scenery_.Nearest(ray)) {
        const Surface seen = SurfaceAt(*hit, ray, 2 * point_.spot + spread * hit->distance);
        sum += Bounce(*hit, seen.colour) + 2.0F * seen.emission;
      } else {
        sum += lighting_.Sky(ray.direction);
      }
    }
    return sum / static_cast<float>(count);
  }

  // With no ceiling to keep the sun out, only rays that end on a pane count.
  glm::vec3 Sun(int count) const {
    if (glm::dot(point_.normal, lighting_.to_sun) <= 0 ||
        std::ranges::none_of(lighting_.sunny_walls, [&](const WallFace& w) { return InBeam(w); })) {
      return glm::vec3(0);
    }
    const Sampler samples(x_, y_, count, kSun);
    const Cone toward(lighting_.to_sun);
    glm::vec3 sum(0);
    for (int i = 0; i < count; ++i) {
      const Ray ray{origin_, toward.At(samples[i], kSunSpread)};
      const std::optional<Hit> hit = scenery_.Nearest(ray);
      if (!hit && lighting_.indoors) sum += kThroughGlass;
      if (hit && hit->instance->piece->kind == Kind::kWindow) {
        const Surface pane = SurfaceAt(*hit, ray, 2 * point_.spot);
        // A view out is lit by the sun, and does not tint it.
        if (pane.material->name == kViewOut) sum += kThroughGlass;
        if (pane.material->name != kViewOut) sum += pane.emission;
      }
    }
    return lighting_.mood.sun * sum / static_cast<float>(count);
  }

 private:
  glm::vec3 Bounce(const Hit& hit, glm::vec3 colour) const {
    const float open = hit.distance / (hit.distance + kHalfOpen);
    if (lighting_.indoors) {
      // Light has been round the room many times, so one dark wall does not leave it dark, and it
      // has lost the sky's blue.
      const glm::vec3 sky =
          glm::mix(lighting_.mood.sky, Luminance(lighting_.mood.sky) * kIndoorTint, kIndoorTinting);
      return glm::mix(colour, glm::vec3(kIndoorGrey), 0.6F * open) * sky *
             glm::mix(kNearBounce, kIndoorBounce, open);
    }
    return colour * lighting_.InTheOpen(hit.facet) * glm::mix(kNearBounce, kFarBounce, open);
  }

  float Falloff(const Lamp& lamp) const {
    const glm::vec3 offset = lamp.position - origin_;
    const float squared = glm::dot(offset, offset);
    if (squared > lamp.reach * lamp.reach) return 0;
    const float fade = 1 - squared / (lamp.reach * lamp.reach);
    // A lamp has size, so it lights even the wall that it hangs flat on.
    const float softened = squared + lamp.size * lamp.size;
    const float facing = (glm::dot(offset, point_.normal) + lamp.radius / 2) / std::sqrt(softened);
    return std::max(facing, 0.0F) * fade * fade / softened;
  }

  bool Sees(const Lamp& lamp, glm::vec2 sample) const {
    const glm::vec3 offset = lamp.position + point_.normal * (lamp.radius / 2) - origin_;
    const float distance = glm::length(offset);
    if (distance < 1.5F * lamp.radius) return true;
    const glm::vec3 direction = Cone(offset / distance).At(sample, 0.5F * lamp.radius / distance);
    return !scenery_.Blocked({origin_, direction, 0, distance - 1.5F * lamp.radius});
  }

  bool InBeam(const WallFace& wall) const {
    const glm::vec2 from = glm::vec2(origin_.x, origin_.z) - wall.start;
    const glm::vec2 toward(lighting_.to_sun.x, lighting_.to_sun.z);
    const float distance = -glm::dot(from, wall.inward()) / glm::dot(toward, wall.inward());
    const float x = glm::dot(from + toward * distance, wall.along);
    const float y = origin_.y + lighting_.to_sun.y * distance;
    const float slack = kSunSpread * std::abs(distance) * 2;
    return std::ranges::any_of(wall.holes, [&](const Hole& window) {
      return x > window.start - slack && x < window.end + slack && y > window.bottom - slack &&
             y < window.top + slack;
    });
  }

  const Scenery& scenery_;
  const Scenery& key_casters_;
  const Lighting& lighting_;
  const SurfacePoint& point_;
  glm::vec3 view_;
  glm::vec3 origin_;
  int x_;
  int y_;
};

constexpr std::array<glm::ivec2, 8> kAround = {
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

// How many times more rays a pixel needs than one in the middle of a flat surface: 1, 2 or 4.
int Loneliness(const Grid<SurfacePoint>& points, int x, int y) {
  float company = 0;
  for (const glm::ivec2 step : kAround) {
    const glm::ivec2 at = glm::ivec2(x, y) + 2 * step;
    if (points.Has(at.x, at.y)) company += Likeness(points(x, y), points(at.x, at.y));
  }
  return company > 4.5F ? 1 : company > 2 ? 2 : 4;
}

// Whether the first ray toward the key light went differently for a pixel nearby.
bool InPenumbra(const Grid<SurfacePoint>& points, const Grid<float>& first, int x, int y) {
  for (const int reach : {1, 2, 4}) {
    for (const glm::ivec2 step : kAround) {
      const glm::ivec2 at = glm::ivec2(x, y) + reach * step;
      if (first.Has(at.x, at.y) && first(at.x, at.y) != first(x, y) &&
          Likeness(points(x, y), points(at.x, at.y)) > 0) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

Grid<Light> MeasureLight(const Shot& shot, const Grid<SurfacePoint>& points) {
  Grid<float> first_key(points.width(), points.height());
  shot.workers.ForEachPixel(points, [&](int x, int y) {
    if (points(x, y).hit()) first_key(x, y) = Meter(shot, points(x, y), x, y).Key(1, kKey);
  });
  Grid<Light> light(points.width(), points.height());
  const int effort = shot.draft ? 1 : 2;
  shot.workers.ForEachPixel(points, [&](int x, int y) {
    const SurfacePoint& point = points(x, y);
    if (!point.hit()) return;
    const Meter meter(shot, point, x, y);
    const int lonely = Loneliness(points, x, y);
    const bool soft = lonely == 4 || InPenumbra(points, first_key, x, y);
    light(x, y) = {.diffuse = meter.Sky(lonely == 1 ? effort : effort * effort * lonely) +
                              meter.Lamps(effort * lonely),
                   .key = soft ? meter.Key(effort * effort * 2, kPenumbra) : first_key(x, y),
                   .reflected = point.roughness < kGlossy ? meter.Reflection(lonely) : glm::vec3(0),
                   .sun = meter.Sun(4)};
  });
  return light;
}

}  // namespace diorama::renderer
