#include "services/renderer/picture/texture_map.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "common/mesh/colour.h"
#include "glm/common.hpp"

namespace diorama::renderer {
namespace {

const std::array<float, 256> kLinear = [] {
  std::array<float, 256> table{};
  for (size_t i = 0; i < table.size(); ++i) table[i] = SrgbToLinear(glm::vec3(i / 255.0F)).r;
  return table;
}();

glm::vec4 Texel(const Image& image, int x, int y) {
  const uint8_t* pixel = image.at(x, y);
  return {kLinear[pixel[0]], kLinear[pixel[1]], kLinear[pixel[2]], pixel[3] * (1 / 255.0F)};
}

glm::vec4 Numbers(const Image& image, int x, int y) {
  const uint8_t* pixel = image.at(x, y);
  return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

Image Halved(const Image& image, TextureMap::Holds holds) {
  Image half = FilledImage((image.width + 1) / 2, (image.height + 1) / 2, glm::vec3(0));
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      // Weighted by alpha, since what is see-through often has a meaningless colour.
      std::array<int, 4> sum{};
      int total = 0;
      for (int i = 0; i < 4; ++i) {
        const uint8_t* pixel = image.at(std::min(2 * x + i % 2, image.width - 1),
                                        std::min(2 * y + i / 2, image.height - 1));
        const int weight = holds == TextureMap::Holds::kColours ? pixel[3] : 1;
        for (int c = 0; c < 3; ++c) sum[c] += pixel[c] * weight;
        total += weight;
        sum[3] += pixel[3];
      }
      for (int c = 0; c < 3; ++c) half.at(x, y)[c] = (sum[c] + total / 2) / std::max(total, 1);
      half.at(x, y)[3] = sum[3] / 4;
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
  return glm::mix(glm::mix(kRead(image, left, top), kRead(image, right, top), p.x - x),
                  glm::mix(kRead(image, left, bottom), kRead(image, right, bottom), p.x - x),
                  p.y - y);
}

}  // namespace

TextureMap::TextureMap(Image image, Holds holds)
    : side_(std::sqrt(static_cast<float>(image.width) * image.height)) {
  levels_.push_back(std::move(image));
  while (levels_.back().width > 1 || levels_.back().height > 1) {
    levels_.push_back(Halved(levels_.back(), holds));
  }
  average_ = Texel(levels_.back(), 0, 0);
}

// From the one halving that is just fine enough: blending two costs double and is not seen.
template <auto kRead>
glm::vec4 TextureMap::Sample(glm::vec2 uv, float spot) const {
  if (!std::isfinite(uv.x + uv.y + spot)) return kRead(levels_.back(), 0, 0);
  size_t level = 0;
  for (float texels = spot * side_; texels > 1.4F && level + 1 < levels_.size(); texels /= 2)
    ++level;
  return Bilinear<kRead>(levels_[level], uv - glm::floor(uv));
}

glm::vec4 TextureMap::At(glm::vec2 uv, float spot) const { return Sample<Texel>(uv, spot); }

glm::vec4 TextureMap::NumbersAt(glm::vec2 uv, float spot) const {
  return Sample<Numbers>(uv, spot) / 255.0F;
}

}  // namespace diorama::renderer
