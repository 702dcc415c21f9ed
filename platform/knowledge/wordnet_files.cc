#include "platform/knowledge/wordnet_files.h"

#include <utility>

#include "absl/strings/str_cat.h"

namespace diorama {

absl::StatusOr<std::vector<MappedFile>> OpenWordNetFiles(const std::filesystem::path& folder,
                                                         std::initializer_list<const char*> names) {
  std::vector<MappedFile> files;
  for (const char* name : names) {
    absl::StatusOr<MappedFile> file = MappedFile::Open(folder / name);
    if (!file.ok()) {
      return absl::FailedPreconditionError(absl::StrCat(
          file.status().message(), "; install Debian's wordnet-base, or set DIORAMA_WORDNET"));
    }
    files.push_back(*std::move(file));
  }
  return files;
}

}  // namespace diorama
