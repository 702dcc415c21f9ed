// What can be said of two things, whichever way round and by whatever names they are called.
#pragma once

#include <compare>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/facts/catalog.h"
#include "common/status.h"

namespace diorama::relations {

using facts::Label;

// The labels that a player chooses from are the first so many. With their reverses they are the
// answers that a question can have.
inline constexpr int kCrowdLabels = 8;
inline constexpr int kAnswers = 11;

inline bool IsCrowdLabel(Label label) { return static_cast<int>(label) < kCrowdLabels; }

// One of those, from its name or phrase however spelt. The error lists them.
absl::StatusOr<Label> ReadCrowdLabel(absl::string_view text);

// What a player who believes `answer` would pick.
inline Label NearestCrowdLabel(Label answer) {
  if (IsCrowdLabel(answer)) return answer;
  return answer == Label::kHasAbove ? Label::kUnder : Label::kNextTo;
}

// Two names in alphabetical order.
using Pair = std::pair<std::string, std::string>;
inline Pair PairOf(const std::string& a, const std::string& b) { return std::minmax(a, b); }

bool IsShellPart(absl::string_view name);

struct Claim {
  std::string subject;
  Label label = Label::kNoRelation;
  std::string object;

  Pair pair() const { return PairOf(subject, object); }
  Claim Turned() const { return {object, Reversed(label), subject}; }
  // The one wording that all wordings of this fact share. Its label has a name, and is not
  // kUnder.
  Claim Canonical() const;
  // "plate on top of table"
  std::string Sentence() const;

  bool operator==(const Claim&) const = default;
  auto operator<=>(const Claim&) const = default;
};

// To and from any message with a subject, a label and an object.
void WriteClaim(const Claim& claim, auto& message) {
  message.set_subject(claim.subject);
  message.set_label(NameOf(claim.label));
  message.set_object(claim.object);
}
absl::StatusOr<Claim> ClaimIn(const auto& message) {
  ASSIGN_OR_RETURN(const Label label, ReadCrowdLabel(message.label()));
  return Claim{message.subject(), label, message.object()};
}

inline constexpr size_t kMaxVoteNameBytes = 200;

// INVALID_ARGUMENT, naming `field`, unless `name` is one short line of text.
absl::Status CheckVoteName(const char* field, const std::string& name);

// One name for each thing and place, so that votes on "Couches" and on "sofa" meet: the catalog's
// own for `name` or its singular, and otherwise `name` in lower case.
std::string OwnName(const facts::Catalog& catalog, const std::string& name);

// What is over what, kept free of cycles.
class Stacking {
 public:
  // False, and no change, if `lower` is already over `upper`, through any number of others.
  bool Add(const std::string& upper, const std::string& lower);

  // The same for a claim. One that says nothing of height is always added.
  bool Add(const Claim& claim);

 private:
  absl::flat_hash_map<std::string, std::vector<std::string>> below_;
};

}  // namespace diorama::relations
