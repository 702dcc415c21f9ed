#include "services/expander/knowledge.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/knowledge/facts_files.h"

namespace diorama::expander {
namespace {

absl::StatusOr<std::vector<MappedFile>> MapWordNet(const std::filesystem::path& folder) {
  std::vector<MappedFile> files;
  for (const char* name : {"index.noun", "data.noun", "noun.exc"}) {
    absl::StatusOr<MappedFile> file = MappedFile::Open(folder / name);
    if (!file.ok()) {
      return absl::FailedPreconditionError(absl::StrCat(
          file.status().message(), "; install Debian's wordnet-base, or set DIORAMA_WORDNET"));
    }
    files.push_back(*std::move(file));
  }
  return files;
}

std::vector<EdgeTable> TablesOf(const std::vector<StoredTable>& stored) {
  std::vector<EdgeTable> tables;
  for (const StoredTable& one : stored) tables.push_back(one.table);
  return tables;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Knowledge>> Knowledge::Open(const Environment& environment) {
  ASSIGN_OR_RETURN(const KnowledgeManifest manifest, ReadKnowledgeManifest(*environment.store));
  ASSIGN_OR_RETURN(LoadedFacts loaded, LoadFacts(environment, manifest));
  ASSIGN_OR_RETURN(std::vector<MappedFile> files, MapWordNet(environment.folders.wordnet));
  const WordNet wordnet({files[0].bytes(), files[1].bytes(), files[2].bytes()});
  ASSIGN_OR_RETURN(Landmarks landmarks, Landmarks::Read(loaded.senses, loaded.facts, wordnet));

  std::vector<StoredTable> tables;
  for (const std::string& hash : {manifest.imported_edges, manifest.looked_up_edges}) {
    if (hash.empty()) continue;
    ASSIGN_OR_RETURN(tables.emplace_back(), OpenStoredTable(environment, hash));
  }
  return std::make_unique<Knowledge>(Parts{std::move(loaded.facts), std::move(files), wordnet,
                                           std::move(landmarks), std::move(tables),
                                           loaded.version});
}

Knowledge::Knowledge(Parts parts)
    : parts_(std::move(parts)), edges_(parts_.facts, TablesOf(parts_.tables)) {}

}  // namespace diorama::expander
