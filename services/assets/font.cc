#include "services/assets/font.h"

#include "absl/strings/str_cat.h"
#include "common/mesh/text_image.h"
#include "platform/files/files.h"

namespace diorama::assets {

absl::StatusOr<std::string> ReadFont(const std::filesystem::path& path) {
  constexpr size_t kMaxFontBytes = size_t{64} << 20;
  absl::StatusOr<std::string> font = ReadFile(path, kMaxFontBytes);
  if (font.ok() && TextImage("a", *font, {.width = 16, .height = 16}).ok()) return font;
  return absl::FailedPreconditionError(
      absl::StrCat(path.string(),
                   " is no font to write labels in: install the package "
                   "fonts-dejavu-core, or set DIORAMA_FONT to a TrueType file"));
}

}  // namespace diorama::assets
