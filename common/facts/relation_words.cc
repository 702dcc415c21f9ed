#include "common/facts/relation_words.h"

#include "absl/strings/str_cat.h"
#include "common/words.h"

namespace diorama::facts {

absl::StatusOr<std::string> ReadLabel(absl::string_view text) {
  const std::string name = NormalizeName(text);
  std::string labels;
  for (const RelationWords& words : kRelations) {
    if (name == words.phrase || name == NormalizeName(words.label)) return std::string(words.label);
    absl::StrAppend(&labels, labels.empty() ? "" : ", ", words.label);
  }
  return absl::InvalidArgumentError(absl::StrCat(Quoted(name), " is no relation; use ", labels));
}

}  // namespace diorama::facts
