#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "platform/config/folders.h"
#include "services/assets/library/library.h"

namespace diorama::assets {

// What a placeholder shows of its thing.
struct Picture {
  std::string file;  // PNG or JPEG.
  Credit credit;     // Empty for the user's own.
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
