#include <array>
#include <cmath>

#include "services/renderer/picture/light_passes.h"

namespace diorama::renderer {
namespace {

constexpr int kTaps = 2 * kBlurReach + 1;
using Kernel = std::array<float, kTaps>;

Kernel Gaussian(float sigma) {
  Kernel weights{};
  for (int i = -kBlurReach; i <= kBlurReach; ++i) {
    weights[kBlurReach + i] = std::exp(-0.5F * i * i / (sigma * sigma));
  }
  return weights;
}

// Sigmas are in pixels. Light from all around changes slowly; shadows have shapes to keep.
const Kernel kWide = Gaussian(3.0F);
const Kernel kNarrow = Gaussian(1.5F);
const Kernel kSharp = Gaussian(0.6F);
const Kernel kMirrored = Gaussian(0.9F);  // Enough to smooth the edges of one ray a pixel.
constexpr float kMirror = 0.15F;          // The roughness under which a reflection is kept sharp.

constexpr int kFlattenStep = 4;   // Pixels.
constexpr float kMottle = 0.12F;  // A greater relative difference is taken to be real.

template <typename From, typename To>
void Flatten(const PointRows& points, glm::ivec2 step, const From& from, const Patch& patch,
             To& to) {
  for (int y = patch.top; y < patch.bottom; ++y) {
    for (int x = patch.left; x < patch.right; x += 4) {
      FourFlags reaches = points.At(x, y).four(kSpot) > 0;
      if (!Any(reaches)) continue;
      const FourPoints own(points.At(x, y));
      FourVectors sum = from.At(x, y).vectors(kDiffuse);
      const Four twice = 2 * sum.y;
      const Four strictness = 1 / (kMottle * twice + 1e-6F);
      Four total = FourOf(1);
      // Opposite pixels are taken in pairs, whose mean on an even slope is this pixel's own value.
      for (int away = kFlattenStep; away <= kFlattenReach; away += kFlattenStep) {
        const glm::ivec2 a = glm::ivec2(x, y) - away * step;
        const glm::ivec2 b = glm::ivec2(x, y) + away * step;
        const FourVectors pair =
            from.At(a.x, a.y).vectors(kDiffuse) + from.At(b.x, b.y).vectors(kDiffuse);
        const Four near = 1 - Abs(pair.y - twice) * strictness;
        reaches &= (near > 0) & (Min(own.Likeness(points.At(a.x, a.y)),
                                     own.Likeness(points.At(b.x, b.y))) >= 0.8F);
        const Four weight = Where(reaches, near);
        sum += pair * weight;
        total += 2 * weight;
      }
      to.ToWrite(x, y).Set(kDiffuse, sum * (1 / total));
    }
  }
}

// Blurs one row, four pixels at a time.
class RowBlur {
 public:
  RowBlur(const PointRows& points, int y, glm::ivec2 step, const LightRows& light) {
    for (int i = 0; i < kTaps; ++i) {
      const glm::ivec2 at = glm::ivec2(0, y) + (i - kBlurReach) * step;
      points_[i] = points.At(at.x, at.y);
      light_[i] = light.At(at.x, at.y);
    }
  }

  void Write(int x, LightRows::Place<float> out) {
    const auto point = points_[kBlurReach] + x;
    const FourFlags shows = point.four(kSpot) > 0;
    if (!Any(shows)) return;
    const FourPoints own(point);
    for (int i = 0; i < kTaps; ++i) likeness_[i] = own.Likeness(points_[i] + x);
    likeness_[kBlurReach] = FourOf(1);

    out.Set(kDiffuse, Mean<kBlurReach>(x, kDiffuse, [](int i) { return kWide[i]; }));
    out.Set(kKeyLight, Mean<4>(x, kKeyLight, [](int i) { return kNarrow[i]; }).x);
    out.Set(kSunlight, Mean<1>(x, kSunlight, [](int i) { return kSharp[i]; }));
    const Four roughness = point.four(kRoughness);
    const auto gloss = [&](int i) {
      return Where((points_[i] + x).four(kRoughness) == roughness,
                   roughness < kMirror ? FourOf(kMirrored[i]) : FourOf(kWide[i]));
    };
    out.Set(kReflected, Any(shows & (roughness < kGlossy)) ? Mean<kBlurReach>(x, kReflected, gloss)
                                                           : FourVectors());
  }

 private:
  // Of three channels. `weight(i)` is that of a tap, and is as good as 0 beyond `kReach`.
  template <int kReach, typename Weight>
  [[gnu::always_inline]] FourVectors Mean(int x, int channel, const Weight& weight) const {
    FourVectors sum;
    Four total{};
    for (int i = kBlurReach - kReach; i <= kBlurReach + kReach; ++i) {
      const Four share = likeness_[i] * weight(i);
      sum += (light_[i] + x).vectors(channel) * share;
      total += share;
    }
    return sum * (1 / total);
  }

  // Each tap of the row's first pixel.
  std::array<PointRows::Place<const float>, kTaps> points_{};
  std::array<LightRows::Place<const float>, kTaps> light_{};
  std::array<Four, kTaps> likeness_{};
};

}  // namespace

void Blur(const PointRows& points, glm::ivec2 step, const LightRows& from, const Patch& patch,
          LightRows& to) {
  for (int y = patch.top; y < patch.bottom; ++y) {
    RowBlur row(points, y, step, from);
    for (int x = patch.left; x < patch.right; x += 4) row.Write(x, to.ToWrite(x, y));
  }
}

void FlattenAcross(const PointRows& points, const LightRows& from, const Patch& patch,
                   DiffuseRows& to) {
  Flatten(points, {1, 0}, from, patch, to);
}

void FlattenDown(const PointRows& points, const DiffuseRows& from, const Patch& patch,
                 LightRows& to) {
  Flatten(points, {0, 1}, from, patch, to);
}

}  // namespace diorama::renderer
