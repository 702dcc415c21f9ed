// What the passes of a picture hand on, for the last few bands.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "services/renderer/picture/bands.h"
#include "services/renderer/picture/four.h"
#include "services/renderer/picture/shot.h"

namespace diorama::renderer {

// Some numbers for each pixel of the last `kRows` rows. Each channel of a row lies in one run, so
// that four pixels can be read at once. Up to kMargin pixels outside the picture read as zeros.
template <int kChannels, int kRows>
class Rows {
 public:
  static constexpr int kMargin = 16;

  // The channels of a pixel, and of those to its right.
  template <typename Float>
  struct Place {
    Float* first;
    std::ptrdiff_t stride;

    Float& operator[](int channel) const { return first[channel * stride]; }
    Place operator+(int pixels) const { return {first + pixels, stride}; }
    Four four(int channel) const { return Load(&(*this)[channel]); }
    FourVectors vectors(int channel) const {
      return {four(channel), four(channel + 1), four(channel + 2)};
    }
    glm::vec3 vector(int channel) const {
      return {(*this)[channel], (*this)[channel + 1], (*this)[channel + 2]};
    }
    void Set(int channel, Four values) const { Store(values, &(*this)[channel]); }
    void Set(int channel, const FourVectors& values) const {
      Set(channel, values.x);
      Set(channel + 1, values.y);
      Set(channel + 2, values.z);
    }
    void Set(int channel, glm::vec3 value) const {
      (*this)[channel] = value.x;
      (*this)[channel + 1] = value.y;
      (*this)[channel + 2] = value.z;
    }
  };

  Rows(int width, int height)
      : height_(height),
        stride_((width + 3) / 4 * 4 + 2 * kMargin),
        values_((std::min(height, kRows) + 1) * stride_ * kChannels) {}

  Place<const float> At(int x, int y) const { return {&values_[IndexOf(x, y)], stride_}; }
  // Only within the picture.
  Place<float> ToWrite(int x, int y) { return {&values_[IndexOf(x, y)], stride_}; }

 private:
  std::ptrdiff_t IndexOf(int x, int y) const {
    const unsigned row = y >= 0 && y < height_ ? 1 + static_cast<unsigned>(y) % kRows : 0;
    return row * stride_ * kChannels + kMargin + x;
  }

  int height_;
  std::ptrdiff_t stride_;
  std::vector<float> values_;
};

// The first opaque thing that each pixel sees, as in SurfacePoint. The identity differs between
// neighbouring pixels that show different things, glass included, and is 0 for the backdrop.
enum PointChannel { kPosition = 0, kNormal = 3, kSpot = 6, kRoughness, kIdentity, kPointChannels };
using PointRows = Rows<kPointChannels, 128>;

// As in Light.
enum LightChannel { kDiffuse = 0, kKeyLight = 3, kReflected, kSunlight = 7, kLightChannels = 10 };
using LightRows = Rows<kLightChannels, 64>;

inline Light LightAt(const LightRows& light, int x, int y) {
  const auto at = light.At(x, y);
  return {at.vector(kDiffuse), at[kKeyLight], at.vector(kReflected), at.vector(kSunlight)};
}

// Four points, to which others are compared.
class FourPoints {
 public:
  explicit FourPoints(PointRows::Place<const float> at)
      : FourPoints(at.vectors(kPosition), at.vectors(kNormal), at.four(kSpot)) {}
  FourPoints(const FourVectors& position, const FourVectors& normal, Four spot)
      : position_(position), normal_(normal), fade_(1 / Max(1.5F * spot, FourOf(1e-12F))) {}

  // From 1 when light measured at the other is as good as here, to 0 when they share no surface.
  [[gnu::always_inline]] Four Likeness(PointRows::Place<const float> other) const {
    Four facing = Dot(normal_, other.vectors(kNormal));
    facing = Where(facing >= 0.6F, facing);
    const Four off_plane = Abs(Dot(other.vectors(kPosition) - position_, normal_));
    facing *= facing;
    facing *= facing;
    return facing * facing * Max(1 - off_plane * fade_, Four{});
  }

 private:
  FourVectors position_;
  FourVectors normal_;
  Four fade_;
};

}  // namespace diorama::renderer
