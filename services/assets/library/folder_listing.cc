#include "services/assets/library/folder_listing.h"

#include <algorithm>
#include <system_error>

namespace diorama::assets {

std::vector<std::filesystem::path> FilesBelow(const std::filesystem::path& folder, int depth) {
  std::vector<std::filesystem::path> files;
  std::error_code error;
  std::filesystem::recursive_directory_iterator entry(
      folder, std::filesystem::directory_options::skip_permission_denied, error);
  for (; !error && entry != std::filesystem::end(entry); entry.increment(error)) {
    std::error_code ignored;
    if (entry.depth() >= depth) entry.disable_recursion_pending();
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(ignored)) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace diorama::assets
