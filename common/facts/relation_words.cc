#include "common/facts/relation_words.h"

#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "common/words.h"

namespace diorama::facts {

Label Reversed(Label label) {
  using enum Label;
  for (const auto& [one, other] : {std::pair(kOnTop, kUnder),
                                   {kAbove, kHasAbove},
                                   {kInFrontOf, kHasInFront},
                                   {kBehind, kHasBehind}}) {
    if (label == one || label == other) return label == one ? other : one;
  }
  return label;
}

const RelationWords& WordsOf(Label label) {
  if (label > Label::kFaces) {
    return *std::ranges::find(kDescribedRelations, label, &RelationWords::label);
  }
  const auto* const words = std::ranges::find(kRelations, label, &RelationWords::label);
  return words != kRelations.end() ? *words : WordsOf(Reversed(label));
}

std::optional<Label> ParseLabel(absl::string_view text) {
  for (const RelationWords& words : kRelations) {
    if (text == words.name) return words.label;
  }
  const std::string name = NormalizeName(text);
  for (const RelationWords& words : kRelations) {
    if (name == words.phrase || name == NormalizeName(words.name)) return words.label;
  }
  return std::nullopt;
}

std::optional<Label> ParseAnyLabel(absl::string_view text) {
  if (const std::optional<Label> label = ParseLabel(text)) return label;
  const std::string name = NormalizeName(text);
  for (const RelationWords& words : kDescribedRelations) {
    if (name == words.phrase || name == NormalizeName(words.name)) return words.label;
  }
  return std::nullopt;
}

absl::StatusOr<Label> ReadLabel(absl::string_view text) {
  if (const std::optional<Label> label = ParseLabel(text)) return *label;
  std::string names;
  for (const RelationWords& words : kRelations) absl::StrAppend(&names, ", ", words.name);
  return Invalid(Quoted(NormalizeName(text)), " is no relation; use", names.substr(1));
}

}  // namespace diorama::facts
