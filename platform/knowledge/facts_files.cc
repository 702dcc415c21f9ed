#include "platform/knowledge/facts_files.h"

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <optional>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "common/utf8.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"
#include "platform/store/editions.h"

namespace diorama {
namespace {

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
    ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, facts::kMaxFileBytes));
    ASSIGN_OR_RETURN(std::string text, DecodeFile(bytes, path.string()));
    files.push_back({.name = path.string(), .text = std::move(text)});
  }
  return files;
}

absl::StatusOr<facts::File> ReadSensesFile(const Environment& environment) {
  const std::filesystem::path path = environment.folders.data / "knowledge/general/wordnet.senses";
  const absl::StatusOr<std::string> bytes = ReadFile(path, facts::kMaxFileBytes);
  if (!bytes.ok() && !absl::IsNotFound(bytes.status())) return bytes.status();
  ASSIGN_OR_RETURN(std::string text, DecodeFile(bytes.value_or(""), path.string()));
  return facts::File{path.string(), std::move(text)};
}

// The services of one process read the same files at the same time, so the last are kept. The lock
// is held while they are read, so that the second service waits and does not read them too.
absl::StatusOr<facts::Facts> ReadOnce(const std::vector<facts::File>& files,
                                      const std::string& version, int threads) {
  struct Last {
    std::mutex mutex;
    std::string version;
    std::optional<facts::Facts> facts;
  };
  static Last& last = *new Last;
  const std::lock_guard lock(last.mutex);
  if (last.version != version) {
    ASSIGN_OR_RETURN(last.facts, facts::Facts::Read(files, threads));
    last.version = version;
  }
  return *last.facts;
}

}  // namespace

absl::StatusOr<std::string> GetKnowledgeBlob(BlobStore& blobs, const std::string& hash) {
  absl::StatusOr<std::string> bytes = blobs.Get(hash);
  if (!absl::IsNotFound(bytes.status())) return bytes;
  return absl::DataLossError(
      absl::StrCat("imported knowledge (blob ", hash,
                   ") is gone; whoever runs Diorama here can restore a backup, or run `diorama "
                   "knowledge clear` and import again"));
}

absl::StatusOr<LoadedFacts> LoadFacts(const Environment& environment,
                                      const KnowledgeManifest& manifest) {
  ASSIGN_OR_RETURN(std::vector<facts::File> files, ReadFactsFiles(environment));
  ASSIGN_OR_RETURN(facts::File senses, ReadSensesFile(environment));
  std::string installed = ContentHash(senses.text);
  for (const facts::File& file : files) installed += ContentHash(file.text);
  for (const KnowledgeManifest::FactsFile& added : manifest.facts) {
    ASSIGN_OR_RETURN(std::string text, GetKnowledgeBlob(*environment.blobs, added.blob));
    files.push_back({.name = added.name, .text = std::move(text), .amends = true});
  }
  std::string version = VersionWithEdition(ContentHash(installed), manifest.Text());
  // Messages name the files by their paths.
  ASSIGN_OR_RETURN(facts::Facts facts, ReadOnce(files, version + senses.name, environment.threads));
  return LoadedFacts{std::move(facts), std::move(senses), std::move(version)};
}

absl::StatusOr<LoadedFacts> CurrentFacts(const Environment& environment) {
  ASSIGN_OR_RETURN(const KnowledgeManifest manifest, ReadKnowledgeManifest(*environment.store));
  return LoadFacts(environment, manifest);
}

}  // namespace diorama
