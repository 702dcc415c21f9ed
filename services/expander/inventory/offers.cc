#include "services/expander/inventory/offers.h"

#include <algorithm>
#include <cmath>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "common/request_source.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

// How many findings go into a room, and how likely the best of them is.
struct Intake {
  size_t things;
  double likelihood;
  double least_score;
  // With this many taken, what is said only of broader places is no longer needed.
  size_t enough;
  size_t sure;  // So many of the best are nearly certain, however far behind the first.
};
constexpr Intake kAlone = {40, 1, 0.01, 25, 12};
constexpr Intake kBesideFacts = {6, 0.5, 0.2, 0, 0};
constexpr double kSureLikelihood = 0.85;

// What findings must score together to bring the furniture that they stand on. Five tools put a
// workbench in a shop, but one blanket puts no bed in a kitchen.
constexpr double kLeastScoreForHost = 0.15;

// The likelihood of a thing that a place's name or definition speaks of.
constexpr double kDefiningLikelihood = 0.95;

constexpr facts::Range kSeveral = {2, 3};
constexpr facts::Range kShelfful = {8, 12};
constexpr double kLargeThing = 1.2;  // Metres wide, or more: one is enough.

facts::Thing Describe(const facts::Facts& facts, const std::string& name,
                      const std::vector<std::string>& lineage, const facts::Place& place) {
  return facts.DescribeThing({lineage.empty() ? name : lineage.back()}, place);
}

facts::Range Plenty(const facts::Thing& thing, bool featured) {
  if (IsRaised(thing)) return featured ? kShelfful : kSeveral;
  return thing.size && thing.size->width < kLargeThing ? kSeveral : facts::Range{1, 1};
}

// Empty if it stands on nothing.
std::string FirstHost(const facts::Thing& thing) {
  const auto on = std::ranges::find(thing.relations, Label::kOnTop, &facts::Relation::label);
  return on == thing.relations.end() ? "" : on->object;
}

// What the place holds by its facts alone.
Inventory UsualInventory(const facts::Facts& facts, const Order& order) {
  Order usual = {.place = order.place, .area = order.area, .has_windows = order.has_windows};
  OfferFacts(usual);
  return TakeInventory(facts, usual);
}

// The item of that name, or else the likeliest that answers to it. Null if there is none.
const Item* MostLike(const Inventory& inventory, const std::string& name) {
  const Item* like = nullptr;
  for (const Item& item : inventory.items) {
    if (item.thing.name == name) return &item;
    if (like == nullptr && AnswersTo(item.thing, name)) like = &item;
  }
  return like;
}

// Two sources that each may put a thing in the room.
void MakeLikelier(const std::string& name, double likelihood, Order& order) {
  for (Offer& offer : order.offers) {
    if (offer.content.thing == name)
      offer.content.likelihood += (1 - offer.content.likelihood) * likelihood;
  }
}

// Leaves only what hangs from the ceiling, which is the light.
void RemoveFurniture(const facts::Facts& facts, Order& order) {
  std::erase_if(order.offers, [&](const Offer& offer) {
    return FirstHost(DescribeOffer(facts, offer, order.place)) != "ceiling";
  });
}

}  // namespace

void OfferFacts(Order& order) {
  for (const facts::Content& had : order.place.has) {
    order.offers.push_back({had, absl::StrCat(WithArticle(had.origin.owner), " has it")});
  }
}

void OfferFindings(const facts::Facts& facts, const Harvest& harvest, Sources sources,
                   Likeness likeness, Order& order, std::vector<Rejection>& rejected) {
  if (harvest.findings.empty()) return;
  const bool lead = !sources.starter || (likeness != Likeness::kItself &&
                                         absl::c_any_of(harvest.findings, [](const Finding& one) {
                                           return one.direct && one.source == "conceptnet";
                                         }));
  if (lead && likeness == Likeness::kNone) RemoveFurniture(facts, order);
  const Intake intake = lead ? kAlone : kBesideFacts;
  const Inventory usual = UsualInventory(facts, order);
  std::vector<std::string> stood_for;
  absl::flat_hash_map<std::string, double> need_for_host;
  size_t taken = 0;
  for (const Finding& finding : harvest.findings) {
    // Nothing else tells it from the place that it is answered from.
    const bool first_hand = lead && sources.starter && finding.direct;
    const double likelihood = std::max(
        {intake.likelihood * std::sqrt(finding.score), taken < intake.sure ? kSureLikelihood : 0,
         first_hand && taken < intake.sure ? 1.0 : 0, finding.defining ? kDefiningLikelihood : 0});
    const Item* like = MostLike(usual, finding.name);
    if (like != nullptr && sources.starter && !first_hand) {
      if (finding.direct) MakeLikelier(like->thing.name, likelihood, order);
      continue;
    }
    const facts::Thing thing = Describe(facts, finding.name, finding.lineage, order.place);
    const auto bars = [&](const facts::Content& lacked) { return IsA(thing, lacked.thing); };
    const char* objection = nullptr;
    if (sources.starter && absl::c_any_of(order.place.lacks, bars)) {
      objection = "the place's facts say that it lacks it";
    } else if (like != nullptr && HasName(stood_for, like->thing.name)) {
      objection = "another of its kind is here";
    } else if (lead && sources.starter && !finding.direct && !finding.defining) {
      objection = "it is not said of this very place";
    } else if (!finding.defining && (taken >= intake.things || finding.score < intake.least_score ||
                                     (taken >= intake.enough && !finding.direct))) {
      objection = "others rank higher";
    }
    if (objection != nullptr) {
      rejected.push_back({finding.name, finding.source, objection});
      continue;
    }
    if (first_hand) {
      std::erase_if(order.offers, [&](const Offer& old) {
        return old.content.thing == finding.name && old.content.per.empty();
      });
    }
    const double need = need_for_host[FirstHost(thing)] += finding.score;
    Offer offer = {
        .content = {.thing = finding.name,
                    .likelihood = likelihood,
                    .origin = {.source = finding.source}},
        .reason = finding.reason,
        .lineage = finding.lineage,
        .brings_host = finding.defining || first_hand || (lead && need >= kLeastScoreForHost)};
    if (like != nullptr) {
      const double count =
          like->raised ? std::min<double>(like->count, kShelfful.low) : like->count;
      offer.content.amount = {count, count};
      stood_for.push_back(like->thing.name);
    } else if (finding.several || first_hand) {
      offer.content.amount = Plenty(thing, finding.defining);
    }
    order.offers.push_back(std::move(offer));
    ++taken;
  }
}

void OfferNamesake(const facts::Facts& facts, const ThingIdentity& thing, const std::string& place,
                   Order& order) {
  const facts::Thing described = Describe(facts, thing.name, thing.lineage, order.place);
  std::erase_if(order.offers, [&](const Offer& old) { return old.content.thing == thing.name; });
  order.offers.insert(order.offers.begin(),
                      {.content = {.thing = thing.name,
                                   .amount = Plenty(described, /*featured=*/true),
                                   .origin = {.source = kRequestSource}},
                       .reason = absl::StrCat(WithArticle(place), " is named for it"),
                       .lineage = thing.lineage,
                       .brings_host = true});
}

}  // namespace diorama::expander
