#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "services/renderer/picture/passes.h"

namespace diorama::renderer {
namespace {

constexpr int kReach = 6;  // Pixels to each side.
using Kernel = std::array<float, kReach + 1>;

Kernel Gaussian(float sigma) {
  Kernel weights{};
  for (int i = 0; i <= kReach; ++i) weights[i] = std::exp(-0.5F * i * i / (sigma * sigma));
  return weights;
}

// Sigmas are in pixels. Light from all around changes slowly; shadows have shapes to keep.
const Kernel kWide = Gaussian(3.0F);
const Kernel kNarrow = Gaussian(1.5F);
const Kernel kSharp = Gaussian(0.6F);
constexpr float kMirror = 0.15F;  // The roughness under which a reflection is kept sharp.

constexpr int kFlattenStep = 4;  // Pixels.
constexpr int kFlattenReach = 12;
constexpr float kMottle = 0.12F;  // A greater relative difference is taken to be real.

void Blur(const Shot& shot, const Grid<SurfacePoint>& points, glm::ivec2 step,
          const Grid<Light>& from, Grid<Light>& to) {
  shot.workers.ForEachPixel(points, [&](int x, int y) {
    const SurfacePoint& point = points(x, y);
    if (!point.hit()) return;
    const Kernel& gloss = point.roughness < kMirror ? kSharp : kWide;
    Light sum;
    glm::vec4 total(0);
    for (int i = -kReach; i <= kReach; ++i) {
      const glm::ivec2 at = glm::ivec2(x, y) + i * step;
      if (!points.Has(at.x, at.y)) continue;
      const SurfacePoint& other = points(at.x, at.y);
      const float like = i == 0 ? 1 : Likeness(point, other);
      if (like == 0) continue;
      const int away = std::abs(i);
      const glm::vec4 weight =
          like * glm::vec4(kWide[away], kNarrow[away],
                           other.roughness == point.roughness ? gloss[away] : 0, kSharp[away]);
      const Light& light = from(at.x, at.y);
      sum.diffuse += light.diffuse * weight[0];
      sum.key += light.key * weight[1];
      sum.reflected += light.reflected * weight[2];
      sum.sun += light.sun * weight[3];
      total += weight;
    }
    to(x, y) = {sum.diffuse / total[0], sum.key / total[1], sum.reflected / total[2],
                sum.sun / total[3]};
  });
}

// The blur leaves a faint mottle that shows on bare walls. This reaches much further, but only to
// pixels whose light is nearly the same, so that contact shadows stay.
void Flatten(const Shot& shot, const Grid<SurfacePoint>& points, glm::ivec2 step,
             const Grid<Light>& from, Grid<Light>& to) {
  shot.workers.ForEachPixel(points, [&](int x, int y) {
    const SurfacePoint& point = points(x, y);
    if (!point.hit()) return;
    const Light& own = from(x, y);
    const float tolerance = 2 * kMottle * own.diffuse.g + 1e-6F;
    glm::vec3 sum = own.diffuse;
    float total = 1;
    // Opposite pixels are taken in pairs, whose mean on an even slope is this pixel's own value.
    for (int away = kFlattenStep; away <= kFlattenReach; away += kFlattenStep) {
      const glm::ivec2 a = glm::ivec2(x, y) - away * step;
      const glm::ivec2 b = glm::ivec2(x, y) + away * step;
      if (!points.Has(a.x, a.y) || !points.Has(b.x, b.y) ||
          std::min(Likeness(point, points(a.x, a.y)), Likeness(point, points(b.x, b.y))) < 0.8F) {
        break;
      }
      const glm::vec3 pair = from(a.x, a.y).diffuse + from(b.x, b.y).diffuse;
      const float weight = 1 - std::abs(pair.g - 2 * own.diffuse.g) / tolerance;
      if (weight <= 0) break;
      sum += weight * pair;
      total += 2 * weight;
    }
    to(x, y) = own;
    to(x, y).diffuse = sum / total;
  });
}

}  // namespace

void SmoothLight(const Shot& shot, const Grid<SurfacePoint>& points, Grid<Light>& light) {
  Grid<Light> across(points.width(), points.height());
  Blur(shot, points, {1, 0}, light, across);
  Blur(shot, points, {0, 1}, across, light);
  Flatten(shot, points, {1, 0}, light, across);
  Flatten(shot, points, {0, 1}, across, light);
}

}  // namespace diorama::renderer
