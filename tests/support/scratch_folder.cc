#include "tests/support/scratch_folder.h"

#include <cerrno>
#include <cstdlib>
#include <stdexcept>
#include <system_error>

#include "platform/files/files.h"

namespace diorama {

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "diorama-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::Write(const std::string& name, std::string_view bytes) const {
  const absl::Status status = WriteFileAtomically(path_ / name, bytes);
  if (!status.ok()) throw std::runtime_error(status.ToString());
  return path_ / name;
}

Environment ScratchFolder::AsHome() const {
  Folders folders = FoldersFromEnvironment();
  folders.home = path_;
  return EmbeddedEnvironment(folders);
}

}  // namespace diorama
