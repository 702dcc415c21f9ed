#include "services/expander/expand.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/status_macros.h"
#include "common/words.h"
#include "services/expander/inventory/offers.h"
#include "services/expander/inventory/styles.h"
#include "services/expander/prompt/prompt.h"
#include "services/expander/prompt/room_words.h"
#include "services/expander/wishes/wish_granting.h"

namespace diorama::expander {
namespace {

// The share of the side walls that is window, when one is wished for in a room that has none.
constexpr double kWishedGlazing = 0.2;
constexpr double kWindowWidth = 1.2;  // Metres, of a typical one.

Prompt Parse(const Lexicon& lexicon, const std::string& prompt) {
  const facts::Facts& facts = lexicon.facts;
  return ParsePrompt(prompt,
                     {.is_place = [&](const std::string& name) { return IsPlace(lexicon, name); },
                      .has_facts =
                          [&](const std::string& name) {
                            return lexicon.FindConcrete(facts.things(), name) != nullptr ||
                                   lexicon.FindConcrete(facts.places(), name) != nullptr;
                          },
                      .is_style = [&](const std::string& word) { return IsStyle(facts, word); }});
}

// What the words around a place's name say.
struct Modifiers {
  std::string full_name;  // The name with those that are neither adjective nor style.
  std::vector<ThingIdentity> namesakes;
};

Modifiers ReadModifiers(const Lexicon& lexicon, const PlaceMatch& match, Prompt& prompt) {
  Modifiers modifiers;
  std::vector<std::string> name = prompt.place_words;
  const size_t words_of_name = name.size() - match.other_words.size();
  for (const std::string& word : match.other_words) {
    const bool owner = word.ends_with("'s");
    const std::string stem = owner ? word.substr(0, word.size() - 2) : word;
    if (ApplyAdjective(word, prompt.wishes)) {
      std::erase(name, word);
    } else if (IsStyle(lexicon.facts, stem)) {
      AddName(prompt.wishes.styles, stem);
      // A futuristic study is a study, but a wizard's study is a place of its own.
      if (!owner && !IsPlace(lexicon, word)) std::erase(name, word);
    } else if (ThingIdentity thing = IdentifyThing(lexicon, word);
               !owner && thing.objection.empty()) {
      modifiers.namesakes.push_back(std::move(thing));
    } else {
      AddName(prompt.ignored_words, word);
    }
  }
  modifiers.full_name = name.size() == words_of_name ? match.name : absl::StrJoin(name, " ");
  return modifiers;
}

// The size, tidiness and styles of both. Where they differ, `given` wins.
void JoinRoomWishes(const Wishes& said, const Wishes& given, Wishes& joined) {
  for (const auto field :
       {&Wishes::width, &Wishes::depth, &Wishes::height, &Wishes::scale, &Wishes::clutter}) {
    joined.*field = given.*field != 0 ? given.*field : said.*field;
  }
  joined.styles = given.styles;
  for (const std::string& style : said.styles) AddName(joined.styles, style);
}

Setting MakeSetting(const facts::Place& place, const std::vector<std::string>& names,
                    const Wishes& wishes, std::optional<uint32_t> seed) {
  Setting setting = DrawSetting(place, seed);
  std::vector<std::string> lineage;
  for (const std::string& name : names) AddName(lineage, name);
  setting.name = lineage.front();
  setting.lineage.insert(setting.lineage.begin(), lineage.begin() + 1, lineage.end());
  if (wishes.scale != 0) setting.area *= wishes.scale;
  if (wishes.width != 0) setting.area = wishes.width * wishes.depth;
  if (wishes.height != 0) setting.height = wishes.height;
  return setting;
}

double GlazingFor(const Setting& setting, bool has_windows, int wished) {
  if (!has_windows) return 0;
  if (wished > 0) return std::min(1.0, wished * kWindowWidth / (2 * std::sqrt(setting.area)));
  return setting.glazing > 0 ? setting.glazing : kWishedGlazing;
}

void WriteNotes(const PlaceMatch& match, Expansion& expansion) {
  std::vector<std::string> notes;
  if (expansion.setting.name != match.like) {
    notes.push_back(absl::StrCat(Quoted(expansion.setting.name),
                                 " has no facts of its own, and is answered from ",
                                 Quoted(match.like)));
  }
  if (!expansion.ignored_words.empty()) {
    const auto quote = [](std::string* out, const std::string& word) { *out += Quoted(word); };
    notes.push_back("not understood: " + absl::StrJoin(expansion.ignored_words, ", ", quote));
  }
  expansion.notes.insert(expansion.notes.begin(), notes.begin(), notes.end());
}

absl::Status NothingKnown(const Lexicon& lexicon, const std::string& place, Sources sources) {
  const bool no_import = sources.conceptnet && lexicon.edges.imported_edges() == 0;
  return absl::NotFoundError(absl::StrCat(
      "the chosen sources know of nothing in ", Quoted(place),
      no_import ? ", as no ConceptNet has been imported here" : "", "; add the source starter"));
}

}  // namespace

absl::StatusOr<Expansion> Expand(const Lexicon& lexicon, const HarvestCache& harvests,
                                 const Query& query) {
  const facts::Facts& facts = lexicon.facts;
  Prompt prompt = Parse(lexicon, query.prompt);
  if (prompt.place_words.empty()) {
    return absl::NotFoundError(
        absl::StrCat(Quoted(query.prompt), " names no place", TrySomePlaces(lexicon)));
  }
  ASSIGN_OR_RETURN(const PlaceMatch match, FindPlace(lexicon, prompt.place_words));
  const Modifiers modifiers = ReadModifiers(lexicon, match, prompt);
  RETURN_IF_ERROR(CheckWishes(prompt.wishes));
  RETURN_IF_ERROR(CheckWishes(query.wishes));

  Expansion expansion = {.ignored_words = prompt.ignored_words};
  Wishes& wishes = expansion.wishes;
  JoinRoomWishes(prompt.wishes, query.wishes, wishes);
  Order order = {.place = DescribeInStyles(facts, match.like, wishes.styles),
                 .clutter = wishes.clutter == 0 ? 1 : wishes.clutter,
                 .brings = query.sources.starter,
                 .seed = query.seed,
                 .limit = query.limit};
  Setting& setting = expansion.setting =
      MakeSetting(order.place, {modifiers.full_name, match.name, match.like}, wishes, query.seed);
  order.area = setting.area;
  order.has_windows = setting.glazing > 0;

  if (query.sources.starter) OfferFacts(order);
  const std::shared_ptr<const Harvest> harvest = harvests.Get(lexicon, match, query.sources);
  std::vector<Rejection> rejected;
  OfferFindings(facts, *harvest, query.sources, order, rejected);
  for (const ThingIdentity& thing : modifiers.namesakes)
    OfferNamesake(facts, thing, setting.name, order);

  Granted granted = GrantWishes(lexicon, {prompt.wishes, query.wishes}, order);
  if (order.offers.empty()) return NothingKnown(lexicon, setting.name, query.sources);
  wishes.with = std::move(granted.wishes.with);
  wishes.without = std::move(granted.wishes.without);
  wishes.relations = std::move(granted.wishes.relations);
  for (const std::string& word : granted.ignored_words) AddName(expansion.ignored_words, word);
  expansion.notes = std::move(granted.notes);
  wishes.only = granted.wishes.only;
  setting.glazing = GlazingFor(setting, order.has_windows, granted.windows);
  if (order.has_windows && granted.windows > 0) wishes.with.push_back({"window", granted.windows});

  Inventory& inventory = expansion.inventory = TakeInventory(facts, order);
  for (Item& item : inventory.items) AddWordNetNames(lexicon, item.thing);
  if (query.explain) {
    rejected.insert(rejected.end(), harvest->rejected.begin(), harvest->rejected.end());
    AddRejections(rejected, inventory);
  }
  WriteNotes(match, expansion);
  if (query.sources.conceptnet && lexicon.edges.imported_edges() > 0) {
    expansion.credits.emplace_back(kConceptNetCredit);
  }
  return expansion;
}

std::vector<std::optional<Item>> LookUpThings(const Lexicon& lexicon, const std::string& place,
                                              const std::vector<std::string>& names) {
  Order order;
  if (const auto match =
          place.empty() ? absl::NotFoundError("") : FindPlace(lexicon, SplitWords(place));
      match.ok()) {
    order.place = DescribeInStyles(lexicon.facts, match->like, {});
    order.area = DrawSetting(order.place, {}).area;
    OfferFacts(order);
  }
  Wishes wishes;
  for (const std::string& name : names) wishes.with.push_back({name});
  const Granted granted = GrantWishes(lexicon, {wishes}, order);
  const std::vector<Item> items = TakeInventory(lexicon.facts, order).items;
  std::vector<std::optional<Item>> things;
  for (const std::string& name : granted.meant) {
    const auto item =
        std::ranges::find_if(items, [&](const Item& it) { return it.thing.name == name; });
    things.push_back(item == items.end() ? std::nullopt : std::optional(*item));
    if (things.back()) AddWordNetNames(lexicon, things.back()->thing);
  }
  return things;
}

std::string PlaceNamedIn(const Lexicon& lexicon, const std::string& prompt) {
  const std::vector<std::string> words = Parse(lexicon, prompt).place_words;
  const absl::StatusOr<PlaceMatch> match = FindPlace(lexicon, words);
  return match.ok() ? match->name : absl::StrJoin(words, " ");
}

}  // namespace diorama::expander
