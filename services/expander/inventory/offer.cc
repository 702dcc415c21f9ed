#include "services/expander/inventory/offer.h"

#include <algorithm>
#include <utility>

#include "common/words.h"

namespace diorama::expander {

facts::Thing DescribeOffer(const facts::Facts& facts, const Offer& offer,
                           const facts::Place& place) {
  const std::string& name = offer.content.thing;
  facts::Thing thing =
      facts.DescribeThing(offer.lineage.empty() ? std::vector{name} : offer.lineage, place);
  if (!offer.lineage.empty()) {
    std::vector<std::string> lineage = offer.lineage;
    for (const std::string& broader : thing.lineage) AddName(lineage, broader);
    thing.name = name;
    thing.lineage = std::move(lineage);
    thing.synonyms.clear();
  }
  for (const std::string& trait : offer.traits) AddName(thing.traits, trait);
  for (const std::string& synonym : offer.synonyms) AddName(thing.synonyms, synonym);
  return thing;
}

bool IsA(const facts::Thing& thing, const std::string& kind) {
  return thing.name == kind || HasName(thing.lineage, kind);
}

bool AnswersTo(const facts::Thing& thing, const std::string& word) {
  if (IsA(thing, word) || thing.name.ends_with(" " + word)) return true;
  // An armchair is a chair, as its other name shows; a vegetable is no table.
  return thing.name.ends_with(word) &&
         std::ranges::any_of(thing.synonyms,
                             [&](const std::string& other) { return other.ends_with(" " + word); });
}

bool IsRaised(const facts::Thing& thing) {
  bool on_things = false;
  for (const facts::Relation& relation : thing.relations) {
    if (relation.label != "on_top") continue;
    if (HasName(facts::kShellParts, relation.object)) return false;
    on_things = true;
  }
  return on_things;
}

}  // namespace diorama::expander
