#include <array>
#include <limits>

#include "common/mesh/colour.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "services/renderer/map/tiled_map.h"
#include "services/renderer/pieces.h"

namespace diorama::renderer {
namespace {

constexpr int kOversampling = 2;
constexpr int kLongestSprite = 256;  // Pixels.

// A material's colour, by texture coordinates.
class Paint {
 public:
  explicit Paint(const Material& material)
      : tint_(LinearToSrgb(glm::vec3(material.colour)), material.colour.a),
        image_(DecodeImage(material.texture).value_or(FilledImage(1, 1, glm::vec3(1)))) {}

  glm::vec4 At(glm::vec2 uv) const {
    const glm::ivec2 size(image_.width, image_.height);
    const glm::ivec2 at =
        glm::clamp(glm::ivec2(glm::fract(uv) * glm::vec2(size)), glm::ivec2(0), size - 1);
    const uint8_t* pixel = image_.at(at.x, at.y);
    return tint_ * glm::vec4(pixel[0], pixel[1], pixel[2], pixel[3]) / 255.0F;
  }

  int side() const { return image_.width; }

 private:
  glm::vec4 tint_;
  Image image_;
};

float Cross(glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; }

struct Canvas {
  Bounds bounds;
  Image image;
  std::vector<float> heights;

  void Draw(const MeshPart& part, const Paint& paint, const uint32_t* corners) {
    const glm::vec2 size(image.width, image.height);
    const glm::vec3 extent = glm::max(bounds.size(), 1e-4F);
    std::array<glm::vec2, 3> at{};
    for (int i = 0; i < 3; ++i) {
      const glm::vec3 share = (part.positions[corners[i]] - bounds.low) / extent;
      at[i] = glm::vec2(share.x, share.z) * size;
    }
    const float area = Cross(at[1] - at[0], at[2] - at[0]);
    if (std::abs(area) < 1e-6F) return;
    const glm::ivec2 low = glm::max(glm::min(at[0], glm::min(at[1], at[2])), 0.0F);
    const glm::ivec2 high = glm::min(glm::max(at[0], glm::max(at[1], at[2])), size - 1.0F);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const glm::vec2 point = glm::vec2(x, y) + 0.5F;
        const float u = Cross(point - at[0], at[2] - at[0]) / area;
        const float v = Cross(at[1] - at[0], point - at[0]) / area;
        if (u < 0 || v < 0 || u + v > 1) continue;
        const auto blend = [&](const auto& values) {
          return values[corners[0]] * (1 - u - v) + values[corners[1]] * u + values[corners[2]] * v;
        };
        const float height = (blend(part.positions).y - bounds.low.y) / extent.y;
        const glm::vec4 colour = paint.At(part.uvs.empty() ? glm::vec2(0) : blend(part.uvs));
        float& highest = heights[static_cast<size_t>(y) * image.width + x];
        if (height < highest || colour.a < 0.2F) continue;
        highest = height;
        // Slopes and low parts are darker, which is all that shows a shape from above.
        const float light = 0.5F + 0.25F * std::abs(blend(part.normals).y) + 0.25F * height;
        const glm::vec3 tint =
            part.colours.empty() ? glm::vec3(1) : LinearToSrgb(blend(part.colours));
        SetPixel(image, x, y, glm::vec3(colour) * tint * light);
      }
    }
  }
};

}  // namespace

Image DrawSprite(const Mesh& mesh, float pixels_per_metre) {
  const Bounds bounds = BoundsOf(mesh);
  const glm::ivec2 size = glm::clamp(glm::vec2(bounds.size().x, bounds.size().z) * pixels_per_metre,
                                     1.0F, static_cast<float>(kLongestSprite));
  const glm::ivec2 fine = size * kOversampling;
  const size_t pixels = static_cast<size_t>(fine.x) * fine.y;
  Canvas canvas{bounds,
                {fine.x, fine.y, std::vector<uint8_t>(4 * pixels)},
                std::vector<float>(pixels, std::numeric_limits<float>::lowest())};
  for (const MeshPart& part : mesh.parts) {
    const Paint paint(part.material);
    for (size_t i = 0; i + 2 < part.indices.size(); i += 3) {
      canvas.Draw(part, paint, &part.indices[i]);
    }
  }
  return ResizeImage(canvas.image, size.x, size.y);
}

Image DrawSwatch(const Texture& texture, int side) {
  const Paint paint(texture.material);
  Image image = FilledImage(paint.side(), paint.side(), glm::vec3(0));
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      SetPixel(image, x, y, paint.At((glm::vec2(x, y) + 0.5F) / static_cast<float>(paint.side())));
    }
  }
  return ResizeImage(image, side, side);
}

}  // namespace diorama::renderer
