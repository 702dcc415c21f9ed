#include "services/expander/inventory/inventory.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/facts/stand_ins.h"
#include "common/random.h"
#include "common/words.h"
#include "services/expander/lexicon/homes.h"

namespace diorama::expander {
namespace {

// For counting what goes with each window, before the placer has made any.
constexpr int kTypicalWindows = 2;
// Far more than a room holds, and far from overflow.
constexpr double kMaxCount = 100000;
constexpr double kBackdropShare = 0.15;
constexpr double kRepeatShare = 0.5;
// What many kinds of place have is in more rooms of any one kind than its facts say.
constexpr double kCommonnessPower = 0.3;
// In a small room, likelihoods fall over so many of a place's lines, to no less than this share.
constexpr double kFirstLines = 3;
constexpr double kLeastFavour = 0.6;

bool IsOpening(const std::string& name) { return name == "door" || name == "window"; }

// How much a thing does to make the room what it is: a sure one more than a chancy one, and one
// that fills the eye more than one that must be looked for.
double Merit(const Item& item) {
  const facts::Size size = item.thing.size.value_or(facts::Size{});
  const double face = size.width * std::max(size.height, size.depth);
  // A rug or a curtain is large, but it is only the backdrop of what it is made to fit.
  const double share = HasName(item.thing.traits, "fitted") ? kBackdropShare : 1;
  return item.likelihood * std::sqrt(std::sqrt(face * share * item.count));
}

// How many more there may be of a thing of which no two may show the same.
int Unshown(const Item& item) {
  int left = std::max(1, static_cast<int>(item.thing.shows.size()));
  for (const Amount& amount : item.amounts) left -= amount.count;
  return left;
}

class Stocktaking {
 public:
  Stocktaking(const facts::Facts& facts, const Order& order, Homes homes = {})
      : facts_(facts), order_(order), homes_(std::move(homes)) {}

  Inventory Run() {
    for (const Offer& offer : order_.offers) {
      if (offer.content.per.empty() || IsOpening(offer.content.per)) Take(offer, offer.content.per);
    }
    FavourFirstLines();
    // Both loops add to the list that they walk.
    for (size_t hosted = 0, followed = 0; hosted < slots_.size(); ++hosted) {
      for (; followed < slots_.size(); ++followed) TakeFollowers(slots_[followed]);
      BringHost(slots_[hosted]);
    }
    for (const auto& [offer, per] : std::exchange(also_listed_, {})) {
      if (Find(offer.content.thing) == nullptr) Take(offer, per);
    }
    DropOrphans();
    std::vector<Slot*> ranked;
    for (Slot& slot : slots_) {
      if (slot.present) ranked.push_back(&Total(slot));
    }
    Rank(ranked);
    // A limit never takes away what was asked for.
    const auto wished =
        absl::c_stable_partition(ranked, [](const Slot* s) { return s->wish != nullptr; });
    const size_t limit = std::max<size_t>(order_.limit, wished - ranked.begin());
    if (order_.limit > 0 && ranked.size() > limit) Cut(ranked, limit);
    for (Slot* slot : ranked) {
      if (slot->present) inventory_.items.push_back(std::move(slot->item));
    }
    return std::move(inventory_);
  }

 private:
  struct Slot {
    Item item;
    bool present = true;
    bool brings_host = false;
    const Offer* wish = nullptr;
    std::vector<std::string> roles;  // What it was taken in place of.
    int layer = 0;                   // Of the line that first named it.
    bool totalled = false;
    double merit = 0;
  };

  void Rank(std::vector<Slot*>& slots) const {
    for (Slot* slot : slots) {
      slot->merit = Merit(slot->item);
      const auto homes = homes_.find(HeadNoun(slot->item.thing.name));
      if (homes == homes_.end()) continue;
      slot->merit *= std::pow(1 + static_cast<double>(homes->second.size()), kCommonnessPower);
    }
    std::ranges::stable_sort(slots, std::greater(), &Slot::merit);
    if (order_.seed) return;
    // In a list, a second kind of table tells less about the place than the first did.
    absl::flat_hash_map<std::string, double> shares;
    for (Slot* slot : slots) {
      double& share = shares.try_emplace(HeadNoun(slot->item.thing.name), 1).first->second;
      slot->merit *= std::exchange(share, share * kRepeatShare);
    }
    std::ranges::stable_sort(slots, std::greater(), &Slot::merit);
  }

  // A room that is smaller than usual cannot hold everything. The placer keeps the likeliest, and
  // facts name first what makes the place: so an office loses its sofa, and not its desk.
  void FavourFirstLines() {
    if (!order_.place.area || order_.area >= order_.place.area->low) return;
    const double least = std::max(std::pow(order_.area / order_.place.area->low, 2), kLeastFavour);
    absl::flat_hash_map<int, int> lines;  // By layer.
    for (Slot& slot : slots_) {
      if (slot.item.raised || slot.wish != nullptr) continue;
      const double favour = std::lerp(1, least, std::min(lines[slot.layer]++ / kFirstLines, 1.0));
      for (Amount& amount : slot.item.amounts) amount.likelihood *= favour;
    }
  }

  Slot* Find(const std::string& name) {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
  }

  void Reject(const std::string& name, const std::string& source, std::string reason) {
    inventory_.rejected.push_back({name, source, std::move(reason)});
  }

  // Whether `thing` is counted, through any number of steps, per `other`.
  bool DependsOn(const std::string& thing, const std::string& other) {
    std::vector<std::string> hosts = {thing};
    for (size_t i = 0; i < hosts.size(); ++i) {
      if (const Slot* slot = Find(hosts[i])) {
        for (const Amount& amount : slot->item.amounts) AddName(hosts, amount.per);
      }
    }
    return HasName(hosts, other);
  }

  // Ends the name of a random stream, so that one seed does not give every place the same plant.
  std::string Where() const { return " in " + order_.place.name; }

  // Empty if the seed leaves it out.
  std::optional<Amount> Draw(const facts::Content& content, const std::string& per) const {
    Amount amount = {.per = per, .likelihood = content.likelihood};
    const double odds = amount.likelihood * order_.clutter;
    amount.likelihood = odds / (odds + (1 - amount.likelihood));
    Random random(order_.seed.value_or(0),
                  absl::StrCat(content.thing, "/", per, "/", content.amount.high, Where()));
    if (order_.seed ? !random.Chance(amount.likelihood) : amount.likelihood == 0) return {};
    // A mess has more odds and ends, but they matter no more: they must not crowd out the car.
    if (order_.seed) amount.likelihood = content.likelihood;
    const auto [low, high] = content.amount;
    if (content.per_square_metre) {
      amount.per_square_metre = order_.seed ? random.Uniform(low, high) : content.amount.Middle();
      amount.count = 1;
    } else {
      amount.count = order_.seed ? random.Between(static_cast<int>(low), static_cast<int>(high))
                                 : static_cast<int>(std::ceil(content.amount.Middle()));
    }
    if (amount.count == 0) return {};
    return amount;
  }

  bool IsWanted(const std::string& name) const {
    return absl::c_any_of(order_.offers,
                          [&](const Offer& o) { return o.wanted && o.content.thing == name; });
  }

  bool Lacks(const std::string& name, int above_layer) const {
    return absl::c_any_of(order_.place.lacks, [&](const facts::Content& lacked) {
      return lacked.alternatives.empty() && lacked.origin.layer > above_layer &&
             facts_.IsKindOf(name, lacked.thing);
    });
  }

  // One of `options`: what the caller has a wish about, or else the seed's pick of those that suit
  // the place. Without a seed that is the first, and the rest go to `others`.
  std::string Pick(std::vector<std::string> options, int layer,
                   std::vector<std::string>* others = nullptr) const {
    for (const std::string& name : options) {
      if (IsWanted(name) || HasName(order_.replaced, name)) return name;
    }
    std::string first = options.front();
    const bool judged = order_.place.years || !order_.place.wealth.empty();
    std::erase_if(options, [&](const std::string& name) {
      return Lacks(name, layer) ||
             (judged && facts::StandInsFor(order_.place, name) == nullptr &&
              Misfit(facts_.DescribeThing({name}), order_.place, false) != nullptr);
    });
    if (options.empty()) return first;
    if (order_.seed) {
      Random random(*order_.seed, absl::StrJoin(options, " or ") + Where());
      return options[random.Below(static_cast<int>(options.size()))];
    }
    if (others != nullptr) others->assign(options.begin() + 1, options.end());
    return options.front();
  }

  // A choice passes over what another line names, or the room would have two clocks.
  void DropRepeats(const Offer& choice, std::vector<std::string>& options) const {
    const auto is_repeat = [&](const std::string& name) {
      return !IsWanted(name) && !HasName(order_.replaced, name) &&
             absl::c_any_of(order_.offers, [&](const Offer& other) {
               return other.content.thing == name && other.content.per.empty() &&
                      name != choice.content.thing;
             });
    };
    std::erase_if(options, is_repeat);
  }

  // The thing that an offer comes to, after those that it takes the place of.
  std::vector<std::string> Settle(const Offer& offer, const std::string& per) {
    const facts::Content& content = offer.content;
    std::vector<std::string> names = {content.thing};
    if (offer.wanted) return names;
    if (!content.alternatives.empty()) {
      std::vector<std::string> options = names;
      options.insert(options.end(), content.alternatives.begin(), content.alternatives.end());
      if (per.empty() && order_.seed) DropRepeats(offer, options);
      std::vector<std::string> others;
      names = {Pick(std::move(options), content.origin.layer, &others)};
      for (const std::string& other : others) {
        Offer& listed = also_listed_.emplace_back(offer, per).first;
        listed.content.thing = other;
        listed.content.alternatives.clear();
        listed.content.likelihood /= static_cast<double>(others.size() + 1);
      }
    }
    while (const auto* stand_ins = facts::StandInsFor(order_.place, names.back())) {
      if (IsWanted(names.back())) break;
      std::string next = Pick(*stand_ins, 0);
      if (HasName(names, next)) break;
      names.push_back(std::move(next));
    }
    // A kind of the line's first thing is counted as one.
    if (names.front() != content.thing && facts_.IsKindOf(names.front(), content.thing)) {
      names.insert(names.begin(), content.thing);
    }
    return names;
  }

  // Why a thing that nobody asked for is left out. Null if it is not.
  const char* Objection(const facts::Thing& thing, const std::vector<std::string>& roles,
                        const Offer& offer) const {
    const auto named = [&](const std::string& word) {
      return AnswersTo(thing, word) || HasName(roles, word);
    };
    if (absl::c_any_of(order_.without, named)) return "you asked to leave it out";
    if (absl::c_any_of(order_.outnumbered, named)) return "you gave the number of these";
    if (HasName(order_.replaced, thing.name) ||
        absl::c_any_of(roles, [&](const auto& role) { return HasName(order_.replaced, role); })) {
      return "you chose another kind";
    }
    return Misfit(thing, order_.place, offer.content.likelihood == 1);
  }

  // So that seeds differ in what signs say and in the colour of what has several.
  void Vary(facts::Thing& thing) const {
    if (!order_.seed) return;
    Random random(*order_.seed, "looks of " + thing.name + Where());
    random.Shuffle(thing.shows);
    random.Shuffle(thing.colours);
  }

  void Take(const Offer& offer, const std::string& per) {
    const std::string& source = offer.content.origin.source;
    if (per == "window" && !order_.has_windows) {
      return Reject(offer.content.thing, source, "there is no window");
    }
    std::optional<Amount> amount = Draw(offer.content, per);
    if (!amount) return Reject(offer.content.thing, source, "not drawn with this seed");
    std::vector<std::string> roles = Settle(offer, per);
    const std::string name = std::move(roles.back());
    roles.pop_back();
    if (DependsOn(per, name)) return;

    Slot* slot = Find(name);
    if (slot == nullptr) {
      facts::Thing thing = name == offer.content.thing ? DescribeOffer(facts_, offer, order_.place)
                                                       : facts_.DescribeThing({name}, order_.place);
      const char* objection = offer.wanted ? nullptr : Objection(thing, roles, offer);
      if (objection != nullptr) return Reject(name, source, objection);
      Vary(thing);
      slot = by_name_[name] = &slots_.emplace_back();
      slot->item = {.raised = IsRaised(thing), .source = source, .reason = offer.reason};
      slot->item.thing = std::move(thing);
      slot->layer = offer.content.origin.layer;
    }
    for (const std::string& role : roles) {
      AddName(slot->roles, role);
      Reject(role, source, absl::StrCat(WithArticle(name), " takes its place"));
    }
    if (offer.is_grounded) slot->item.raised = false;
    slot->brings_host = slot->brings_host || offer.brings_host;
    if (offer.wanted) {
      slot->wish = &offer;
      return;
    }
    if (HasName(slot->item.thing.traits, "loose")) {
      amount->count = std::max(1, static_cast<int>(std::lround(amount->count * order_.clutter)));
      amount->per_square_metre *= order_.clutter;
    }
    if (HasName(slot->item.thing.traits, "unique") && per.empty()) {
      amount->count = std::min(amount->count, Unshown(slot->item));
      if (amount->count <= 0) return;
    }
    slot->item.amounts.push_back(*std::move(amount));
  }

  // Whether `per` means `host`. It means all its kinds unless the place has that very thing.
  bool CountsPer(const std::string& per, const Slot& slot) const {
    const facts::Thing& host = slot.item.thing;
    if (per == host.name || HasName(slot.roles, per)) return true;
    return !per.empty() && IsA(host, per) &&
           (HasName(order_.replaced, per) ||
            absl::c_none_of(order_.offers, [&](const Offer& o) { return o.content.thing == per; }));
  }

  // Takes what the place has for each `host`, and what that brings.
  void TakeFollowers(const Slot& slot) {
    const facts::Thing& host = slot.item.thing;
    std::vector<std::string> replaced;
    for (const Offer& offer : order_.offers) {
      if (!CountsPer(offer.content.per, slot)) continue;
      Take(offer, host.name);
      replaced.push_back(offer.content.thing);
    }
    if (!order_.brings) return;
    for (const facts::Content& brought : host.brings) {
      const auto replaces = [&](const std::string& had) {
        return facts_.IsKindOf(had, brought.thing);
      };
      if (absl::c_any_of(replaced, replaces) || Lacks(brought.thing, 0)) continue;
      Offer offer = {brought, absl::StrCat(WithArticle(host.name), " brings it")};
      offer.content.origin.layer = 0;  // All that the place lacks outranks it.
      Take(offer, host.name);
    }
  }

  static bool Plays(const Slot& slot, const std::string& kind) {
    return IsA(slot.item.thing, kind) || HasName(slot.roles, kind);
  }

  bool HasHost(const Item& item) const {
    const std::vector<facts::Relation>& relations = item.thing.relations;
    return !item.raised || absl::c_any_of(slots_, [&](const Slot& host) {
      if (!host.present || &host.item == &item) return false;
      bool tied = false;
      for (const facts::Relation& relation : relations) {
        if (!Plays(host, relation.object)) continue;
        if (relation.label == Label::kOnTop) return true;
        tied = true;
      }
      // It stands on the furniture that it is counted per, unless it has another tie to that.
      return !tied && !host.item.raised &&
             std::ranges::count(item.amounts, host.item.thing.name, &Amount::per) > 0;
    });
  }

  void BringHost(const Slot& slot) {
    if (!slot.brings_host) return;
    for (const facts::Relation& on : slot.item.thing.relations) {
      if (on.label != Label::kOnTop) continue;
      if (HasHost(slot.item)) return;
      const std::string example = facts_.ExampleOf(on.object);
      if (example.empty() || Find(example) != nullptr) continue;
      Take({.content = {.thing = example, .origin = {.source = slot.item.source}},
            .reason = absl::StrCat(WithArticle(slot.item.thing.name), " needs it to stand on"),
            .brings_host = true},
           "");
      Slot* host = Find(example);
      if (host != nullptr && slot.wish == nullptr) {
        host->item.amounts.back().likelihood = slot.item.amounts.front().likelihood;
      }
    }
  }

  // What goes may leave others orphaned, and they go too.
  void DropOrphans() {
    bool dropped = false;
    for (Slot& slot : slots_) {
      if (!slot.present) continue;
      Item& item = slot.item;
      std::erase_if(item.amounts, [&](const Amount& amount) {
        const Slot* host = Find(amount.per);
        return host != nullptr && !host->present;
      });
      const bool counted = slot.wish || !item.amounts.empty();
      if (counted && HasHost(item)) continue;
      if (slot.wish) {
        item.raised = false;
        continue;
      }
      Reject(item.thing.name, item.source,
             counted ? "there is nothing for it to stand on" : "what it goes with is not here");
      slot.present = false;
      dropped = true;
    }
    if (dropped) DropOrphans();
  }

  // Gives a wanted thing its number, shared evenly among its hosts where that comes out exactly.
  void GrantWish(Slot& slot) {
    std::vector<Amount>& amounts = slot.item.amounts;
    const Offer& wish = *slot.wish;
    if (!wish.placed_by.empty()) {
      std::erase_if(amounts, [&](const Amount& a) {
        return !a.per.empty() && !HasName(wish.placed_by, a.per);
      });
      if (HasName(wish.placed_by, "floor")) slot.item.raised = false;
    }
    const int wanted = *wish.wanted;
    const Slot* each = Find(wish.wanted_per);
    if (IsOpening(wish.wanted_per) ||
        (each != nullptr && each->present && !DependsOn(wish.wanted_per, slot.item.thing.name))) {
      amounts = {{.count = std::max(wanted, 1), .per = wish.wanted_per}};
      return;
    }
    if (wanted == 0 && !amounts.empty()) return;
    Amount amount = {.count = wanted > 0 ? wanted : static_cast<int>(wish.content.amount.low)};
    if (Slot* host = amounts.empty() ? nullptr : Find(amounts.front().per)) {
      const Item& hosts = Total(*host).item;
      const bool fixed = absl::c_all_of(
          hosts.amounts, [](const Amount& a) { return a.per_square_metre == 0 && a.per.empty(); });
      if (fixed && wanted % hosts.count == 0) {
        amount = {.count = wanted / hosts.count, .per = hosts.thing.name};
      }
    }
    amounts = {amount};
  }

  // Works out a thing's count and likelihood from those of its hosts.
  Slot& Total(Slot& slot) {
    if (std::exchange(slot.totalled, true)) return slot;
    if (slot.wish) GrantWish(slot);
    Item& item = slot.item;
    double count = 0;
    item.likelihood = slot.wish ? 1 : 0;
    for (const Amount& amount : item.amounts) {
      double sets = amount.per == "window" ? kTypicalWindows : 1;
      double likelihood = amount.likelihood;
      if (Slot* host = Find(amount.per)) {
        sets = Total(*host).item.count;
        likelihood *= host->item.likelihood;
      }
      count +=
          sets * std::max<double>(amount.count, std::round(amount.per_square_metre * order_.area));
      item.likelihood = std::max(item.likelihood, likelihood);
    }
    item.count = static_cast<int>(std::min(count, kMaxCount));
    return slot;
  }

  // A list is simply cut short. A room must still make sense.
  void Cut(std::vector<Slot*>& ranked, size_t limit) {
    for (size_t i = limit; i < ranked.size(); ++i) ranked[i]->present = false;
    ranked.resize(limit);
    if (!order_.seed) return;
    DropOrphans();
    for (Slot* slot : ranked) slot->totalled = !slot->present;
    for (Slot* slot : ranked) Total(*slot);
  }

  const facts::Facts& facts_;
  const Order& order_;
  const Homes homes_;
  std::deque<Slot> slots_;  // A deque, so that growing moves none.
  absl::flat_hash_map<std::string, Slot*> by_name_;
  // The alternatives that a list names after the first, each with what it is counted per.
  std::vector<std::pair<Offer, std::string>> also_listed_;
  Inventory inventory_;
};

}  // namespace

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

const char* Misfit(const facts::Thing& thing, const facts::Place& place, bool sure) {
  const auto shares = [](const auto& found_with, const auto& here) {
    return found_with.empty() ||
           absl::c_any_of(found_with, [&](const std::string& one) { return HasName(here, one); });
  };
  if (place.years && thing.years &&
      (thing.years->low > place.years->high || thing.years->high < place.years->low)) {
    return "it is of another age";
  }
  if (sure) return nullptr;
  if (place.years && !shares(thing.cultures, place.styles)) return "it is of another culture";
  if (!place.wealth.empty() && !shares(thing.wealth, place.wealth)) {
    return "it does not suit the wealth";
  }
  return nullptr;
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

Inventory TakeList(const facts::Facts& facts, const Order& order) {
  return Stocktaking(facts, order, HomesByHeadNoun(facts)).Run();
}

Inventory TakeInventory(const facts::Facts& facts, const Order& order) {
  return Stocktaking(facts, order).Run();
}

}  // namespace diorama::expander
