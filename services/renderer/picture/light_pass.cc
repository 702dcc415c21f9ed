#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

#include "glm/common.hpp"
#include "services/renderer/picture/light_passes.h"
#include "services/renderer/picture/ray_queue.h"
#include "services/renderer/picture/sampler.h"
#include "services/renderer/picture/surface.h"
#include "services/renderer/view_out.h"

namespace diorama::renderer {
namespace {

constexpr float kKeySpread = 0.16F;   // The key light's radius, in radians: soft but shapely.
constexpr float kSunSpread = 0.015F;  // Radians.
constexpr float kLampLimit = 2.2F;    // However many lamps there are, their light stays under this.
// The stronger the lamps' light, the more rays its shadows need.
constexpr float kFaintLamps = 0.16F;
constexpr float kStrongLamps = 0.7F;
// Of a lamp that shines down, against a bare one: its light all round, and what is added beneath.
constexpr float kSpill = 0.55F;
constexpr float kPool = 4;
// Bounced light is not traced further. What a ray hits is taken to get this share of the light in
// the open: less when it is near, since two surfaces that are close shade each other.
constexpr float kNearBounce = 0.04F;
constexpr float kFarBounce = 0.85F;
constexpr float kHalfOpen = 0.9F;  // Metres.
constexpr float kIndoorBounce = 1.0F;
constexpr glm::vec3 kIndoorTint(1.08F, 0.99F, 0.88F);
constexpr float kIndoorTinting = 0.7F;
constexpr float kMirror = 0.045F;   // The roughness under which a surface is one.
constexpr float kMirrored = 1.15F;  // For the lamps and windows that also light what it shows.
// A screen is shown dimmer than it is, so that its picture keeps its colours.
constexpr float kScreenLight = 3;
constexpr float kIndoorGrey = 0.7F;
constexpr float kThroughGlass = 0.6F;  // The share of the sun that a clear window lets in.

// For each pixel. Those to the sky go by its loneliness.
constexpr std::array kSkyRays = {3, 8, 16};
constexpr int kPenumbraRays = 8;
constexpr int kSunRays = 4;

enum Stream : uint32_t { kSky, kKey, kPenumbra, kLamps, kGloss, kSun };

constexpr int kTurns = 1024;
const std::array<glm::vec2, kTurns> kCircle = [] {
  std::array<glm::vec2, kTurns> points{};
  for (int i = 0; i < kTurns; ++i) {
    const float angle = 2 * std::numbers::pi_v<float> * (static_cast<float>(i) + 0.5F) / kTurns;
    points[i] = {std::cos(angle), std::sin(angle)};
  }
  return points;
}();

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
    const glm::vec2 across = radius * kCircle[static_cast<int>(sample.y * kTurns)];
    return u_ * across.x + v_ * across.y + axis_ * std::sqrt(1 - radius * radius);
  }

 private:
  glm::vec3 axis_;
  glm::vec3 u_;
  glm::vec3 v_;
};

// Four points side by side, as rays leave them.
struct Footing {
  Footing(const Camera& camera, PointRows::Place<const float> point)
      : normal(point.vectors(kNormal)),
        spot(point.four(kSpot)),
        view(point.vectors(kPosition) - FourVectors::Of(camera.eye)) {
    view = view * (1 / Sqrt(Dot(view, view)));
    origin = point.vectors(kPosition) + (normal - view) * (0.15F * spot);
  }

  FourVectors normal;
  Four spot;
  FourVectors view;
  FourVectors origin;
};

constexpr std::array<glm::ivec2, 8> kAround = {
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

// How few like neighbours each of four pixels has to share with: 0 in the middle of a flat surface,
// 1 or 2.
FourFlags Loneliness(const PointRows& points, int x, int y) {
  const FourPoints own(points.At(x, y));
  Four company{};
  for (const glm::ivec2 step : kAround) {
    company += own.Likeness(points.At(x + 2 * step.x, y + 2 * step.y));
  }
  return 2 + (company > 2) + (company > 4.5F);
}

// Whether the first ray toward the key light went differently for a pixel nearby.
FourFlags InPenumbra(const PointRows& points, const KeyRows& first, int x, int y) {
  const FourPoints own(points.At(x, y));
  const Four seen = first.At(x, y).four(0);
  FourFlags soft{};
  for (const int reach : {1, 2, kMeasuringReach}) {
    for (const glm::ivec2 step : kAround) {
      const glm::ivec2 at = glm::ivec2(x, y) + reach * step;
      const FourFlags differs = (first.At(at.x, at.y).four(0) != seen) & ~soft;
      if (Any(differs)) soft |= differs & (own.Likeness(points.At(at.x, at.y)) > 0);
    }
  }
  return soft;
}

bool FacesKey(const Lighting& lighting, glm::vec3 normal) {
  return glm::dot(normal, lighting.to_key) >= -kKeySpread;
}

const Scenery& KeyCasters(const Shot& shot) {
  return shot.key_casters != nullptr ? *shot.key_casters : shot.scenery;
}

// Measures each kind of light in one patch.
class Meter {
 public:
  Meter(const Shot& shot, const PointRows& points, const KeyRows& key, const Patch& patch)
      : shot_(shot), lighting_(shot.lighting) {
    patch.ForEachRun([&](int x, int y, int count) {
      const auto point = points.At(x, y);
      if (!Any(point.four(kSpot) > 0)) return;
      if (pixels_.empty()) pixels_.reserve(size_t{Patch::kSide} * Patch::kSide);
      const Footing footing(shot.camera, point);
      const FourFlags lonely = Loneliness(points, x, y);
      const FourFlags soft = (lonely == 2) | InPenumbra(points, key, x, y);
      for (int i = 0; i < count; ++i) {
        if (!(footing.spot[i] > 0)) continue;
        pixels_.push_back({.at = {x + i, y},
                           .origin = footing.origin[i],
                           .normal = footing.normal[i],
                           .view = footing.view[i],
                           .spot = footing.spot[i],
                           .roughness = point.four(kRoughness)[i],
                           .lonely = lonely[i],
                           .soft = soft[i] != 0,
                           .light = {.key = key.At(x + i, y)[0]}});
      }
    });
  }

  void Measure(LightRows& light) {
    if (pixels_.empty()) return;
    Sky();
    Key();
    Lamps();
    Reflection();
    Sun();
    // One that is not a number would spread through the filter.
    const auto sound = [](glm::vec3 v) {
      return std::isfinite(v.r + v.g + v.b) ? v : glm::vec3(0);
    };
    for (const Pixel& pixel : pixels_) {
      const auto out = light.ToWrite(pixel.at.x, pixel.at.y);
      out.Set(kDiffuse, sound(pixel.light.diffuse));
      out[kKeyLight] = pixel.light.key;
      out.Set(kReflected, sound(pixel.light.reflected));
      out.Set(kSunlight, sound(pixel.light.sun));
    }
  }

 private:
  struct Pixel {
    glm::ivec2 at;
    glm::vec3 origin;
    glm::vec3 normal;
    glm::vec3 view;
    float spot;
    float roughness;
    int lonely;
    bool soft;
    Light light;
    glm::vec3 lamplight{0.0F};  // With nothing in its way.
  };

  // One of the rays of a pixel.
  struct Share {
    Pixel* pixel;
    float weight;
  };

  // Calls `add(sample, share)` for each of a pixel's rays of one kind.
  template <typename Add>
  void Sample(Pixel& pixel, int count, Stream stream, const Add& add) const {
    if (shot_.draft) count = (count + 1) / 2;
    const Sampler samples(pixel.at.x, pixel.at.y, count, stream);
    const Share share{&pixel, 1 / static_cast<float>(count)};
    for (int i = 0; i < count; ++i) add(samples[i], share);
  }

  void Sky() {
    const auto found = [&](Share share, const Ray& ray, const std::optional<Hit>& hit) {
      glm::vec3 light = hit ? Bounce(*hit, hit->part->average) : lighting_.Sky(ray.direction);
      // An untextured glow is a lamp, which Lamps counts with less grain.
      if (hit && hit->part->texture != nullptr) {
        light += hit->part->glow * (hit->instance->piece->kind == Kind::kObject ? kScreenLight : 1);
      }
      share.pixel->light.diffuse += light * share.weight;
    };
    auto queue = QueueNearest<Share>(shot_.scenery, Glass::kIgnored, Spread::kWide, found);
    for (Pixel& pixel : pixels_) {
      const Cone around(pixel.normal);
      Sample(pixel, kSkyRays[pixel.lonely], kSky, [&](glm::vec2 sample, Share share) {
        queue.Add({pixel.origin, around.At(sample, 1)}, share);
      });
    }
    queue.Finish();
  }

  void Key() {
    auto queue = QueueShadows<Share>(KeyCasters(shot_), [](Share share, bool clear) {
      share.pixel->light.key += clear ? share.weight : 0;
    });
    const Cone toward(lighting_.to_key);
    for (Pixel& pixel : pixels_) {
      if (!pixel.soft || !FacesKey(lighting_, pixel.normal)) continue;
      pixel.light.key = 0;
      Sample(pixel, kPenumbraRays, kPenumbra, [&](glm::vec2 sample, Share share) {
        queue.Add({pixel.origin, toward.At(sample, kKeySpread)}, share);
      });
    }
    queue.Finish();
  }

  // Those that may reach the patch.
  std::vector<const Lamp*> NearLamps() const {
    Bounds box;
    for (const Pixel& pixel : pixels_) {
      box = {glm::min(box.low, pixel.origin), glm::max(box.high, pixel.origin)};
    }
    std::vector<const Lamp*> near;
    for (const Lamp& lamp : lighting_.lamps) {
      if (glm::distance(lamp.position, glm::clamp(lamp.position, box.low, box.high)) < lamp.reach) {
        near.push_back(&lamp);
      }
    }
    return near;
  }

  // All lamps' light is summed, and a few rays, shared out by brightness, find how much is shaded.
  void Lamps() {
    if (lighting_.lamps.empty()) return;
    const std::vector<const Lamp*> lamps = NearLamps();
    const auto found = [](Share share, bool clear) {
      share.pixel->light.diffuse += share.pixel->lamplight * (clear ? share.weight : 0);
    };
    auto queue = QueueShadows<Share>(shot_.scenery, found, std::ssize(lamps));
    std::vector<Four> reached(lamps.size() + 1);  // The luminance of the lamps before each.
    for (size_t first = 0; first < pixels_.size() && !lamps.empty(); first += 4) {
      const FourVectors sums = SumLamps(lamps, first, reached);
      for (int lane = 0; lane < 4 && first + lane < pixels_.size(); ++lane) {
        Pixel& pixel = pixels_[first + lane];
        const float total = reached.back()[lane];
        if (!(total > 0)) continue;
        const float strength = total * lighting_.mood.lamps;
        pixel.lamplight = sums[lane] * (lighting_.mood.lamps / (1 + strength / kLampLimit));
        const int count =
            strength < kFaintLamps ? 1 : (strength > kStrongLamps ? 4 : 2) << pixel.lonely;
        Sample(pixel, count, kLamps, [&](glm::vec2 sample, Share share) {
          const float choice = sample.x * total;
          int chosen = 0;
          for (size_t i = 1; i < lamps.size(); ++i) chosen += reached[i][lane] <= choice ? 1 : 0;
          const float before = reached[chosen][lane];
          sample.x = std::min(1.0F, (choice - before) / (reached[chosen + 1][lane] - before));
          if (const std::optional<Ray> ray = RayTo(*lamps[chosen], pixel, sample)) {
            queue.Add(*ray, share, chosen);
          } else {
            found(share, true);
          }
        });
      }
    }
    queue.Finish();
  }

  // At four pixels from `first` on, with nothing in the way.
  FourVectors SumLamps(const std::vector<const Lamp*>& lamps, size_t first,
                       std::vector<Four>& reached) const {
    const auto four = [&](glm::vec3 Pixel::* member) {
      const auto of = [&](size_t i) {
        return pixels_[std::min(first + i, pixels_.size() - 1)].*member;
      };
      const glm::vec3 a = of(0), b = of(1), c = of(2), d = of(3);
      return FourVectors{{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}};
    };
    const FourVectors origin = four(&Pixel::origin);
    const FourVectors normal = four(&Pixel::normal);
    FourVectors sums;
    for (size_t i = 0; i < lamps.size(); ++i) {
      const Lamp& lamp = *lamps[i];
      const FourVectors offset = FourVectors::Of(lamp.position) - origin;
      const Four squared = Dot(offset, offset);
      const Four fade = Max(1 - squared / (lamp.reach * lamp.reach), Four{});
      // A lamp has size, so it lights even the wall that it hangs flat on.
      const Four softened = squared + lamp.size * lamp.size;
      const Four facing = Max(Dot(offset, normal) + lamp.radius / 2, Four{});
      Four falloff = facing * fade * fade / (softened * Sqrt(softened));
      if (lamp.shines_down) {
        const Four below = Max(offset.y, Four{});
        const Four aim = below * below / softened;
        falloff *= kSpill + kPool * aim * aim * aim;
      }
      sums += FourVectors::Of(lamp.light) * falloff;
      reached[i + 1] = reached[i] + Luminance(lamp.light) * falloff;
    }
    return sums;
  }

  // None if the lamp is too near to be shaded.
  static std::optional<Ray> RayTo(const Lamp& lamp, const Pixel& pixel, glm::vec2 sample) {
    const glm::vec3 offset = lamp.position + pixel.normal * (lamp.radius / 2) - pixel.origin;
    const float distance = glm::length(offset);
    if (distance < 1.5F * lamp.radius) return std::nullopt;
    const float nearness = 1 / distance;
    return Ray{pixel.origin, Cone(offset * nearness).At(sample, 0.5F * lamp.radius * nearness), 0,
               distance - 1.5F * lamp.radius};
  }

  static float GlossSpread(const Pixel& pixel) {
    return std::min(1.1F * pixel.roughness * pixel.roughness, 1.0F);
  }

  void Reflection() {
    const auto found = [&](Share share, const Ray& ray, const std::optional<Hit>& hit) {
      Pixel& pixel = *share.pixel;
      if (!hit) {
        pixel.light.reflected += lighting_.Sky(ray.direction) * share.weight;
        return;
      }
      const Surface seen =
          SurfaceAt(*hit, ray, 2 * pixel.spot + GlossSpread(pixel) * hit->distance);
      // Bounced light is greyed with distance, which would make a mirror milky.
      // A mirror in a mirror is not traced, and shows as dim as a room, not as white paint.
      const float kept =
          seen.material->roughness < kMirror && seen.material->metallic > 0 ? 0.3F : 1;
      const glm::vec3 lit = pixel.roughness < kMirror ? seen.colour * InAMirror(hit->facet) * kept
                                                      : Bounce(*hit, seen.colour);
      pixel.light.reflected += (lit + 2.0F * seen.emission) * share.weight;
    };
    auto queue = QueueNearest<Share>(shot_.scenery, Glass::kIgnored, Spread::kWide, found);
    for (Pixel& pixel : pixels_) {
      if (pixel.roughness >= kGlossy) continue;
      const Cone around(glm::reflect(pixel.view, pixel.normal));
      Sample(pixel, 1 << pixel.lonely, kGloss, [&](glm::vec2 sample, Share share) {
        queue.Add({pixel.origin, around.At(sample, GlossSpread(pixel))}, share);
      });
    }
    queue.Finish();
  }

  // With no ceiling to keep the sun out, only rays that end on a pane count.
  void Sun() {
    if (lighting_.sunny_walls.empty()) return;
    const auto found = [&](Share share, const Ray& ray, const std::optional<Hit>& hit) {
      glm::vec3 passed(!hit && lighting_.indoors ? kThroughGlass : 0);
      if (hit && hit->instance->piece->kind == Kind::kWindow) {
        const Surface pane = SurfaceAt(*hit, ray, 2 * share.pixel->spot);
        // A view out is lit by the sun, and does not tint it.
        passed = pane.material->name == kViewOut ? glm::vec3(kThroughGlass) : pane.emission;
      }
      share.pixel->light.sun += lighting_.mood.sun * passed * share.weight;
    };
    auto queue = QueueNearest<Share>(shot_.scenery, Glass::kIgnored, Spread::kWide, found);
    const Cone toward(lighting_.to_sun);
    for (Pixel& pixel : pixels_) {
      const auto shines = [&](const WallFace& wall) { return InBeam(wall, pixel.origin); };
      if (glm::dot(pixel.normal, lighting_.to_sun) <= 0 ||
          std::ranges::none_of(lighting_.sunny_walls, shines)) {
        continue;
      }
      Sample(pixel, kSunRays, kSun, [&](glm::vec2 sample, Share share) {
        queue.Add({pixel.origin, toward.At(sample, kSunSpread)}, share);
      });
    }
    queue.Finish();
  }

  // The light on what a mirror shows. Indoors it has lost the sky's blue.
  glm::vec3 InAMirror(glm::vec3 normal) const {
    const glm::vec3 open = lighting_.InTheOpen(normal) * kMirrored;
    if (!lighting_.indoors) return open;
    return (0.6F * Luminance(open) + 0.8F * Luminance(lighting_.mood.sky)) * kIndoorTint;
  }

  [[gnu::always_inline]] glm::vec3 Bounce(const Hit& hit, glm::vec3 colour) const {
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

  bool InBeam(const WallFace& wall, glm::vec3 origin) const {
    const glm::vec2 from = glm::vec2(origin.x, origin.z) - wall.start;
    const glm::vec2 toward(lighting_.to_sun.x, lighting_.to_sun.z);
    const float distance = -glm::dot(from, wall.inward()) / glm::dot(toward, wall.inward());
    const float x = glm::dot(from + toward * distance, wall.along);
    const float y = origin.y + lighting_.to_sun.y * distance;
    const float slack = kSunSpread * std::abs(distance) * 2;
    return std::ranges::any_of(wall.holes, [&](const Hole& window) {
      return x > window.start - slack && x < window.end + slack && y > window.bottom - slack &&
             y < window.top + slack;
    });
  }

  const Shot& shot_;
  const Lighting& lighting_;
  std::vector<Pixel> pixels_;  // Those that show something.
};

}  // namespace

void ProbeKeyLight(const Shot& shot, const PointRows& points, const Patch& patch, KeyRows& key) {
  auto queue = QueueShadows<float*>(KeyCasters(shot),
                                    [](float* seen, bool clear) { *seen = clear ? 1 : 0; });
  const Cone toward(shot.lighting.to_key);
  patch.ForEachRun([&](int x, int y, int count) {
    key.ToWrite(x, y).Set(0, Four{});
    if (!Any(points.At(x, y).four(kSpot) > 0)) return;
    const Footing footing(shot.camera, points.At(x, y));
    for (int i = 0; i < count; ++i) {
      if (!(footing.spot[i] > 0) || !FacesKey(shot.lighting, footing.normal[i])) continue;
      const glm::vec2 sample = Sampler(x + i, y, 1, kKey)[0];
      queue.Add({footing.origin[i], toward.At(sample, kKeySpread)}, &key.ToWrite(x + i, y)[0]);
    }
  });
  queue.Finish();
}

void MeasureLight(const Shot& shot, const PointRows& points, const KeyRows& key, const Patch& patch,
                  LightRows& light) {
  Meter(shot, points, key, patch).Measure(light);
}

}  // namespace diorama::renderer
