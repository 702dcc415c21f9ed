#include "services/relations/questions/hunches.h"

#include <algorithm>

#include "common/words.h"
#include "services/relations/consensus/claim.h"
#include "services/relations/support.h"

namespace diorama::relations {
namespace {

// Chances, as rough orders of size.
constexpr double kNearlySure = 0.8;
constexpr double kLikely = 0.4;
constexpr double kPossible = 0.12;
constexpr double kUnlikely = 0.03;
constexpr double kRemote = 0.005;

// Metres. What is this shallow is likely to hang.
constexpr double kHangingDepth = 0.2;

// "Desk lamp" and "desk".
bool SharesAWord(const Topic& a, const Topic& b) {
  const std::vector<std::string> words = SplitWords(a.name);
  return words.size() > 1 && HasName(SplitWords(b.name), words.front());
}

}  // namespace

Hunches::Hunches(const std::vector<Relation>& believed) {
  for (const Relation& relation : believed) {
    if (relation.label == Label::kOnTop) {
      ties_[relation.subject].supports.push_back(relation.object);
      ++ties_[relation.object].guests;
    } else if (relation.label == Label::kFaces) {
      ties_[relation.subject].faced.push_back(relation.object);
    } else if (relation.object == "wall") {
      ties_[relation.subject].knows_wall = true;
    } else if (relation.label != Label::kFarFrom && relation.label != Label::kNoRelation) {
      ties_[relation.subject].has_neighbour = true;
      ++ties_[relation.object].followers;
    }
  }
}

const Hunches::Ties& Hunches::TiesOf(const std::string& name) const {
  static const Ties none;
  const auto found = ties_.find(name);
  return found == ties_.end() ? none : found->second;
}

double Hunches::ChanceAtShell(const Topic& subject, const std::string& part) const {
  const Ties& ties = TiesOf(subject.name);
  const bool stands = ties.supports.empty() || HasName(ties.supports, "floor");
  if (!stands) return kRemote;
  // To stand on the floor is what happens anyway.
  if (part == "floor") return kRemote;
  if (part == "ceiling") return ties.supports.empty() && !ties.knows_wall ? kUnlikely : kRemote;
  if (subject.size.depth <= kHangingDepth && subject.size.height > subject.size.depth) {
    return kLikely;
  }
  if (IsHandy(subject.size)) return kPossible;
  return ties.has_neighbour ? kLikely / 2 : kNearlySure;
}

double Hunches::ChanceOfRelation(const Topic& subject, const Topic& object) const {
  if (IsShellPart(object.name)) return ChanceAtShell(subject, object.name);
  const Ties& own = TiesOf(subject.name);
  const Ties& other = TiesOf(object.name);
  if (HasName(subject.owners, object.name)) return kNearlySure;
  if (HasName(own.faced, object.name)) return kLikely;

  double chance = SharesAWord(subject, object) ? kPossible : kRemote;
  const bool object_stands = other.supports.empty() || HasName(other.supports, "floor");
  if (IsHandy(subject.size) && FitsOn(subject.size, object.size) && !IsHandy(object.size)) {
    const double as_host = other.guests > 0 ? kLikely : kUnlikely;
    chance = std::max(chance, own.supports.empty() && !own.knows_wall ? as_host : as_host / 10);
  }
  if (!own.has_neighbour) {
    const bool share_a_host = std::ranges::any_of(own.supports, [&](const std::string& host) {
      return !IsShellPart(host) && HasName(other.supports, host);
    });
    const bool is_carried = std::ranges::any_of(
        own.supports, [](const std::string& host) { return !IsShellPart(host); });
    if (share_a_host) chance = std::max(chance, kUnlikely);
    if (!is_carried && object_stands && !IsHandy(object.size)) {
      const double as_leader = other.followers + other.guests > 0 ? kPossible : kUnlikely;
      chance =
          std::max(chance, own.knows_wall || !own.supports.empty() ? as_leader / 3 : as_leader);
    }
  }
  return chance;
}

}  // namespace diorama::relations
