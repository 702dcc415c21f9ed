#include "common/facts/facts.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/facts/building_entries.h"
#include "common/facts/entries.h"
#include "common/facts/landscape_lines.h"
#include "common/facts/stand_ins.h"
#include "common/parallel.h"
#include "common/status.h"
#include "common/words.h"

namespace diorama::facts {
namespace {

using Item = Catalog::Item;

// The known ones of `names` and all their ancestors, in the order in which their facts apply.
std::vector<const Item*> FarthestFirst(const Catalog& catalog,
                                       const std::vector<std::string>& names) {
  constexpr size_t kUsualDepth = 8;
  std::vector<const Item*> order;
  order.reserve(kUsualDepth);
  const auto add = [&](const Item* item) {
    if (!absl::c_linear_search(order, item)) order.push_back(item);
  };
  for (auto name = names.rbegin(); name != names.rend(); ++name) {
    if (const Item* item = catalog.Find(*name)) {
      std::for_each(item->lineage.rbegin(), item->lineage.rend(), add);
      add(item);
    }
  }
  return order;
}

bool HasSize(const Item& thing) {
  const auto states_size = [](const Item* item) {
    return absl::c_any_of(item->entries, [](const Entry& entry) { return entry.states_size; });
  };
  return states_size(&thing) || absl::c_any_of(thing.lineage, states_size);
}

template <typename Subject>
void Name(const std::vector<const Item*>& order, Subject& subject) {
  subject.name = order.back()->name();
  subject.abstract = order.back()->abstract();
  subject.synonyms = order.back()->synonyms;
  subject.lineage.reserve(order.size() - 1);
  for (auto item = order.rbegin() + 1; item != order.rend(); ++item) {
    subject.lineage.push_back((*item)->name());
  }
}

// That the places which a line names exist.
void CheckRooms(const Catalog& places, const Entry& entry, std::vector<std::string>& faults) {
  Place said;
  for (const Entry::PlaceLine& line : entry.place_lines) {
    if (!line.line.mentions.empty()) continue;
    said.landscape.clear();
    line.line.apply(said, {});
    std::vector<std::string> names = std::exchange(said.adjoins, {});
    for (auto* more : {&said.entrance, &said.corridor}) {
      names.insert(names.end(), more->begin(), more->end());
      more->clear();
    }
    for (const Content& room : std::exchange(said.rooms, {})) {
      names.insert(names.end(), room.alternatives.begin(), room.alternatives.end());
      names.push_back(room.thing);
      if (room.per != kStorey) names.push_back(room.per);
    }
    for (const std::string& name : names) {
      if (name.empty() || name == kItself || places.Find(name) || HasEnough(faults)) continue;
      faults.push_back(
          absl::StrCat(entry.file, ":", line.number, ": ", places.Undefined(name, "place")));
    }
  }
}

// That what sites put, grow and mix is a thing or a mix.
void CheckSites(const Catalog& places, const Catalog& things, std::vector<std::string>& faults) {
  std::set<std::string> known = {"nothing"};
  std::vector<std::tuple<const Entry*, int, LandscapeLine>> lines;
  for (const Item& item : places.items()) {
    if (!IsSiteEntry(item.name())) continue;
    for (const Entry& entry : item.entries) {
      Place said;
      for (const Entry::PlaceLine& line : entry.place_lines) {
        said.landscape.clear();
        line.line.apply(said, {});
        if (said.landscape.empty()) continue;
        LandscapeLine& one = said.landscape.front();
        if (one.role == "mix") known.insert(one.name);
        if (HasName(Words<4>{"put", "grow", "mix", "border"}, one.role))
          lines.emplace_back(&entry, line.number, std::move(one));
      }
    }
  }
  for (const auto& [entry, number, line] : lines) {
    for (const std::vector<std::string>& kinds : line.choices) {
      for (const std::string& kind : kinds) {
        const Item* thing = things.Find(kind);
        if (known.contains(kind) || (thing != nullptr && HasSize(*thing)) || HasEnough(faults) ||
            (line.role == "border" && HasName(kFences, kind))) {
          continue;
        }
        faults.push_back(absl::StrCat(entry->file, ":", number, ": ",
                                      thing == nullptr
                                          ? things.Undefined(kind, "thing")
                                          : Quoted(kind) + " has no size; name one of its kinds"));
      }
    }
  }
}

// Those of things or of places, amendments last: one may add to what a later file defines.
std::vector<Entry> TakeEntries(std::vector<std::vector<Entry>>& files, bool places) {
  std::vector<Entry*> order;
  for (std::vector<Entry>& entries : files) {
    for (Entry& entry : entries) {
      if (entry.is_place == places) order.push_back(&entry);
    }
  }
  std::ranges::stable_partition(order, [](const Entry* entry) { return !entry->amends; });
  std::vector<Entry> taken;
  taken.reserve(order.size());
  for (Entry* entry : order) taken.push_back(std::move(*entry));
  return taken;
}

}  // namespace

absl::StatusOr<Facts> Facts::Read(const std::vector<File>& files, int threads) {
  std::vector<std::vector<Entry>> entries(files.size());
  std::vector<std::vector<std::string>> file_faults(files.size());
  ParallelFor(static_cast<int>(files.size()), threads,
              [&](int i, int) { ReadEntries(files[i], entries[i], file_faults[i]); });
  std::vector<std::string> faults;
  for (const auto& more : file_faults) faults.insert(faults.end(), more.begin(), more.end());

  Catalog things(TakeEntries(entries, /*places=*/false), faults);
  std::vector<Entry> place_entries = TakeEntries(entries, /*places=*/true);
  for (Entry& entry : place_entries) {
    for (Entry::ThingLine& line : entry.thing_lines) {
      if (const Item* thing = things.Find(line.thing)) line.thing = thing->name();
    }
  }
  Catalog places(std::move(place_entries), faults);
  Facts facts(std::move(things), std::move(places));
  std::array<std::vector<std::string>, 4> found;
  ParallelFor(found.size(), threads, [&](int check, int) {
    if (check == 3) return CheckSites(facts.places(), facts.things(), found[check]);
    for (const Item& item : (check == 0 ? facts.things() : facts.places()).items()) {
      for (const Entry& entry : item.entries) {
        if (check == 2) {
          // A site names no rooms.
          if (!IsSiteEntry(entry.name)) CheckRooms(facts.places(), entry, found[check]);
        } else {
          facts.CheckMentions(entry, found[check]);
        }
      }
    }
  });
  for (const auto& more : found) faults.insert(faults.end(), more.begin(), more.end());
  if (faults.empty()) return facts;
  if (HasEnough(faults)) {
    faults.resize(kMaxFaultsShown);
    faults.emplace_back("and more");
  }
  return Invalid(absl::StrJoin(faults, "\n"));
}

void Facts::CheckMentions(const Entry& entry, std::vector<std::string>& faults) const {
  const auto check = [&](const auto& lines) {
    for (const auto& line : lines) {
      for (const Mention& mention : line.line.mentions) {
        if (HasEnough(faults)) return;
        const Item* thing = things_->Find(mention.name);
        std::string fault;
        if (thing == nullptr) {
          fault = things_->Undefined(mention.name, "thing");
        } else if (mention.needs_size && !HasSize(*thing)) {
          fault = absl::StrCat(Quoted(mention.name), " has no size; give it one, or a \"kind of\"");
        }
        if (!fault.empty())
          faults.push_back(absl::StrCat(entry.file, ":", line.number, ": ", fault));
      }
    }
  };
  check(entry.thing_lines);
  check(entry.place_lines);
}

void Facts::UseOwnName(std::string& name) const {
  if (name.empty() || HasName(kShellParts, name)) return;
  if (const Item* thing = things_->Find(name); thing && thing->name() != name) name = thing->name();
}

void Facts::Settle(std::vector<Content>& contents) const {
  absl::flat_hash_map<std::string, int> nearest(contents.size());
  for (Content& content : contents) {
    UseOwnName(content.thing);
    UseOwnName(content.per);
    for (std::string& other : content.alternatives) UseOwnName(other);
    nearest.try_emplace(content.thing, content.origin.layer);
  }
  std::erase_if(contents, [&](const Content& content) {
    return content.origin.layer < nearest[content.thing];
  });
}

Place Facts::DescribePlace(const std::vector<std::string>& names) const {
  Place place;
  const std::vector<const Item*> order = FarthestFirst(*places_, names);
  if (order.empty()) return place;
  Name(order, place);
  size_t lines = 0;
  for (const Item* item : order) lines += item->entries.front().place_lines.size();
  place.has.reserve(lines);
  int layer = 0;
  for (const Item* item : order) {
    for (const Entry& entry : item->entries) {
      const Origin origin = {item->name(), entry.source, ++layer};
      for (const Entry::PlaceLine& line : entry.place_lines) line.line.apply(place, origin);
    }
  }
  Settle(place.has);
  for (Content& lacked : place.lacks) {
    UseOwnName(lacked.thing);
    for (std::string& stand_in : lacked.alternatives) UseOwnName(stand_in);
  }
  std::erase_if(place.has, [&](const Content& had) {
    return absl::c_any_of(place.lacks, [&](const Content& lacked) {
      return lacked.alternatives.empty() && lacked.origin.layer > had.origin.layer &&
             IsKindOf(had.thing, lacked.thing);
    });
  });
  return place;
}

Thing Facts::DescribeThing(const std::vector<std::string>& names, const Place& place) const {
  Thing thing;
  const auto known =
      absl::c_find_if(names, [&](const std::string& name) { return things_->Find(name); });
  if (known == names.end()) return thing;
  const std::vector<const Item*> order = FarthestFirst(*things_, {*known});
  Name(order, thing);

  int layer = 0;
  const auto apply = [&](const Item& owner, const Item& kind, Thing& to) {
    for (const Entry& entry : owner.entries) {
      ++layer;
      for (const Entry::ThingLine& line : entry.thing_lines) {
        if (&owner != &kind && line.thing != kind.name()) continue;
        line.line.apply(to, {owner.name(), entry.source, layer});
      }
    }
  };
  for (const Item* kind : order) apply(*kind, *kind, thing);
  const std::vector<std::string> roles = RolesOf(place, thing.name);
  for (size_t i = place.lineage.size() + 1; i-- > 0;) {
    const Item* owner = places_->Find(i == 0 ? place.name : place.lineage[i - 1]);
    if (owner == nullptr) continue;
    // A stand-in goes where the place puts what it replaces, but keeps its own size and ways.
    for (const std::string& role : roles) {
      const Item* replaced = things_->Find(role);
      if (absl::c_linear_search(order, replaced)) continue;
      Thing played = {.brings = std::move(thing.brings), .relations = std::move(thing.relations)};
      apply(*owner, *replaced, played);
      thing.brings = std::move(played.brings);
      thing.relations = std::move(played.relations);
    }
    for (const Item* kind : order) apply(*owner, *kind, thing);
  }
  Settle(thing.brings);
  for (Relation& relation : thing.relations) UseOwnName(relation.object);
  return thing;
}

std::string Facts::ExampleOf(const std::string& kind) const {
  const Item* broad = things_->Find(kind);
  if (broad == nullptr) return "";
  const auto real = [](const Item& item) { return !item.abstract() && HasSize(item); };
  if (real(*broad)) return broad->name();
  for (const Item& item : things_->items()) {
    if (absl::c_linear_search(item.lineage, broad) && real(item)) return item.name();
  }
  return "";
}

bool Facts::IsKindOf(const std::string& thing, const std::string& kind) const {
  const Item* narrow = things_->Find(thing);
  const Item* broad = things_->Find(kind);
  return narrow != nullptr && (narrow == broad || absl::c_linear_search(narrow->lineage, broad));
}

}  // namespace diorama::facts
