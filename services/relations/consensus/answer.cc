#include "services/relations/consensus/answer.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/facts/relation_words.h"
#include "common/words.h"
#include "services/relations/consensus/vote.h"

namespace diorama::relations {
namespace {

constexpr std::array<std::pair<Answer, Answer>, 4> kOpposites = {{
    {Answer::kOnTop, Answer::kUnder},
    {Answer::kAbove, Answer::kHasAbove},
    {Answer::kInFrontOf, Answer::kHasInFront},
    {Answer::kBehind, Answer::kHasBehind},
}};

}  // namespace

Answer Reversed(Answer answer) {
  for (const auto& [one, other] : kOpposites) {
    if (answer == one) return other;
    if (answer == other) return one;
  }
  return answer;
}

std::optional<Answer> AnswerOf(absl::string_view label) {
  const auto* const found = std::ranges::find(kCrowdLabels, label);
  if (found == kCrowdLabels.end()) return std::nullopt;
  return static_cast<Answer>(found - kCrowdLabels.begin());
}

absl::StatusOr<Answer> ReadAnswer(absl::string_view text) {
  if (const std::optional<Answer> exact = AnswerOf(text)) return *exact;
  const std::string label = facts::ReadLabel(NameKey(text)).value_or("");
  if (const std::optional<Answer> answer = AnswerOf(label)) return *answer;
  return absl::InvalidArgumentError(absl::StrCat("label ", Quoted(std::string(text)),
                                                 " is not one of the crowd's; choose from ",
                                                 absl::StrJoin(kCrowdLabels, ", ")));
}

std::string LabelOf(Answer answer) {
  return std::string(
      kCrowdLabels[static_cast<size_t>(HasLabel(answer) ? answer : Reversed(answer))]);
}

bool IsShellPart(absl::string_view name) { return HasName(facts::kShellParts, name); }

Claim Claim::Canonical() const {
  if (Reversed(answer) != answer)
    return HasLabel(answer) && answer != Answer::kUnder ? *this : Turned();
  const auto order = [](const std::string& name) { return std::pair(IsShellPart(name), name); };
  return order(subject) <= order(object) ? *this : Turned();
}

std::string Claim::Sentence() const {
  const Claim said = HasLabel(answer) ? *this : Turned();
  const auto* const words = std::ranges::find(
      facts::kRelations, absl::string_view(kCrowdLabels[static_cast<size_t>(said.answer)]),
      &facts::RelationWords::label);
  return absl::StrCat(said.subject, " ", words->phrase, " ", said.object);
}

}  // namespace diorama::relations
