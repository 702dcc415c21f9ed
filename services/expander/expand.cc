// The calls of the Expander service that read a prompt.
#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/space/measures.h"
#include "common/status.h"
#include "common/words.h"
#include "services/expander/handler.h"
#include "services/expander/inventory/direction.h"
#include "services/expander/inventory/look.h"
#include "services/expander/inventory/offers.h"
#include "services/expander/inventory/setting.h"
#include "services/expander/messages.h"
#include "services/expander/outdoors/landscape_draw.h"
#include "services/expander/prompt/prompt.h"
#include "services/expander/wishes/individuals.h"
#include "services/expander/wishes/wish_granting.h"

namespace diorama::expander {
namespace {

// The share of the side walls that is window, when one is wished for in a room that has none.
constexpr double kWishedGlazing = 0.2;

absl::StatusOr<Prompt> Parse(const Lexicon& lexicon, const std::string& prompt) {
  RETURN_IF_ERROR(ReadName(prompt, "the prompt", kMaxPromptBytes).status());
  return ParsePrompt(DecodeText(prompt), lexicon);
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
    if (auto set = ReadDirectionWords(lexicon.facts, word); set && !IsStyle(lexicon.facts, word)) {
      prompt.direction.try_emplace(set->field, set->value);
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
Wishes RoomWishes(const Wishes& said, const Wishes& given) {
  Wishes joined = {.styles = given.styles};
  for (const auto field :
       {&Wishes::width, &Wishes::depth, &Wishes::height, &Wishes::scale, &Wishes::clutter}) {
    joined.*field = given.*field != 0 ? given.*field : said.*field;
  }
  for (const std::string& style : said.styles) AddName(joined.styles, style);
  return joined;
}

v1::Place MakeSetting(const facts::Place& place, const std::vector<std::string>& names,
                      const Wishes& wishes, std::optional<uint32_t> seed) {
  v1::Place setting = DrawSetting(place, seed);
  std::vector<std::string> lineage;
  for (const std::string& name : names) AddName(lineage, name);
  setting.set_name(lineage.front());
  setting.mutable_lineage()->Add(lineage.begin() + 1, lineage.end());
  Copy(place.lineage, setting.mutable_lineage());
  if (wishes.scale != 0) setting.set_area(setting.area() * wishes.scale);
  if (wishes.width != 0) setting.set_area(wishes.width * wishes.depth);
  if (wishes.height != 0) setting.set_height(wishes.height);
  return setting;
}

double GlazingFor(const v1::Place& setting, bool has_windows, int wished) {
  if (!has_windows) return 0;
  if (wished > 0)
    return std::min(1.0, wished * ToMetres(kWindowWidth) / (2 * std::sqrt(setting.area())));
  return setting.glazing() > 0 ? setting.glazing() : kWishedGlazing;
}

void WriteNotes(const PlaceMatch& match, const Granted& granted, Prompt& prompt,
                v1::ExpandReply& reply) {
  if (reply.place().name() != match.like && prompt.landscape == nullptr) {
    reply.add_notes(absl::StrCat(Quoted(reply.place().name()),
                                 " has no facts of its own, and is answered from ",
                                 Quoted(match.like)));
  }
  for (const std::string& word : granted.ignored_words) AddName(prompt.ignored_words, word);
  if (!prompt.ignored_words.empty()) {
    const auto quote = [](std::string* out, const std::string& word) { *out += Quoted(word); };
    reply.add_notes("not understood: " + absl::StrJoin(prompt.ignored_words, ", ", quote));
  }
  Copy(prompt.ignored_words, reply.mutable_ignored_words());
  Copy(granted.notes, reply.mutable_notes());
}

absl::Status NothingKnown(const Lexicon& lexicon, const std::string& place, Sources sources) {
  const bool no_import = sources.conceptnet && lexicon.edges.count == 0;
  return absl::NotFoundError(absl::StrCat(
      "the chosen sources know of nothing in ", Quoted(place),
      no_import ? ", as no ConceptNet has been imported here" : "", "; add the source starter"));
}

}  // namespace

absl::StatusOr<Prompt> Handler::Read(const std::string& words) const {
  ASSIGN_OR_RETURN(Prompt prompt, Parse(lexicon_, words));
  if (prompt.place_words.empty() && prompt.rooms.empty()) {
    return absl::NotFoundError(Quoted(NormalizeName(DecodeText(words))) + " names no place" +
                               TrySomePlaces(lexicon_));
  }
  return prompt;
}

// Finds the place, gathers what each source says is in it, grants the wishes, and takes one room's
// inventory.
absl::StatusOr<v1::ExpandReply> Handler::ExpandRoom(Prompt prompt,
                                                    const v1::ExpandRequest& request) const {
  if (request.limit() < 0) return Invalid("limit: give 0 for all, or more");
  ASSIGN_OR_RETURN(const Sources sources, ReadSources(request.sources()));
  ASSIGN_OR_RETURN(const Wishes given, ReadWishes(request.wishes()));
  ASSIGN_OR_RETURN(PlaceMatch match, prompt.landscape != nullptr
                                         ? prompt.landscape->MatchFor(prompt.place_words)
                                         : FindPlace(lexicon_, prompt.place_words));
  if (!prompt.like.empty()) match = {prompt.like, prompt.like, kNoSense, match.other_words};
  const Likeness likeness = HeedImportedEdges(lexicon_, match);
  const Modifiers modifiers = ReadModifiers(lexicon_, match, prompt);
  RETURN_IF_ERROR(CheckWishes(prompt.wishes));
  RETURN_IF_ERROR(CheckWishes(given));

  const facts::Facts& facts = lexicon_.facts;
  const Wishes room = RoomWishes(prompt.wishes, given);
  const auto seed = request.has_seed() ? std::optional(request.seed()) : std::nullopt;
  std::vector<std::string> styles = room.styles;
  ASSIGN_OR_RETURN(const v1::Direction direction,
                   JoinDirection(facts, prompt.direction, request.direction(), seed, styles));
  Order order = {.place = DescribeInStyles(facts, match.like, styles),
                 .clutter = room.clutter == 0 ? 1 : room.clutter,
                 .brings = sources.starter,
                 .seed = seed,
                 .limit = static_cast<size_t>(request.limit())};
  v1::ExpandReply reply;
  v1::Place& setting = *reply.mutable_place();
  setting =
      MakeSetting(order.place, {modifiers.full_name, match.name, match.like}, room, order.seed);
  DrawLook(facts, match.like, styles, direction, setting);
  WriteFabric(prompt, setting);
  order.area = setting.area();
  order.has_windows = setting.glazing() > 0 || prompt.fabric.openings.contains("window");

  if (prompt.landscape != nullptr) prompt.landscape->Offer(setting, order);
  if (sources.starter) OfferFacts(order);
  const std::shared_ptr<const Harvest> harvest = harvests_.Get(lexicon_, match, sources);
  std::vector<Rejection> rejected;
  OfferFindings(facts, *harvest, sources, likeness, order, rejected);
  for (const ThingIdentity& thing : modifiers.namesakes)
    OfferNamesake(facts, thing, setting.name(), order);

  Granted granted = GrantWishes(lexicon_, {prompt.wishes, given}, order);
  if (order.offers.empty() && !granted.wishes.only && prompt.landscape == nullptr) {
    return NothingKnown(lexicon_, setting.name(), sources);
  }
  if (granted.windows == 0) granted.windows = setting.architecture().windows();
  setting.set_glazing(GlazingFor(setting, order.has_windows, granted.windows));
  if (order.has_windows && granted.windows > 0)
    granted.wishes.with.push_back({"window", granted.windows});
  WriteWishes(room, granted.wishes, *reply.mutable_wishes());

  Inventory inventory = seed ? TakeInventory(facts, order) : TakeList(facts, order);
  RemoveUsualSeats(granted, inventory);
  for (Item& item : inventory.items) {
    AddWordNetNames(lexicon_, item.thing);
    WriteItem(item, *reply.add_items());
  }
  WriteIndividuals(prompt, granted, reply);
  if (request.explain()) WriteRejections({inventory.rejected, rejected, harvest->rejected}, reply);
  WriteNotes(match, granted, prompt, reply);
  if (sources.conceptnet && lexicon_.edges.count > 0) reply.add_credits(kConceptNetCredit);
  return reply;
}

absl::StatusOr<std::string> Handler::PlaceNamedIn(const std::string& prompt) const {
  ASSIGN_OR_RETURN(const Prompt read, Parse(lexicon_, prompt));
  const std::vector<std::string>& words = read.place_words;
  const absl::StatusOr<PlaceMatch> match = FindPlace(lexicon_, words);
  return match.ok() ? match->name : absl::StrJoin(words, " ");
}

}  // namespace diorama::expander
