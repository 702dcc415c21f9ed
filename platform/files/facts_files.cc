#include "platform/files/facts_files.h"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"

namespace diorama {

absl::StatusOr<std::vector<facts::File>> ReadFactsFiles(const Environment& environment) {
  const std::filesystem::path folder = environment.folders.data / "knowledge";
  std::vector<std::filesystem::path> paths;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error)) {
    // Editors keep their locks and drafts in hidden files.
    const bool hidden = entry->path().filename().string().starts_with('.');
    if (entry->path().extension() == ".facts" && !hidden) paths.push_back(entry->path());
  }
  if (error || paths.empty()) {
    return absl::FailedPreconditionError(
        absl::StrCat(folder.string(),
                     ": no .facts files can be read; set DIORAMA_DATA to Diorama's data folder"));
  }
  std::sort(paths.begin(), paths.end());

  std::vector<facts::File> files;
  for (const std::filesystem::path& path : paths) {
    ASSIGN_OR_RETURN(std::string text, ReadFile(path, facts::kMaxFileBytes));
    files.push_back({.name = path.string(), .text = std::move(text)});
  }
  return files;
}

absl::StatusOr<LoadedFacts> LoadFacts(const Environment& environment) {
  ASSIGN_OR_RETURN(const std::vector<facts::File> files, ReadFactsFiles(environment));
  ASSIGN_OR_RETURN(facts::Facts facts, facts::Facts::Read(files));
  std::string hashes;
  for (const facts::File& file : files) hashes += ContentHash(file.text);
  return LoadedFacts{std::move(facts), ContentHash(hashes)};
}

}  // namespace diorama
