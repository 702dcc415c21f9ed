#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/mesh/image.h"
#include "common/mesh/mesh.h"
#include "platform/config/folders.h"
#include "services/assets/library/library.h"

namespace diorama::assets {

// The bytes of the font for labels and signs. FAILED_PRECONDITION says how to get one.
absl::StatusOr<std::string> ReadFont(const std::filesystem::path& path);

// A box of `size` with `name` on its sides and top. `font` is the bytes of a TrueType file. A
// `picture`, if there is one, stands above the name on each side that has room.
absl::StatusOr<Mesh> MakePlaceholder(std::string_view name, glm::vec3 size, std::string_view font,
                                     const Image* picture = nullptr);

// What a placeholder shows of its thing.
struct Picture {
  std::string file;   // PNG or JPEG.
  v1::Credit credit;  // Empty for the user's own.
};

// PNG and JPEG files that are named for things: "spinning_wheel.jpg".
class PictureFolder {
 public:
  explicit PictureFolder(const Folders& folders);

  // INVALID_ARGUMENT if the file cannot be read as a picture.
  absl::StatusOr<std::optional<Picture>> Find(const std::string& name) const;

  // Changes with the files' names and sizes.
  const std::string& edition() const { return edition_; }

 private:
  std::map<std::string, std::filesystem::path> files_;
  std::string edition_;
};

}  // namespace diorama::assets
