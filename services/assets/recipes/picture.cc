#include "services/assets/recipes/picture.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "common/mesh/text_image.h"
#include "glm/common.hpp"
#include "glm/matrix.hpp"

namespace diorama::assets {
namespace {

// Samples along each side of a pixel, for smooth edges.
constexpr int kSamples = 2;
constexpr int kLetteringPixels = 384;

glm::ivec2 PixelsFor(glm::vec2 size, int longer_side) {
  return glm::max(glm::ivec2(size / std::max(size.x, size.y) * static_cast<float>(longer_side)), 8);
}

const uint8_t* Sample(const Image& image, glm::vec2 point) {
  const glm::ivec2 size(image.width, image.height);
  const glm::ivec2 pixel = glm::clamp(glm::ivec2(point * glm::vec2(size)), {0, 0}, size - 1);
  return image.at(pixel.x, pixel.y);
}

uint8_t ToByte(float value) {
  return static_cast<uint8_t>(std::clamp(value + 0.5F, 0.0F, 255.0F));  // NOLINT(*-roundings)
}

void PaintOver(glm::vec4 colour, uint8_t* rgba) {
  const float under = rgba[3] / 255.0F * (1 - colour.a), alpha = colour.a + under;
  if (colour.a <= 0) return;
  const float own = 255 * colour.a / alpha, kept = under / alpha;
  for (int c = 0; c < 3; ++c) rgba[c] = ToByte(colour[c] * own + rgba[c] * kept);
  rgba[3] = ToByte(255 * alpha);
}

// The same over `count` pixels in a row. Most are like the one before, and so is their result.
void PaintRunOver(glm::vec4 colour, uint8_t* rgba, int count) {
  uint32_t before = 0;
  uint32_t after = 0;
  for (uint8_t* const end = rgba + static_cast<ptrdiff_t>(4) * count; rgba != end;) {
    std::memcpy(&before, rgba, 4);
    PaintOver(colour, rgba);
    std::memcpy(&after, rgba, 4);
    rgba += 4;
    if (colour.a >= 1) {
      // Four at a time is one instruction.
      const std::array<uint32_t, 4> four = {after, after, after, after};
      for (; end - rgba >= 16; rgba += 16) std::memcpy(rgba, four.data(), 16);
      for (; rgba != end; rgba += 4) std::memcpy(rgba, &after, 4);
    }
    for (; rgba != end && std::memcmp(rgba, &before, 4) == 0; rgba += 4)
      std::memcpy(rgba, &after, 4);
  }
}

// The same with `source`, tinted, whose point moves by `step` for each pixel.
void PaintImageOver(glm::vec4 tint, const Image& source, glm::vec2 start, glm::vec2 step,
                    uint8_t* rgba, int count) {
  const auto sample = [&](int i) { return Sample(source, start + step * static_cast<float>(i)); };
  for (int first = 0, end = 0; first < count; first = end) {
    const uint8_t* const own = sample(first);
    ++end;
    while (end < count && std::memcmp(sample(end), own, 4) == 0) ++end;
    if (own[3] == 0) continue;
    PaintRunOver(tint * glm::vec4(own[0], own[1], own[2], own[3]) * (1 / 255.0F),
                 rgba + static_cast<ptrdiff_t>(4) * first, end - first);
  }
}

float Side(glm::vec2 a, glm::vec2 b, glm::vec2 p) {
  return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

// The first of `count` pixels whose middle is at or past `at`.
int FirstPixelFrom(float at, int count) {
  return at > 0 ? static_cast<int>(std::min(at + 0.4999F, static_cast<float>(count))) : 0;
}

// `corners` are in pixels, and `local` are the same points in the piece's own frame. Two triangles
// that share an edge work it out alike, so each sample is in one of them.
void PaintTriangle(const Piece& piece, const std::array<glm::vec2, 3>& corners,
                   const glm::mat3& local, Image& image, int64_t& budget) {
  const auto [a, b, c] = corners;
  const glm::vec2 limit(image.width, image.height);
  const glm::ivec2 low(glm::clamp(glm::min(a, glm::min(b, c)), glm::vec2(0.0F), limit));
  const glm::ivec2 high(glm::clamp(glm::max(a, glm::max(b, c)) + 1.0F, glm::vec2(0.0F), limit));
  budget -= (high.x - low.x) * (high.y - low.y);
  if (budget < 0) return;
  const glm::vec4 colour(piece.paint.srgb, piece.paint.alpha);
  const auto image_point = [&](float x, float y) {
    const glm::vec2 p(x, y);
    const glm::vec3 weights(Side(corners[1], corners[2], p), Side(corners[2], corners[0], p),
                            Side(corners[0], corners[1], p));
    return ImagePoint(piece, local * (weights / Side(corners[0], corners[1], corners[2])));
  };
  std::array<glm::vec2, 3> downward = corners;
  std::ranges::sort(downward, {}, [](glm::vec2 corner) { return corner.y; });
  const auto [top, middle, bottom] = downward;
  const int end = FirstPixelFrom(bottom.y, image.height);
  const int turn = FirstPixelFrom(middle.y, image.height);
  for (int row = FirstPixelFrom(top.y, image.height); row < end; ++row) {
    const float y = static_cast<float>(row) + 0.5F;
    const auto column_on = [&](glm::vec2 from, glm::vec2 to) {
      const float along = std::clamp((y - from.y) / (to.y - from.y), 0.0F, 1.0F);
      return FirstPixelFrom(from.x + (to.x - from.x) * along, image.width);
    };
    const int one = column_on(top, bottom);
    const int other = row < turn ? column_on(top, middle) : column_on(middle, bottom);
    const int first = std::min(one, other);
    const int count = std::abs(one - other);
    if (count == 0) continue;
    if (!piece.image) {
      PaintRunOver(colour, image.at(first, row), count);
      continue;
    }
    const glm::vec2 start = image_point(first + 0.5F, y);
    const glm::vec2 step =
        (image_point(first + count + 0.5F, y) - start) / static_cast<float>(count);
    PaintImageOver(colour, *piece.image, start, step, image.at(first, row), count);
  }
}

// Each pixel is the mean of its samples: by their alpha, and of squares, which is near to linear
// light.
Image Averaged(const Image& fine) {
  static_assert(kSamples == 2);
  Image image{fine.width / 2, fine.height / 2, std::vector<uint8_t>(fine.rgba.size() / 4)};
  for (int y = 0; y < image.height; ++y) {
    const uint8_t* upper = fine.at(0, 2 * y);
    const uint8_t* lower = fine.at(0, 2 * y + 1);
    uint8_t* pixel = image.at(0, y);
    for (int x = image.width; x > 0; --x, upper += 8, lower += 8, pixel += 4) {
      if (std::memcmp(upper, lower, 8) == 0 && std::memcmp(upper, upper + 4, 4) == 0) {
        std::memcpy(pixel, upper, 4);
        continue;
      }
      glm::vec4 sum(0.0F);
      for (const uint8_t* sample : {upper, upper + 4, lower, lower + 4}) {
        const glm::vec3 colour(sample[0], sample[1], sample[2]);
        sum += glm::vec4(colour * colour, 1) * static_cast<float>(sample[3]);
      }
      for (int c = 0; c < 3; ++c) pixel[c] = ToByte(std::sqrt(sum[c] / std::max(sum.a, 1.0F)));
      pixel[3] = ToByte(sum.a / 4);
    }
  }
  return image;
}

}  // namespace

Image PaintPicture(std::span<const Piece> pieces, glm::vec2 size, int pixels, int64_t& budget) {
  const glm::ivec2 fine = PixelsFor(size, pixels) * kSamples;
  Image image{fine.x, fine.y, std::vector<uint8_t>(static_cast<size_t>(4) * fine.x * fine.y)};
  budget -= fine.x * fine.y;
  for (const Piece& piece : pieces) {
    if (!piece.shape.uvs.empty()) continue;  // Leaf cards have no box to lay their image on.
    const float winding = glm::determinant(glm::mat3(piece.transform));
    for (size_t first = 0; first < piece.shape.indices.size(); first += 3) {
      std::array<glm::vec2, 3> corners{};
      glm::mat3 local{};
      for (int k = 0; k < 3; ++k) {
        local[k] = piece.shape.positions[piece.shape.indices[first + k]];
        const glm::vec4 p = piece.transform * glm::vec4(local[k], 1);
        corners[k] = glm::vec2(0.5F + p.x / size.x, 1 - p.y / size.y) * glm::vec2(fine);
      }
      // Rows run downward, so a triangle that faces the viewer is clockwise.
      if (Side(corners[0], corners[1], corners[2]) * winding < 0) {
        PaintTriangle(piece, corners, local, image, budget);
      }
    }
  }
  return Averaged(image);
}

absl::StatusOr<Image> Lettering(std::string_view text, std::string_view font, glm::vec2 size,
                                int lines) {
  const glm::ivec2 pixels = PixelsFor(size, kLetteringPixels);
  absl::StatusOr<Image> image =
      TextImage(text, font, {pixels.x, pixels.y, glm::vec3(1.0F), glm::vec3(0.0F), lines});
  if (!image.ok()) return image;
  for (uint8_t *pixel = image->rgba.data(), *end = pixel + image->rgba.size(); pixel != end;
       pixel += 4) {
    const std::array<uint8_t, 4> white = {255, 255, 255, pixel[0]};
    std::memcpy(pixel, white.data(), 4);
  }
  return image;
}

}  // namespace diorama::assets
