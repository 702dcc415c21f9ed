#include "services/assets/pictures.h"

#include <array>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/mesh/image.h"
#include "common/status_macros.h"
#include "common/words.h"
#include "platform/files/files.h"
#include "services/assets/library/folder_listing.h"

namespace diorama::assets {
namespace {

constexpr size_t kMaxPictureBytes = size_t{32} << 20;
constexpr std::array kExtensions = {".png", ".jpg", ".jpeg"};

}  // namespace

PictureFolder::PictureFolder(const Folders& folders) {
  for (const std::filesystem::path& file :
       FilesBelow(folders.pictures.empty() ? folders.home / "pictures" : folders.pictures)) {
    if (!HasName(kExtensions, absl::AsciiStrToLower(file.extension().string()))) continue;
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
  return absl::InvalidArgumentError(absl::StrCat(
      found->second.string(), " is no PNG or JPEG of at most ", kMaxImageSide, " pixels a side"));
}

}  // namespace diorama::assets
