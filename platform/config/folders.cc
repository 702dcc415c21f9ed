#include "platform/config/folders.h"

#include <cstdlib>

namespace diorama {
namespace {

// share/diorama/data in the nearest folder above this program that has one. An installation has it
// beside bin, so it can be moved, and a build has a link there to the checkout's.
std::filesystem::path DataFolder() {
  constexpr char kData[] = "share/diorama/data";
  std::error_code error;
  const std::filesystem::path prefix =
      std::filesystem::read_symlink("/proc/self/exe", error).parent_path().parent_path();
  for (std::filesystem::path above = prefix; above.has_relative_path();
       above = above.parent_path()) {
    if (auto found = std::filesystem::canonical(above / kData, error); !error) return found;
  }
  return prefix / kData;
}

}  // namespace

std::string Variable(const std::string& name, const std::string& otherwise) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr && *value != '\0' ? value : otherwise;
}

Folders FoldersFromEnvironment() {
  const std::string user_data = Variable("XDG_DATA_HOME", Variable("HOME", ".") + "/.local/share");
  return {
      .home = Variable("DIORAMA_HOME", std::filesystem::path(user_data) / "diorama"),
      .data = Variable("DIORAMA_DATA", DataFolder()),
      .furniture = Variable("DIORAMA_FURNITURE", "/usr/share/sweethome3d/furniture"),
      .wordnet = Variable("DIORAMA_WORDNET", "/usr/share/wordnet"),
      .font = Variable("DIORAMA_FONT", "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"),
      .pictures = Variable("DIORAMA_PICTURES"),
  };
}

}  // namespace diorama
