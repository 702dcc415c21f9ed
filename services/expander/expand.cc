#include "services/expander/expand.h"

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/status_macros.h"
#include "common/words.h"
#include "services/expander/offers.h"
#include "services/expander/prompt/prompt.h"
#include "services/expander/wish_granting.h"

namespace diorama::expander {
namespace {

// The share of the side walls that is window, when one is wished for in a room that has none.
constexpr double kWishedGlazing = 0.2;

Prompt Parse(const Lexicon& lexicon, const std::string& prompt) {
  return ParsePrompt(prompt, [&](const std::string& name) { return IsPlace(lexicon, name); });
}

bool IsStyle(const facts::Facts& facts, const std::string& word) {
  return absl::c_any_of(facts.places().items(), [&](const facts::Catalog::Item& place) {
    return HasName(facts.DescribePlace({place.name()}).styles, word);
  });
}

// What the words around a place's name say.
struct Modifiers {
  std::string full_name;  // The name with those that are neither adjective nor style.
  std::vector<ThingIdentity> namesakes;
};

Modifiers ReadModifiers(const Lexicon& lexicon, const PlaceMatch& match, Prompt& prompt) {
  Modifiers modifiers;
  std::vector<std::string> name = prompt.place_words;
  std::vector<std::string> ignored;
  for (const std::string& word : match.other_words) {
    std::string style = NameKey(word);
    std::erase(style, ' ');
    const auto* thing = lexicon.FindConcrete(lexicon.facts.things(), word);
    if (ApplyAdjective(word, prompt.wishes)) {
      std::erase(name, word);
    } else if (IsStyle(lexicon.facts, style)) {
      AddName(prompt.wishes.styles, style);
      std::erase(name, word);
    } else if (thing != nullptr && !absl::StrContains(word, "'")) {
      modifiers.namesakes.push_back({thing->name()});
    } else {
      AddName(ignored, word);
    }
  }
  prompt.ignored_words.insert(prompt.ignored_words.begin(), ignored.begin(), ignored.end());
  const bool plain = ignored.empty() && modifiers.namesakes.empty();
  modifiers.full_name = plain ? match.name : absl::StrJoin(name, " ");
  return modifiers;
}

// The size, tidiness and styles of both. Where they differ, `given` wins.
void JoinRoomWishes(const Wishes& said, const Wishes& given, Wishes& joined) {
  for (const auto field : {&Wishes::width, &Wishes::depth, &Wishes::scale, &Wishes::clutter}) {
    joined.*field = given.*field != 0 ? given.*field : said.*field;
  }
  joined.styles = given.styles;
  for (const std::string& style : said.styles) AddName(joined.styles, style);
}

// A style that a family of places is known by brings that family's floor, walls and light.
void ApplyStyles(const facts::Facts& facts, std::vector<std::string> styles, facts::Place& place) {
  if (styles.empty()) return;
  for (const facts::Catalog::Item& item : facts.places().items()) {
    if (!item.abstract() || HasName(place.styles, styles.front())) continue;
    const facts::Place family = facts.DescribePlace({item.name()});
    if (family.styles.empty() || family.styles.front() != styles.front()) continue;
    for (const auto finish : {&facts::Place::floor, &facts::Place::walls, &facts::Place::dado}) {
      place.*finish = family.*finish;
    }
    for (const auto word : {&facts::Place::door, &facts::Place::window, &facts::Place::light}) {
      place.*word = family.*word;
    }
    break;
  }
  for (const std::string& style : place.styles) AddName(styles, style);
  place.styles = std::move(styles);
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
  return setting;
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
      "the chosen sources know of nothing in ", Quoted(place), "; ",
      no_import ? "run `diorama knowledge import`, or " : "", "add the source starter"));
}

}  // namespace

absl::StatusOr<Expansion> Expand(const Lexicon& lexicon, const HarvestCache& harvests,
                                 const Query& query) {
  const facts::Facts& facts = lexicon.facts;
  Prompt prompt = Parse(lexicon, query.prompt);
  if (prompt.place_words.empty()) {
    return absl::NotFoundError(
        absl::StrCat(Quoted(query.prompt), " names no place; `diorama places` lists some"));
  }
  ASSIGN_OR_RETURN(const PlaceMatch match, FindPlace(lexicon, prompt.place_words));
  const Modifiers modifiers = ReadModifiers(lexicon, match, prompt);
  RETURN_IF_ERROR(CheckWishes(prompt.wishes));
  RETURN_IF_ERROR(CheckWishes(query.wishes));

  Expansion expansion = {.ignored_words = prompt.ignored_words};
  Wishes& wishes = expansion.wishes;
  JoinRoomWishes(prompt.wishes, query.wishes, wishes);
  Order order = {.place = facts.DescribePlace({match.like}),
                 .clutter = wishes.clutter == 0 ? 1 : wishes.clutter,
                 .brings = query.sources.starter,
                 .seed = query.seed,
                 .limit = query.limit};
  ApplyStyles(facts, wishes.styles, order.place);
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
  if (order.has_windows != (setting.glazing > 0))
    setting.glazing = order.has_windows ? kWishedGlazing : 0;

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

std::string PlaceNamedIn(const Lexicon& lexicon, const std::string& prompt) {
  const std::vector<std::string> words = Parse(lexicon, prompt).place_words;
  const absl::StatusOr<PlaceMatch> match = FindPlace(lexicon, words);
  return match.ok() ? match->name : absl::StrJoin(words, " ");
}

}  // namespace diorama::expander
