// What can be said of two things, whichever way round they are named.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace diorama::relations {

// The first eight are kCrowdLabels. "a on top of b" is "b under a", and next_to, far_from and
// no_relation read the same both ways. The other three labels have no label for their reverse: a
// chair in front of a desk does not have the desk behind it. The numbers are stored.
enum class Answer : uint8_t {
  kOnTop,
  kUnder,
  kAbove,
  kNextTo,
  kInFrontOf,
  kBehind,
  kFarFrom,
  kNoRelation,
  kHasAbove,
  kHasInFront,
  kHasBehind,
};
inline constexpr int kAnswers = 11;

// The same fact with subject and object exchanged.
Answer Reversed(Answer answer);

// Nothing for what is not exactly one of kCrowdLabels.
std::optional<Answer> AnswerOf(absl::string_view label);

// A label or its phrase ("on top of") in any letter case. The error lists the labels.
absl::StatusOr<Answer> ReadAnswer(absl::string_view text);

// Whether one of kCrowdLabels says it without exchanging the two things.
inline bool HasLabel(Answer answer) { return answer <= Answer::kNoRelation; }

// What a player who believes `answer` would pick.
inline Answer NearestWithLabel(Answer answer) {
  if (HasLabel(answer)) return answer;
  return answer == Answer::kHasAbove ? Answer::kUnder : Answer::kNextTo;
}

// For an answer with no label, that of its reverse.
std::string LabelOf(Answer answer);

// Two names in alphabetical order.
using Pair = std::pair<std::string, std::string>;
inline Pair PairOf(const std::string& a, const std::string& b) { return std::minmax(a, b); }

bool IsShellPart(absl::string_view name);

struct Claim {
  std::string subject;
  Answer answer = Answer::kNoRelation;
  std::string object;

  Pair pair() const { return PairOf(subject, object); }
  Claim Turned() const { return {object, Reversed(answer), subject}; }
  // The one wording that all wordings of this fact share. Its answer has a label, and is not
  // kUnder.
  Claim Canonical() const;
  // "plate on top of table"
  std::string Sentence() const;

  bool operator==(const Claim&) const = default;
  auto operator<=>(const Claim&) const = default;
};

}  // namespace diorama::relations
