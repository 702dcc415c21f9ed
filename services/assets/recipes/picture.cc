#include "services/assets/recipes/picture.h"

#include <algorithm>
#include <array>
#include <cmath>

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

glm::vec4 Sample(const Image& image, glm::vec2 point) {
  const glm::ivec2 size(image.width, image.height);
  const glm::ivec2 pixel = glm::clamp(glm::ivec2(point * glm::vec2(size)), {0, 0}, size - 1);
  const uint8_t* rgba = image.at(pixel.x, pixel.y);
  return glm::vec4(rgba[0], rgba[1], rgba[2], rgba[3]) / 255.0F;
}

void PaintOver(glm::vec4 colour, uint8_t* rgba) {
  const float under = rgba[3] / 255.0F * (1 - colour.a), alpha = colour.a + under;
  if (alpha <= 0) return;
  for (int c = 0; c < 3; ++c) {
    rgba[c] = std::lround((255 * colour[c] * colour.a + rgba[c] * under) / alpha);
  }
  rgba[3] = std::lround(255 * alpha);
}

float Side(glm::vec2 a, glm::vec2 b, glm::vec2 p) {
  return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

// `corners` are in pixels, and `local` are the same points in the piece's own frame.
void PaintTriangle(const Piece& piece, const std::array<glm::vec2, 3>& corners,
                   const glm::mat3& local, Image& image, int64_t& budget) {
  const auto [a, b, c] = corners;
  const float area = Side(a, b, c);
  const glm::vec2 limit(image.width, image.height);
  const glm::ivec2 low(glm::clamp(glm::min(a, glm::min(b, c)), glm::vec2(0.0F), limit));
  const glm::ivec2 high(glm::clamp(glm::max(a, glm::max(b, c)) + 1.0F, glm::vec2(0.0F), limit));
  budget -= (high.x - low.x) * (high.y - low.y);
  if (budget < 0) return;
  const glm::vec4 colour(piece.paint.srgb, piece.paint.alpha);
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; ++x) {
      // Off centre by a little, so that no sample falls on the edge between two triangles.
      const glm::vec2 p(x + 0.5013F, y + 0.4971F);
      const glm::vec3 weights = glm::vec3(Side(b, c, p), Side(c, a, p), Side(a, b, p)) / area;
      if (!(weights.x >= 0 && weights.y >= 0 && weights.z >= 0)) continue;
      PaintOver(
          piece.image ? colour * Sample(*piece.image, ImagePoint(piece, local * weights)) : colour,
          image.at(x, y));
    }
  }
}

}  // namespace

Image PaintPicture(std::span<const Piece> pieces, glm::vec2 size, int pixels, int64_t& budget) {
  const glm::ivec2 wanted = PixelsFor(size, pixels), fine = wanted * kSamples;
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
  return ResizeImage(image, wanted.x, wanted.y);
}

absl::StatusOr<Image> Lettering(std::string_view text, std::string_view font, glm::vec2 size,
                                int lines) {
  const glm::ivec2 pixels = PixelsFor(size, kLetteringPixels);
  absl::StatusOr<Image> image =
      TextImage(text, font, {pixels.x, pixels.y, glm::vec3(1.0F), glm::vec3(0.0F), lines});
  if (!image.ok()) return image;
  for (size_t i = 0; i < image->rgba.size(); i += 4) {
    image->rgba[i + 3] = image->rgba[i];
    std::fill_n(image->rgba.begin() + i, 3, 255);
  }
  return image;
}

}  // namespace diorama::assets
