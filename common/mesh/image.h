#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "glm/vec3.hpp"

namespace diorama {

inline constexpr int kMaxImageSide = 8192;

// sRGB pixels with alpha, four bytes each, row by row from the top left.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<uint8_t> rgba;

  uint8_t* at(int x, int y) { return &rgba[(static_cast<size_t>(y) * width + x) * 4]; }
  const uint8_t* at(int x, int y) const { return &rgba[(static_cast<size_t>(y) * width + x) * 4]; }
};

// An opaque image of one colour. Colours here are sRGB from 0 to 1.
Image FilledImage(int width, int height, glm::vec3 srgb);

// Makes the pixel opaque. The colour is clamped.
void SetPixel(Image& image, int x, int y, glm::vec3 srgb);

// Copies `source` with its top left at (x, y). It must fit.
void Paste(Image& target, const Image& source, int x, int y);

// Whether any pixel is not opaque.
bool HasAlpha(const Image& image);

// Reads PNG, JPEG, WebP, BMP, GIF or TGA. DATA_LOSS for any other, or a side over kMaxImageSide.
absl::StatusOr<Image> DecodeImage(std::string_view file);

// Has an alpha channel only if the image needs one.
std::string EncodePng(const Image& image);
// Drops alpha. `quality` is 1 to 100.
std::string EncodeJpeg(const Image& image, int quality = 85);

Image ResizeImage(const Image& image, int width, int height);

}  // namespace diorama
