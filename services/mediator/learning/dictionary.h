#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/wordnet.h"
#include "platform/files/mapped_file.h"

namespace diorama::mediator::learning {

// WordNet's nouns and verbs. Thread-safe.
class Dictionary {
 public:
  static absl::StatusOr<Dictionary> Open(const std::filesystem::path& wordnet);

  const WordNet& nouns() const { return nouns_; }
  const WordNet& verbs() const { return verbs_; }

  // "bag" of "bags", and "leave" of "left". Empty if the word can be no such thing.
  std::string NounOf(const std::string& word) const;
  std::string VerbOf(const std::string& word) const;

  // Whether one of the noun's first `senses` is the first sense of one of `kinds`, or is below it.
  bool IsKindOf(const std::string& noun, size_t senses,
                std::initializer_list<const char*> kinds) const;

 private:
  std::vector<MappedFile> files_;
  WordNet nouns_{WordNet::Files{}};
  WordNet verbs_{WordNet::Files{}};
};

}  // namespace diorama::mediator::learning
