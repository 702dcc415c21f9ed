#include "common/mesh/image.h"

#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>
#include <webp/decode.h>

#include <algorithm>
#include <memory>

namespace diorama {
namespace {

void AppendTo(void* file, void* data, int size) {
  static_cast<std::string*>(file)->append(static_cast<const char*>(data), size);
}

}  // namespace

Image FilledImage(int width, int height, glm::vec3 srgb) {
  Image image{width, height, std::vector<uint8_t>(static_cast<size_t>(width) * height * 4)};
  if (image.rgba.empty()) return image;
  SetPixel(image, 0, 0, srgb);
  for (size_t i = 4; i < image.rgba.size(); i += 4) {
    std::copy_n(image.rgba.data(), 4, &image.rgba[i]);
  }
  return image;
}

void SetPixel(Image& image, int x, int y, glm::vec3 srgb) {
  uint8_t* pixel = image.at(x, y);
  for (int c = 0; c < 3; ++c) {
    pixel[c] = srgb[c] > 0 ? static_cast<uint8_t>(std::min(srgb[c] * 256, 255.0F)) : 0;
  }
  pixel[3] = 255;
}

void Paste(Image& target, const Image& source, int x, int y) {
  for (int row = 0; row < source.height; ++row) {
    std::copy_n(source.at(0, row), source.width * 4, target.at(x, y + row));
  }
}

bool HasAlpha(const Image& image) {
  for (size_t i = 3; i < image.rgba.size(); i += 4) {
    if (image.rgba[i] != 255) return true;
  }
  return false;
}

absl::StatusOr<Image> DecodeImage(std::string_view file) {
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
  const int size = static_cast<int>(file.size());
  Image image;
  int channels = 0;
  const bool is_webp = WebPGetInfo(bytes, file.size(), &image.width, &image.height) != 0;
  if ((!is_webp &&
       stbi_info_from_memory(bytes, size, &image.width, &image.height, &channels) == 0) ||
      std::max(image.width, image.height) > kMaxImageSide) {
    return absl::DataLossError("not an image, or one that is too large");
  }
  if (is_webp) {
    image = FilledImage(image.width, image.height, glm::vec3(0));
    const uint8_t* decoded = WebPDecodeRGBAInto(bytes, file.size(), image.rgba.data(),
                                                image.rgba.size(), image.width * 4);
    if (decoded == nullptr) return absl::DataLossError("a damaged image");
    return image;
  }
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(bytes, size, &image.width, &image.height, &channels, 4),
      stbi_image_free);
  if (pixels == nullptr) return absl::DataLossError("a damaged image");
  image.rgba.assign(pixels.get(),
                    pixels.get() + static_cast<size_t>(image.width) * image.height * 4);
  return image;
}

std::string EncodePng(const Image& image) {
  std::string file;
  if (HasAlpha(image)) {
    stbi_write_png_to_func(AppendTo, &file, image.width, image.height, 4, image.rgba.data(), 0);
    return file;
  }
  std::vector<uint8_t> rgb(image.rgba.size() / 4 * 3);
  for (size_t i = 0; i < rgb.size() / 3; ++i) std::copy_n(&image.rgba[i * 4], 3, &rgb[i * 3]);
  stbi_write_png_to_func(AppendTo, &file, image.width, image.height, 3, rgb.data(), 0);
  return file;
}

std::string EncodeJpeg(const Image& image, int quality) {
  std::string file;
  stbi_write_jpg_to_func(AppendTo, &file, image.width, image.height, 4, image.rgba.data(), quality);
  return file;
}

Image ResizeImage(const Image& image, int width, int height) {
  Image resized{width, height, std::vector<uint8_t>(static_cast<size_t>(width) * height * 4)};
  stbir_resize_uint8_srgb(image.rgba.data(), image.width, image.height, 0, resized.rgba.data(),
                          width, height, 0, /*num_channels=*/4, /*alpha_channel=*/3, /*flags=*/0);
  return resized;
}

}  // namespace diorama
