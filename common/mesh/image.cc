#include "common/mesh/image.h"

#include <png.h>
#include <stb_image.h>
#include <stb_image_resize.h>
#include <turbojpeg.h>
#include <webp/decode.h>
#include <zlib.h>

#include <algorithm>
#include <memory>

namespace diorama {
namespace {

using JpegCodec = std::unique_ptr<void, decltype(&tjDestroy)>;

// Into an image of its size. False for what is damaged or in CMYK, of which stb may make something.
bool DecodeJpeg(std::string_view file, Image& image) {
  const JpegCodec codec(tjInitDecompress(), tjDestroy);
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
  int width = 0;
  int height = 0;
  if (tjDecompressHeader(codec.get(), const_cast<unsigned char*>(bytes), file.size(), &width,
                         &height) != 0 ||
      width != image.width || height != image.height) {
    return false;
  }
  image.rgba.resize(static_cast<size_t>(width) * height * 4);
  return tjDecompress2(codec.get(), bytes, file.size(), image.rgba.data(), width, 0, height,
                       TJPF_RGBA,
                       TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS | TJFLAG_STOPONWARNING) == 0;
}

}  // namespace

Image FilledImage(int width, int height, glm::vec3 srgb) {
  Image image{width, height, std::vector<uint8_t>(static_cast<size_t>(width) * height * 4)};
  if (image.rgba.empty()) return image;
  SetPixel(image, 0, 0, srgb);
  for (size_t filled = 4, size = image.rgba.size(); filled < size; filled *= 2) {
    std::copy_n(image.rgba.data(), std::min(filled, size - filled), &image.rgba[filled]);
  }
  return image;
}

void SetPixel(Image& image, int x, int y, glm::vec3 srgb) {
  uint8_t* pixel = image.at(x, y);
  const auto byte = [](float value) {
    return static_cast<uint8_t>(std::min(std::max(0.0F, value * 256), 255.0F));
  };
  pixel[0] = byte(srgb.r);
  pixel[1] = byte(srgb.g);
  pixel[2] = byte(srgb.b);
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
  if (file.starts_with("\xFF\xD8") && DecodeJpeg(file, image)) return image;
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
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp to, png_bytep data, size_t size) {
    static_cast<std::string*>(png_get_io_ptr(to))->append(reinterpret_cast<char*>(data), size);
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  // In a fifth of the time of the defaults, this packs a picture nearly as small.
  png_set_filter(png, 0, PNG_FILTER_UP);
  png_set_compression_strategy(png, Z_RLE);
  const bool has_alpha = HasAlpha(image);
  png_set_IHDR(png, info, image.width, image.height, 8,
               has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_write_info(png, info);
  // Tells our pictures from edited ones: by its capital A, an editor must not copy this chunk.
  png_write_chunk(png, reinterpret_cast<png_const_bytep>("diRA"), nullptr, 0);
  if (!has_alpha) png_set_filler(png, 0, PNG_FILLER_AFTER);
  for (int y = 0; y < image.height; ++y) png_write_row(png, image.at(0, y));
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return file;
}

std::string EncodeJpeg(const Image& image, int quality) {
  constexpr int kBestHalvedColour = 90;
  const int sampling = quality > kBestHalvedColour ? TJSAMP_444 : TJSAMP_420;
  const JpegCodec codec(tjInitCompress(), tjDestroy);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  // The accurate transform gives the same bytes with any processor's instructions.
  const int failed = tjCompress2(codec.get(), image.rgba.data(), image.width, 0, image.height,
                                 TJPF_RGBA, &bytes, &size, sampling, quality, TJFLAG_ACCURATEDCT);
  const std::unique_ptr<unsigned char, decltype(&tjFree)> owned(bytes, tjFree);
  std::string file(reinterpret_cast<const char*>(bytes), failed != 0 ? 0 : size);
  return file;
}

Image ResizeImage(const Image& image, int width, int height) {
  Image resized{width, height, std::vector<uint8_t>(static_cast<size_t>(width) * height * 4)};
  stbir_resize_uint8_srgb(image.rgba.data(), image.width, image.height, 0, resized.rgba.data(),
                          width, height, 0, /*num_channels=*/4, /*alpha_channel=*/3, /*flags=*/0);
  return resized;
}

}  // namespace diorama
