#include "services/relations/relate.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "common/facts/hosts.h"
#include "common/facts/stand_ins.h"
#include "common/words.h"
#include "services/relations/consensus/claim.h"

namespace diorama::relations {
namespace {

// The things in the room that are of one kind, and how many `kind of` steps below it each is.
using Members = std::vector<std::pair<std::string, int>>;

struct Candidate {
  Relation relation;
  int layer = 0;
  int steps = 0;
};

// Low, so that those of the thing that belong to nothing go to its usual hosts.
constexpr double kOnOwnerConfidence = 0.3;

// Whether "a one b" and "a other b" cannot both hold.
bool Contradict(Label one, Label other) {
  const auto excludes = [](Label a, Label b) {
    return a == Label::kNoRelation || (a == Label::kFarFrom && b != Label::kFaces) ||
           (a == Label::kInFrontOf && b == Label::kBehind) ||
           (a == Label::kUnder && (b == Label::kAbove || b == Label::kOnTop));
  };
  return one != other && (excludes(one, other) || excludes(other, one));
}

// Whether a fact would keep a wish from coming true, or merely repeats it.
bool Overrules(const Relation& wish, const Relation& fact) {
  if (wish.subject == fact.object && wish.object == fact.subject) {
    return Contradict(wish.label, fact.label) || fact.label == wish.label;
  }
  if (wish.subject != fact.subject) return false;
  if (wish.object == fact.object && Contradict(wish.label, fact.label)) return true;
  // A door or window is in a wall.
  const bool at_opening = wish.object == "door" || wish.object == "window";
  if (at_opening && fact.object == "wall") return Contradict(wish.label, fact.label);
  // A thing can have its back to the wall and a neighbour too.
  if (wish.label == Label::kNextTo && fact.object == "wall" && wish.object != "wall") return false;
  // Several hosts are alternatives, so any other would let the placer pass the wish by.
  if (wish.label == fact.label) {
    const bool both_can_hold = fact.label == Label::kFarFrom || fact.label == Label::kNoRelation;
    return wish.object == fact.object || !both_can_hold;
  }
  // What is put on something else leaves its old neighbours.
  return wish.label == Label::kOnTop && fact.label != Label::kFarFrom &&
         fact.label != Label::kFaces;
}

// Each relation of `subject` with the things that its objects stand for. Of those that repeat or
// contradict each other, the nearer fact is kept, and then the one that names its object closest.
std::vector<Relation> RelationsOf(const std::string& subject, const facts::Thing& thing,
                                  const absl::flat_hash_map<std::string, Members>& kinds) {
  std::vector<Candidate> candidates;
  for (const facts::Relation& fact : thing.relations) {
    const auto members = kinds.find(fact.object);
    if (members == kinds.end()) continue;
    for (const auto& [object, steps] : members->second) {
      if (object == subject) continue;
      candidates.push_back(
          {{{subject, fact.label, object}, fact.confidence, fact.origin.source, fact.gap},
           fact.origin.layer,
           steps});
    }
  }
  std::ranges::stable_sort(candidates, {},
                           [](const Candidate& one) { return std::pair(-one.layer, one.steps); });
  std::vector<Relation> relations;
  for (Candidate& candidate : candidates) {
    const Relation& next = candidate.relation;
    const bool settled = absl::c_any_of(relations, [&](const Relation& kept) {
      return kept.object == next.object &&
             (kept.label == next.label || Contradict(kept.label, next.label));
    });
    if (!settled) relations.push_back(std::move(candidate.relation));
  }
  std::ranges::stable_sort(relations, std::greater(), &Relation::confidence);
  return relations;
}

}  // namespace

std::vector<Relation> Priors(const facts::Facts& facts, const Names& place,
                             const std::vector<Topic>& things) {
  const facts::Place here = facts.DescribePlace(place);
  std::vector<facts::Thing> described;
  absl::flat_hash_map<std::string, Members> kinds;
  for (const absl::string_view part : facts::kShellParts) kinds[part].emplace_back(part, 0);
  for (const Topic& topic : things) {
    Names names = {topic.name};
    names.insert(names.end(), topic.synonyms.begin(), topic.synonyms.end());
    names.insert(names.end(), topic.lineage.begin(), topic.lineage.end());
    const facts::Thing& thing = described.emplace_back(facts.DescribeThing(names, here));
    int steps = 0;
    const auto join = [&](const std::string& kind) {
      if (!HasName(facts::kShellParts, kind)) kinds[kind].emplace_back(names.front(), steps++);
    };
    join(thing.name);
    absl::c_for_each(thing.lineage, join);
    absl::c_for_each(facts::RolesOf(here, thing.name), join);
  }

  std::vector<Relation> priors;
  for (size_t i = 0; i < things.size(); ++i) {
    std::vector<Relation> own = RelationsOf(things[i].name, described[i], kinds);
    // A small thing stands on the furniture that it is counted per, unless it has another tie to
    // it.
    for (const std::string& owner : things[i].owners) {
      const auto host = std::ranges::find(things, owner, &Topic::name);
      if (host != things.end() && facts::IsRaised(described[i]) &&
          !facts::IsRaised(described[host - things.begin()]) &&
          absl::c_none_of(own, [&](const Relation& one) { return one.object == owner; })) {
        own.push_back({{things[i].name, Label::kOnTop, owner},
                       kOnOwnerConfidence,
                       described[i].relations.front().origin.source});
      }
    }
    absl::c_move(own, std::back_inserter(priors));
  }
  return priors;
}

std::vector<Relation> Settle(const std::vector<Relation>& wished,
                             const std::vector<Relation>& known) {
  std::vector<Relation> relations;
  Stacking supports;
  const auto add = [&](const Relation& relation) {
    if (relation.label != Label::kOnTop || supports.Add(relation.subject, relation.object)) {
      relations.push_back(relation);
    }
  };
  absl::c_for_each(wished, add);
  for (const Relation& fact : known) {
    if (absl::c_none_of(wished, [&](const Relation& wish) { return Overrules(wish, fact); })) {
      add(fact);
    }
  }
  return relations;
}

}  // namespace diorama::relations
