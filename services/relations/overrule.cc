#include "services/relations/overrule.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "common/facts/relation_words.h"
#include "services/relations/consensus/claim.h"

namespace diorama::relations {
namespace {

// Over any usual starter fact and under a wish. Confirmed facts keep their order within the spread.
constexpr double kClaimConfidence = 0.95;
constexpr double kConfirmedSpread = 0.04;
// Metres. The widest gap at which two things are next to each other.
constexpr double kNextToGap = 0.6;
constexpr int kTooFewToShare = 3;

// The claims in the room's own names, the nearest first.
std::vector<SourcedClaim> BindClaims(const std::vector<Topic>& things,
                                     const std::vector<SourcedClaim>& claims) {
  absl::flat_hash_map<std::string, std::vector<std::pair<std::string, size_t>>> members;
  for (const Topic& thing : things) {
    for (size_t i = 0; i < thing.lineage.size(); ++i) {
      members[thing.lineage[i]].emplace_back(thing.name, i + 1);
    }
  }
  for (const Topic& thing : things) {
    for (const std::string& synonym : thing.synonyms) members[synonym] = {{thing.name, 0}};
  }
  for (const Topic& thing : things) members[thing.name] = {{thing.name, 0}};
  for (const absl::string_view part : facts::kShellParts) members[part] = {{std::string(part), 0}};

  std::multimap<std::pair<bool, size_t>, SourcedClaim> nearest_first;
  for (const auto& [claim, source] : claims) {
    const auto subjects = members.find(claim.subject);
    const auto objects = members.find(claim.object);
    if (subjects == members.end() || objects == members.end()) continue;
    for (const auto& [subject, subject_steps] : subjects->second) {
      for (const auto& [object, object_steps] : objects->second) {
        if (subject == object || (IsShellPart(subject) && IsShellPart(object))) continue;
        nearest_first.emplace(
            std::pair(source == kCrowdSource, subject_steps + object_steps),
            SourcedClaim{Claim{subject, claim.label, object}.Canonical(), source});
      }
    }
  }
  std::vector<SourcedClaim> bound;
  for (auto& [distance, next] : nearest_first) bound.push_back(std::move(next));
  return bound;
}

const Relation* Find(const std::vector<Relation>& relations, const std::string& subject,
                     Label label) {
  const auto found = std::ranges::find_if(relations, [&](const Relation& relation) {
    return relation.subject == subject && relation.label == label;
  });
  return found == relations.end() ? nullptr : &*found;
}

// Eight labels say less than they might of a wall or ceiling: players put a picture "next to" the
// wall and a lamp "under" the ceiling, and do not mean that these should fall down.
Label AtShell(const Claim& claim, const std::vector<Relation>& priors) {
  const Label answer = claim.label;
  const bool fixed = Find(priors, claim.subject, Label::kOnTop) != nullptr;
  if (claim.object == "door" || claim.object == "window") {
    return IsCrowdLabel(answer) && answer != Label::kOnTop ? answer : Label::kNextTo;
  }
  if (answer == Label::kOnTop || answer == Label::kNoRelation) return answer;
  if (claim.object == "wall") {
    return answer == Label::kFarFrom ? Label::kFarFrom : fixed ? Label::kOnTop : Label::kNextTo;
  }
  const bool touches = answer == Label::kNextTo;
  if (claim.object == "ceiling") {
    return touches || (fixed && answer != Label::kFarFrom) ? Label::kOnTop : Label::kNoRelation;
  }
  return touches || (fixed && answer == Label::kAbove) ? Label::kOnTop : Label::kNoRelation;
}

// What the placer is to be told of a canonical claim, given the priors of its pair. The subject of
// a relation is the thing that goes to the other.
Claim Realize(const Claim& claim, const std::vector<Relation>& priors, const Bodies& bodies) {
  if (IsShellPart(claim.subject)) return Realize(claim.Turned(), priors, bodies);
  if (IsShellPart(claim.object)) return {claim.subject, AtShell(claim, priors), claim.object};
  if (Find(priors, claim.subject, claim.label) != nullptr) return claim;
  const facts::Size& subject = bodies.at(claim.subject).size;
  const facts::Size& object = bodies.at(claim.object).size;

  if (claim.label == Label::kOnTop || claim.label == Label::kAbove) {
    const Claim beneath{claim.object, Label::kUnder, claim.subject};
    if (Find(priors, claim.object, Label::kUnder) != nullptr) return beneath;
    if (claim.label == Label::kAbove) return claim;
    // "The table is under the lamp" is also said of a lamp that hangs.
    if (Find(priors, claim.subject, Label::kAbove) != nullptr)
      return {claim.subject, Label::kAbove, claim.object};
    return FitsOn(subject, object) ? claim : beneath;
  }
  if (Reversed(claim.label) != claim.label) return claim;
  const bool subject_follows = priors.empty() ? Footprint(subject) <= Footprint(object)
                                              : priors.front().subject == claim.subject;
  return subject_follows ? claim : claim.Turned();
}

// Whether a prior about the same pair can hold together with `ruling`.
bool Survives(const Relation& prior, const Relation& ruling) {
  const auto is_in_line = [](const Relation& relation) {
    return relation.label == Label::kInFrontOf || relation.label == Label::kBehind;
  };
  if (ruling.label == Label::kNoRelation) return false;
  if (prior.label == Label::kFaces) return ruling.label != Label::kOnTop;
  if (ruling.label == Label::kNextTo) {
    return prior.label == Label::kNextTo ||
           (is_in_line(prior) && prior.gap.value_or(0) <= kNextToGap);
  }
  if (is_in_line(ruling)) return prior.label == Label::kNextTo && prior.subject == ruling.subject;
  return false;
}

// Whether `ruling` gives its subject a support that replaces those of starter facts. One that they
// knew of does so only if the things are too few to be shared out, and it was not their first.
bool Rehouses(const Claim& ruling, const std::vector<Relation>& priors,
              const std::vector<Topic>& things) {
  if (ruling.label != Label::kOnTop) return false;
  if (std::count(priors.begin(), priors.end(), ruling) == 0) return true;
  return Find(priors, ruling.subject, Label::kOnTop)->object != ruling.object &&
         std::ranges::find(things, ruling.subject, &Topic::name)->count <= kTooFewToShare;
}

struct Trial {
  bool is_known = false;  // The facts say so already.
  bool is_possible = false;
};

// What comes of a canonical claim in a room that holds only its things, as the facts have them.
Trial Try(const facts::Facts& facts, const std::string& place, const Claim& claim) {
  const facts::Place here = facts.DescribePlace({place});
  std::vector<Topic> things;
  for (const std::string& name : {claim.subject, claim.object}) {
    if (IsShellPart(name)) continue;
    const facts::Thing thing = facts.DescribeThing({name}, here);
    things.push_back({name, thing.synonyms, thing.lineage, thing.size.value_or(facts::Size())});
  }
  std::vector<Relation> priors = Priors(facts, {place}, things);
  const Bodies bodies = BodiesOf(things, priors);
  std::erase_if(priors, [&](const Relation& prior) { return prior.pair() != claim.pair(); });
  const Claim ruling = Realize(claim, priors, bodies);
  const bool is_known = Find(priors, ruling.subject, ruling.label) != nullptr;
  return {is_known, is_known || CanBe(ruling, bodies)};
}

}  // namespace

bool IsAskable(const Relation& relation) {
  return relation.label != Label::kFaces && relation.label != Label::kNoRelation &&
         relation.object != "door" && relation.object != "window";
}

bool IsPossible(const facts::Facts& facts, const std::string& place, const Claim& claim) {
  const Claim said = claim.Canonical();
  const bool lifts = said.label == Label::kOnTop || said.label == Label::kAbove ||
                     said.subject == "ceiling" || said.object == "ceiling";
  if (!lifts) return true;
  return Try(facts, place, said).is_possible;
}

bool FactsSay(const facts::Facts& facts, const std::string& place, const Claim& claim) {
  return Try(facts, place, claim.Canonical()).is_known;
}

Overruled Overrule(const std::vector<Relation>& priors, const std::vector<Topic>& things,
                   const std::vector<SourcedClaim>& claims) {
  const Bodies bodies = claims.empty() ? Bodies() : BodiesOf(things, priors);
  absl::flat_hash_map<Pair, std::vector<Relation>> priors_of;
  if (!claims.empty()) {
    for (const Relation& prior : priors) priors_of[prior.pair()].push_back(prior);
  }

  Overruled result;
  absl::flat_hash_map<Pair, Relation> rulings;
  std::set<std::string> rehoused;
  Stacking stacking;
  for (const auto& [claim, source] : BindClaims(things, claims)) {
    const std::vector<Relation>& before = priors_of[claim.pair()];
    Relation ruling{Realize(claim, before, bodies)};
    const Relation* confirmed = Find(before, ruling.subject, ruling.label);
    const bool is_possible = confirmed != nullptr || CanBe(ruling, bodies);
    if (!is_possible || rulings.contains(claim.pair()) || !stacking.Add(claim)) continue;
    ruling.source = source;
    ruling.confidence = kClaimConfidence;
    if (confirmed != nullptr) {
      ruling.confidence += kConfirmedSpread * confirmed->confidence;
      ruling.gap = confirmed->gap;
    }
    if (Rehouses(ruling, priors, things)) rehoused.insert(ruling.subject);
    if (ruling.label != Label::kNoRelation) result.relations.push_back(ruling);
    if (ruling.label != Label::kNoRelation || std::ranges::any_of(before, IsAskable)) {
      ++result.pairs;
      if (source == kCrowdSource) ++result.backed_pairs;
    }
    rulings.emplace(claim.pair(), std::move(ruling));
  }

  absl::flat_hash_set<Pair> open;
  open.reserve(priors.size());
  result.relations.reserve(result.relations.size() + priors.size());
  for (const Relation& prior : priors) {
    const Pair pair = prior.pair();
    if (const auto ruling = rulings.find(pair); ruling != rulings.end()) {
      const bool repeats =
          prior.subject == ruling->second.subject && prior.label == ruling->second.label;
      if (repeats || !Survives(prior, ruling->second)) continue;
    } else if (rehoused.contains(prior.subject) &&
               (prior.label == Label::kOnTop || prior.label == Label::kAbove)) {
      continue;  // Hosts are alternatives, so the placer could pass the new one by.
    } else if (IsAskable(prior)) {
      open.insert(pair);
    }
    result.relations.push_back(prior);
  }
  result.pairs += static_cast<int>(open.size());
  return result;
}

}  // namespace diorama::relations
