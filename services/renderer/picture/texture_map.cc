#include "services/renderer/picture/texture_map.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "common/mesh/colour.h"
#include "services/renderer/picture/four.h"

namespace diorama::renderer {
namespace {

const std::array<float, 256> kLinear = [] {
  std::array<float, 256> table{};
  for (size_t i = 0; i < table.size(); ++i) table[i] = SrgbToLinear(glm::vec3(i / 255.0F)).r;
  return table;
}();

const std::array<float, 256> kShare = [] {
  std::array<float, 256> table{};
  for (size_t i = 0; i < table.size(); ++i) table[i] = i / 255.0F;
  return table;
}();

Four Texel(const uint8_t* pixel) {
  return Four{kLinear[pixel[0]], kLinear[pixel[1]], kLinear[pixel[2]], kShare[pixel[3]]};
}

Four Numbers(const uint8_t* pixel) {
  return Four{kShare[pixel[0]], kShare[pixel[1]], kShare[pixel[2]], kShare[pixel[3]]};
}

glm::vec4 VectorOf(Four values) { return {values[0], values[1], values[2], values[3]}; }

// As x - floor(x), without the call that that is on processors of the baseline.
float Fraction(float x) {
  const float part = x - static_cast<float>(static_cast<int>(x));
  return part < 0 ? part + 1 : part;
}

Image Halved(const Image& image, TextureMap::Holds holds) {
  Image half = FilledImage((image.width + 1) / 2, (image.height + 1) / 2, glm::vec3(0));
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      const int right = std::min(2 * x + 1, image.width - 1);
      const int below = std::min(2 * y + 1, image.height - 1);
      const std::array pixels = {image.at(2 * x, 2 * y), image.at(right, 2 * y),
                                 image.at(2 * x, below), image.at(right, below)};
      const auto sum = [&](int c) {
        return pixels[0][c] + pixels[1][c] + pixels[2][c] + pixels[3][c];
      };
      const int alpha = sum(3);
      std::array<int, 3> mean = {(sum(0) + 2) / 4, (sum(1) + 2) / 4, (sum(2) + 2) / 4};
      // Weighted by alpha, since what is see-through often has a meaningless colour.
      for (int c = 0; c < 3 && holds == TextureMap::Holds::kColours && alpha < 4 * 255; ++c) {
        mean[c] = alpha / 2;
        for (const uint8_t* pixel : pixels) mean[c] += pixel[c] * pixel[3];
        mean[c] /= std::max(alpha, 1);
      }
      uint8_t* pixel = half.at(x, y);
      std::ranges::copy(mean, pixel);
      pixel[3] = alpha / 4;
    }
  }
  return half;
}

// `uv` is from 0 to 1.
template <auto kRead>
glm::vec4 Bilinear(const Image& image, glm::vec2 uv) {
  const glm::vec2 p = uv * glm::vec2(image.width, image.height) + 0.5F;
  const int x = static_cast<int>(p.x);
  const int y = static_cast<int>(p.y);
  const int left = x == 0 ? image.width - 1 : x - 1;
  const int top = y == 0 ? image.height - 1 : y - 1;
  const int right = x == image.width ? 0 : x;
  const int bottom = y == image.height ? 0 : y;
  const auto along = [&](int row) {
    const Four first = kRead(image.at(left, row));
    return first + (kRead(image.at(right, row)) - first) * (p.x - x);
  };
  const Four upper = along(top);
  return VectorOf(upper + (along(bottom) - upper) * (p.y - y));
}

}  // namespace

TextureMap::TextureMap(Image image, Holds holds)
    : side_(std::sqrt(static_cast<float>(image.width) * image.height)) {
  levels_.push_back(std::move(image));
  while (levels_.back().width > 1 || levels_.back().height > 1) {
    levels_.push_back(Halved(levels_.back(), holds));
  }
  average_ = VectorOf(Texel(levels_.back().at(0, 0)));
}

// From the one halving that is just fine enough: blending two costs double and is not seen.
template <auto kRead>
glm::vec4 TextureMap::Sample(glm::vec2 uv, float spot) const {
  constexpr float kFarthest = 1e9F;  // Within an int.
  if (!(std::abs(uv.x) + std::abs(uv.y) + spot < kFarthest)) {
    return VectorOf(kRead(levels_.back().at(0, 0)));
  }
  size_t level = 0;
  for (float texels = spot * side_; texels > 1.4F && level + 1 < levels_.size(); texels /= 2)
    ++level;
  return Bilinear<kRead>(levels_[level], {Fraction(uv.x), Fraction(uv.y)});
}

glm::vec4 TextureMap::At(glm::vec2 uv, float spot) const { return Sample<Texel>(uv, spot); }

glm::vec4 TextureMap::NumbersAt(glm::vec2 uv, float spot) const {
  return Sample<Numbers>(uv, spot);
}

}  // namespace diorama::renderer
