#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/config/environment.h"
#include "platform/files/mapped_file.h"
#include "platform/knowledge/facts_files.h"
#include "services/expander/lexicon.h"

namespace diorama::expander {

// One version of all that the expander knows, opened. Immutable.
class Knowledge {
 public:
  static absl::StatusOr<std::unique_ptr<Knowledge>> Open(const Environment& environment);

  Knowledge(LoadedFacts facts, std::vector<MappedFile> wordnet);
  Knowledge(const Knowledge&) = delete;
  Knowledge& operator=(const Knowledge&) = delete;

  const Lexicon& lexicon() const { return lexicon_; }
  const std::string& version() const { return facts_.version; }

 private:
  LoadedFacts facts_;
  std::vector<MappedFile> wordnet_files_;
  WordNet wordnet_;
  Lexicon lexicon_;
};

}  // namespace diorama::expander
