#include "platform/config/folders.h"

#include <cstdlib>

namespace diorama {
namespace {

std::filesystem::path Variable(const char* name, const std::filesystem::path& otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

}  // namespace

Folders FoldersFromEnvironment() {
  const auto user_data = Variable("XDG_DATA_HOME", Variable("HOME", ".") / ".local/share");
  return {
      .home = Variable("DIORAMA_HOME", user_data / "diorama"),
      .data = Variable("DIORAMA_DATA", DIORAMA_SOURCE_DATA),
      .furniture = Variable("DIORAMA_FURNITURE", "/usr/share/sweethome3d/furniture"),
      .wordnet = Variable("DIORAMA_WORDNET", "/usr/share/wordnet"),
      .font = Variable("DIORAMA_FONT", "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"),
      .pictures = Variable("DIORAMA_PICTURES", ""),
  };
}

}  // namespace diorama
