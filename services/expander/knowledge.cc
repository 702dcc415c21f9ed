#include "services/expander/knowledge.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"

namespace diorama::expander {

absl::StatusOr<std::unique_ptr<Knowledge>> Knowledge::Open(const Environment& environment) {
  ASSIGN_OR_RETURN(const KnowledgeManifest manifest, ReadKnowledgeManifest(*environment.store));
  ASSIGN_OR_RETURN(LoadedFacts facts, LoadFacts(environment, manifest));
  std::vector<MappedFile> wordnet;
  for (const char* name : {"index.noun", "data.noun", "noun.exc"}) {
    absl::StatusOr<MappedFile> file = MappedFile::Open(environment.folders.wordnet / name);
    if (!file.ok()) {
      return absl::FailedPreconditionError(absl::StrCat(
          file.status().message(), "; install Debian's wordnet-base, or set DIORAMA_WORDNET"));
    }
    wordnet.push_back(*std::move(file));
  }
  return std::make_unique<Knowledge>(std::move(facts), std::move(wordnet));
}

Knowledge::Knowledge(LoadedFacts facts, std::vector<MappedFile> wordnet)
    : facts_(std::move(facts)),
      wordnet_files_(std::move(wordnet)),
      wordnet_({wordnet_files_[0].bytes(), wordnet_files_[1].bytes(), wordnet_files_[2].bytes()}),
      lexicon_(facts_.facts, wordnet_) {}

}  // namespace diorama::expander
