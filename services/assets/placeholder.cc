#include "services/assets/placeholder.h"

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/mesh/colour.h"
#include "common/mesh/image.h"
#include "common/mesh/text_image.h"
#include "common/status.h"
#include "common/words.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "platform/files/files.h"
#include "services/assets/import/file_source.h"

namespace diorama::assets {
namespace {

constexpr glm::vec3 kCardboard = Srgb(0xd9c7a5);
constexpr glm::vec3 kInk = Srgb(0x3a3128);
constexpr float kLabelPixels = 256;
constexpr int kLeastLabelPixels = 24;
constexpr int kLeastPicturePixels = 64;

// `right` and `up` reach from the face's middle to its edges, as its reader sees them.
void AddFace(glm::vec3 middle, glm::vec3 right, glm::vec3 up, MeshPart& part) {
  const uint32_t first = part.positions.size();
  for (const glm::vec2 uv : {glm::vec2(0, 1), glm::vec2(1, 1), glm::vec2(1, 0), glm::vec2(0, 0)}) {
    part.positions.push_back(middle + right * (2 * uv.x - 1) + up * (1 - 2 * uv.y));
    part.normals.push_back(glm::normalize(glm::cross(right, up)));
    part.uvs.push_back(uv);
  }
  for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) part.indices.push_back(first + corner);
}

// In the middle of the top `height` rows, as large as fits.
void DrawPicture(const Image& picture, int height, Image& label) {
  const float scale = std::min(static_cast<float>(label.width) / picture.width,
                               static_cast<float>(height) / picture.height);
  const Image fitted = ResizeImage(picture, std::max<int>(picture.width * scale, 1),
                                   std::max<int>(picture.height * scale, 1));
  for (int y = 0; y < fitted.height; ++y) {
    for (int x = 0; x < fitted.width; ++x) {
      const uint8_t* pixel = fitted.at(x, y);
      const glm::vec3 colour = glm::vec3(pixel[0], pixel[1], pixel[2]) / 255.0F;
      SetPixel(label, x + (label.width - fitted.width) / 2, y + (height - fitted.height) / 2,
               glm::mix(kCardboard, colour, pixel[3] / 255.0F));
    }
  }
}

absl::StatusOr<Image> DrawLabel(std::string_view name, std::string_view font, const Image* picture,
                                int width, int height) {
  TextStyle style{.width = width, .height = height, .ink = kInk, .paper = kCardboard};
  if (picture == nullptr || height < kLeastPicturePixels) return TextImage(name, font, style);
  style.height = std::max(std::min(width, height) / 5, kLeastLabelPixels);
  ASSIGN_OR_RETURN(const Image caption, TextImage(name, font, style));
  Image label = FilledImage(width, height, kCardboard);
  Paste(label, caption, 0, height - caption.height);
  DrawPicture(*picture, height - caption.height, label);
  return label;
}

constexpr size_t kMaxPictureBytes = size_t{32} << 20;
constexpr std::array kExtensions = {".png", ".jpg", ".jpeg"};

}  // namespace

absl::StatusOr<std::string> ReadFont(const std::filesystem::path& path) {
  constexpr size_t kMaxFontBytes = size_t{64} << 20;
  absl::StatusOr<std::string> font = ReadFile(path, kMaxFontBytes);
  if (font.ok() && TextImage("a", *font, {.width = 16, .height = 16}).ok()) return font;
  return absl::FailedPreconditionError(
      absl::StrCat(path.string(),
                   " is no font to write labels in: install the package "
                   "fonts-dejavu-core, or set DIORAMA_FONT to a TrueType file"));
}

absl::StatusOr<Mesh> MakePlaceholder(std::string_view name, glm::vec3 size, std::string_view font,
                                     const Image* picture) {
  const glm::vec3 x(size.x / 2, 0, 0);
  const glm::vec3 y(0, size.y / 2, 0);
  const glm::vec3 z(0, 0, size.z / 2);
  Mesh mesh;
  // Opposite sides share a label, drawn in their proportions.
  for (const auto& [out, right, up] : {std::array{z, x, y}, {x, -z, y}, {y, x, -z}}) {
    const float longest = std::max(glm::length(right), glm::length(up));
    const auto pixels = [&](glm::vec3 side) {
      return std::max(static_cast<int>(kLabelPixels * glm::length(side) / longest),
                      kLeastLabelPixels);
    };
    ASSIGN_OR_RETURN(const Image label, DrawLabel(name, font, picture, pixels(right), pixels(up)));
    MeshPart part{.material = {.name = "label", .texture = EncodeJpeg(label)}};
    AddFace(y + out, right, up, part);
    AddFace(y - out, -right, up, part);
    mesh.parts.push_back(std::move(part));
  }
  return mesh;
}

PictureFolder::PictureFolder(const Folders& folders) {
  for (const std::filesystem::path& file : FilesBelow(folders.Pictures())) {
    if (!HasName(kExtensions, ExtensionOf(file))) continue;
    files_.try_emplace(NameKey(file.stem().string()), file);
    std::error_code ignored;
    absl::StrAppend(&edition_, file.filename().string(), std::filesystem::file_size(file, ignored));
  }
}

absl::StatusOr<std::optional<Picture>> PictureFolder::Find(const std::string& name) const {
  const auto found = files_.find(NameKey(name));
  if (found == files_.end()) return std::nullopt;
  ASSIGN_OR_RETURN(std::string file, ReadFile(found->second, kMaxPictureBytes));
  if (DecodeImage(file).ok()) return Picture{std::move(file)};
  return Invalid(found->second.string(), " is no PNG or JPEG of at most ", kMaxImageSide,
                 " pixels a side");
}

}  // namespace diorama::assets
