#include "services/renderer/texture_folder.h"

#include <algorithm>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"

namespace diorama::renderer {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxFiles = 1024;
constexpr size_t kMaxFileBytes = size_t{4} << 20;

// Removes the older half of a folder that is full.
void MakeRoom(const fs::path& folder) {
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; !error && file != end;
       file.increment(error)) {
    std::error_code gone;  // Another process may be making room too.
    files.emplace_back(file->last_write_time(gone), file->path());
  }
  if (files.size() < kMaxFiles) return;
  std::ranges::sort(files);
  for (size_t i = 0; i < files.size() / 2; ++i) fs::remove(files[i].second, error);
}

}  // namespace

// A file is named by the hash of its key, and starts with that of its bytes.
std::shared_ptr<const TextureShelf> OpenTextureFolder(const fs::path& folder) {
  const auto find = [folder](const std::string& key) {
    const std::string name = ContentHash(key);
    const std::string file = ReadFile(folder / name, kMaxFileBytes).value_or("");
    std::string bytes = file.substr(std::min(name.size(), file.size()));
    return file.starts_with(ContentHash(bytes)) ? bytes : std::string();
  };
  const auto keep = [folder](const std::string& key, const std::string& bytes) {
    MakeRoom(folder);
    WriteFileAtomically(folder / ContentHash(key), ContentHash(bytes) + bytes).IgnoreError();
  };
  return std::make_shared<TextureShelf>(TextureShelf{find, keep});
}

}  // namespace diorama::renderer
