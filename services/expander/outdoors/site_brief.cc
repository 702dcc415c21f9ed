#include "services/expander/outdoors/site_brief.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/addition_words.h"
#include "common/bounds.h"
#include "common/facts/building_entries.h"
#include "common/facts/landscape_lines.h"
#include "common/parallel.h"
#include "common/words.h"
#include "services/expander/building/building_brief.h"
#include "services/expander/inventory/setting.h"
#include "services/expander/messages.h"
#include "services/expander/outdoors/landscape_draw.h"
#include "services/expander/prompt/tokens.h"

namespace diorama::expander {
namespace {

using Element = v1::Landscape::Element;

constexpr char kOpenSpace[] = "outdoors";
// Of one line. Further buildings are copies of these.
constexpr int kMostDesigns = 6;
constexpr int kMostEntered = 24;
constexpr int kMostLots = 600;
// What stands around a lone building, from the first to the last. A site has things for those.
constexpr absl::string_view kFirstInGrounds = "aircraft";
constexpr absl::string_view kLastInGrounds = "torii";
constexpr facts::Words<5> kBuiltOn = {"control tower", "hose tower", "minarets", "silo",
                                      "smokestacks"};

// The description, which is of the open ground, and of the main building if it names that or rooms.
struct Described {
  Prompt open;
  Prompt building;
};

void Restore(const SiteWords& said, const std::string& text, Prompt& prompt) {
  const std::vector<size_t> offsets = CodePointOffsets(text);
  for (Passage& passage : prompt.passages) {
    const int last = static_cast<int>(said.origins.size()) - 1;
    passage.start = said.origins[std::clamp(passage.start, 0, last)].first;
    passage.end =
        std::max(passage.start, said.origins[std::clamp(passage.end - 1, 0, last)].second);
    passage.text =
        text.substr(offsets[passage.start], offsets[passage.end] - offsets[passage.start]);
    if (said.building.empty() && passage.members.empty())
      absl::StrReplaceAll({{"room", said.site.name}}, &passage.reading);
  }
  std::erase_if(prompt.passages, [](const Passage& passage) { return passage.text.empty(); });
  for (Prompt& room : prompt.rooms) Restore(said, text, room);
}

absl::StatusOr<Described> ReadDescription(const Lexicon& lexicon, const RoomExpander& expander,
                                          const SiteWords& said, const std::string& text) {
  ASSIGN_OR_RETURN(Prompt whole, expander.read(said.rest));
  Restore(said, text, whole);
  Described read;
  if (whole.place_words.empty()) {
    read.open = std::move(whole.rooms.front());
    read.open.direction.merge(whole.direction);
    read.building.rooms.assign(whole.rooms.begin() + 1, whole.rooms.end());
    for (Prompt& room : read.building.rooms) {
      room.adjoins.clear();
      room.per.reset();
    }
  } else {
    read.open = whole;
  }
  Prompt& open = read.open;
  std::vector<std::string>& words = open.place_words;
  if (!said.building.empty()) {
    std::vector<Prompt> rooms = std::move(read.building.rooms);
    read.building = open;
    if (!rooms.empty()) read.building.rooms = std::move(rooms);
    Wishes& wishes = read.building.wishes;
    wishes.with.clear();
    wishes.relations.clear();
    wishes.width = wishes.depth = 0;
    wishes.only = false;
    read.building.passages.clear();
    read.building.like.clear();
    words.resize(words.size() - std::min(words.size(), said.site.words));
    // The rest is said of the building.
    std::erase_if(words, [&](const std::string& word) { return !IsStyle(lexicon.facts, word); });
  } else if (!words.empty()) {
    words.pop_back();
  }
  open.rooms.clear();
  open.like.clear();
  open.fabric = {};
  for (const auto& [field, value] : said.direction) open.direction.try_emplace(field, value);
  return read;
}

struct OpenGround {
  v1::ExpandReply reply;
  Prompt building;
  std::map<int, std::vector<std::string>> building_words;
};

// A site is of the age of its building, where it has none of its own.
void TakeStyles(const Lexicon& lexicon, const SiteWords& said, Prompt& open) {
  const facts::Facts& facts = lexicon.facts;
  if (open.direction.contains("period") || !facts.DescribePlace({said.site.entry}).period.empty())
    return;
  std::vector<std::string> entries = {facts::BuildingEntry(said.building), said.building};
  for (const SiteWords::Mention& setting : said.settings) entries.push_back(setting.site.entry);
  for (const std::string& entry : entries) {
    const facts::Place place = facts.DescribePlace({entry});
    if (place.styles.empty() && place.period.empty()) continue;
    const std::string& style = place.period.empty() ? place.styles.front() : place.period.front();
    if (IsStyle(facts, style)) return AddName(open.wishes.styles, style);
  }
}

absl::StatusOr<OpenGround> ExpandOpenGround(const Lexicon& lexicon, const RoomExpander& expander,
                                            const SiteWords& said, const v1::Brief& draft,
                                            std::optional<uint32_t> seed, int limit) {
  ASSIGN_OR_RETURN(Described read,
                   ReadDescription(lexicon, expander, said, DecodeText(draft.prompt())));
  const v1::SpaceBrief& asked = draft.spaces(0);
  v1::ExpandRequest request = RequestFor(draft, asked);
  if (!seed) request.clear_seed();
  request.set_limit(limit);
  Wishes& wishes = read.open.wishes;
  double width = std::exchange(wishes.width, 0);
  double depth = std::exchange(wishes.depth, 0);
  if (asked.wishes().width() != 0) width = asked.wishes().width(), depth = asked.wishes().depth();
  if (asked.room().width() != 0) width = asked.room().width(), depth = asked.room().depth();
  request.mutable_wishes()->clear_width();
  request.mutable_wishes()->clear_depth();
  if (width != 0 || depth != 0) {
    RETURN_IF_ERROR(
        CheckRange("the width of a site", width, facts::kMinSiteSide, facts::kMaxSiteSide, "m"));
    RETURN_IF_ERROR(
        CheckRange("the depth of a site", depth, facts::kMinSiteSide, facts::kMaxSiteSide, "m"));
  }
  const double scale = asked.wishes().scale() != 0 ? asked.wishes().scale()
                       : said.building.empty()     ? wishes.scale
                                                   : 0;
  LandscapeDraw draw(lexicon, said, seed, std::ceil(width), std::ceil(depth), scale);
  read.open.landscape = &draw;
  TakeStyles(lexicon, said, read.open);
  ASSIGN_OR_RETURN(v1::ExpandReply reply, expander.expand(std::move(read.open), request));

  v1::Place& place = *reply.mutable_place();
  place.set_name(said.site.name);
  std::vector<std::string> lineage;
  for (const std::string& kind : place.lineage()) {
    if (facts::NameOfSite(kind) != place.name()) AddName(lineage, facts::NameOfSite(kind));
  }
  place.mutable_lineage()->Assign(lineage.begin(), lineage.end());
  if (const std::string like = facts::NameOfSite(said.site.entry);
      like != place.name() && said.building.empty()) {
    reply.add_notes(absl::StrCat(Quoted(place.name()),
                                 " has no facts of its own, and is answered from ", Quoted(like)));
  }
  reply.mutable_phrases()->Add(said.phrases.begin(), said.phrases.end());
  std::stable_sort(reply.mutable_phrases()->begin(), reply.mutable_phrases()->end(),
                   [](const v1::Phrase& a, const v1::Phrase& b) { return a.start() < b.start(); });
  OpenGround ground = {.building = std::move(read.building),
                       .building_words = draw.building_words()};
  v1::Landscape landscape = std::move(draw).Finish(reply);
  *reply.mutable_landscape() = std::move(landscape);
  ground.reply = std::move(reply);
  return ground;
}

const v1::Landscape::Clause* Find(const Element& element, const std::string& word) {
  const auto found = std::ranges::find(element.clauses(), word, &v1::Landscape::Clause::word);
  return found == element.clauses().end() ? nullptr : &*found;
}

// Gives the building what its line says of its outside.
void Dress(const Element& element, v1::Brief& brief) {
  v1::Place& place = *brief.mutable_building()->mutable_place();
  const auto* const first = std::ranges::find(kAdditions, kFirstInGrounds);
  const auto* const last = std::ranges::find(kAdditions, kLastInGrounds);
  const v1::Landscape::Clause* with = Find(element, "with");
  const bool is_bare = with != nullptr && with->object() == "nothing";
  std::vector<std::string> styles(place.styles().begin(), place.styles().end());
  for (const auto* word = kAdditions.begin(); word != kAdditions.end(); ++word) {
    if (is_bare || (word >= first && word <= last && !HasName(kBuiltOn, *word)))
      std::erase(styles, StyleOfAddition(*word));
  }
  for (const v1::Landscape::Clause& clause : element.clauses()) {
    if (clause.word() != "with") continue;
    if (HasName(kAdditions, clause.object())) AddName(styles, StyleOfAddition(clause.object()));
    if (const auto* const part = std::ranges::find(facts::kParts, clause.object());
        part != facts::kParts.end()) {
      brief.mutable_spaces(0)->mutable_place()->mutable_architecture()->add_parts(
          static_cast<v1::Architecture::Part>(part - facts::kParts.begin()));
    }
  }
  place.mutable_styles()->Assign(styles.begin(), styles.end());
  v1::Finish& facade = *brief.mutable_building()->mutable_outside()->mutable_facade();
  if (!element.finish().material().empty()) facade = element.finish();
  if (!element.finish().colour().empty()) facade.set_colour(element.finish().colour());
}

struct LotOrder {
  Prompt words;
  v1::LotBrief* lot = nullptr;
};

absl::Status WriteLot(const Lexicon& lexicon, const RoomExpander& expander, const v1::Brief& site,
                      LotOrder& order) {
  v1::LotBrief& lot = *order.lot;
  const Element& element = site.landscape().elements(lot.element());
  Random random(site.seed(), lot.id());
  const auto seed = static_cast<uint32_t>(random.Next());
  v1::Brief draft;
  draft.set_seed(seed);
  draft.add_spaces();
  *draft.mutable_sources() = site.sources();
  const v1::Direction& settled = site.spaces(0).place().direction();
  v1::Direction& direction = *draft.mutable_direction() = site.direction();
  direction.set_period(settled.period());
  direction.set_wealth(settled.wealth());
  direction.set_condition(settled.condition());
  direction.set_time(settled.time());
  direction.set_look_seed(static_cast<uint32_t>(Random(settled.look_seed(), lot.id()).Next()));
  if (const auto* storeys = Find(element, "storeys");
      storeys != nullptr && order.words.storeys == 0) {
    order.words.storeys = random.Between(static_cast<int>(storeys->numbers(0)),
                                         static_cast<int>(storeys->numbers(1)));
  }
  if (!order.words.cellars) order.words.cellars = 0;
  ASSIGN_OR_RETURN(*lot.mutable_brief(),
                   lot.entered() ? WriteBuilding(lexicon, expander, order.words, draft, seed)
                                 : WriteShell(lexicon, expander, order.words, draft, seed));
  Dress(element, *lot.mutable_brief());
  return absl::OkStatus();
}

// The first building is the one that the prompt is about, or whose rooms it names.
absl::Status WriteLots(const Lexicon& lexicon, const RoomExpander& expander, const SiteWords& said,
                       const OpenGround& ground, v1::Brief& brief) {
  const bool has_rooms = !ground.building.rooms.empty();
  const bool all_entered = brief.has_interiors() ? brief.interiors() : said.interiors;
  std::vector<LotOrder> orders;
  std::map<std::string, int> numbers;
  int entered = 0;
  int lots = 0;
  for (int i = 0; i < brief.landscape().elements_size(); ++i) {
    Element& element = *brief.mutable_landscape()->mutable_elements(i);
    if (element.role() != "build") continue;
    std::vector<std::string> kinds = {element.kind()};
    for (const Element& part : element.parts()) kinds.push_back(part.kind());
    const bool is_backdrop =
        Find(element, "backdrop") != nullptr || Find(element, "distant") != nullptr;
    const bool fills = element.count() == 0 && (Find(element, "apart") ||
                                                Find(element, "in rows") || element.density() > 0);
    const int count = std::min(fills ? kMostLots : std::max(element.count(), 1), kMostLots - lots);
    if (!fills) lots += count;
    const int designs = std::min(
        count, std::max<int>(all_entered && !is_backdrop && !fills ? kMostEntered : kMostDesigns,
                             static_cast<int>(kinds.size())));
    for (int design = 0; design < designs; ++design) {
      std::string kind = kinds[design % kinds.size()];
      const bool is_main = orders.empty() && !is_backdrop;
      const bool is_itself = kind == facts::kItself || (is_main && kind == said.building);
      if (kind == facts::kItself) kind = said.building.empty() ? said.site.name : said.building;
      Prompt words = is_itself || is_main ? ground.building : Prompt();
      if (!is_itself && !said.building.empty()) words = {};
      if (words.place_words.empty()) words.place_words = SplitWords(kind);
      if (const auto own = ground.building_words.find(i); own != ground.building_words.end())
        words.place_words = own->second;
      v1::LotBrief& lot = *brief.add_lots();
      const std::string stem = absl::StrReplaceAll(NameKey(kind), {{" ", "_"}});
      lot.set_id(absl::StrCat(stem, "_", ++numbers[stem]));
      lot.set_element(i);
      const bool is_wanted =
          all_entered || (!brief.has_interiors() && has_rooms && !words.rooms.empty());
      lot.set_entered(is_wanted && !is_backdrop && entered < kMostEntered);
      entered += lot.entered() ? 1 : 0;
      lot.set_copies((count - design + designs - 1) / designs);
      if (is_itself) element.set_asked(true);
      orders.push_back({std::move(words), &lot});
    }
  }
  RETURN_IF_ERROR(TryInParallel(static_cast<int>(orders.size()), expander.threads, [&](int i) {
    return WriteLot(lexicon, expander, brief, orders[i]);
  }));
  if ((all_entered || has_rooms) && orders.empty())
    brief.add_notes("there is no building here to go into");
  for (v1::LotBrief& lot : *brief.mutable_lots()) {
    if (lot.entered()) brief.mutable_phrases()->MergeFrom(lot.brief().phrases());
    lot.mutable_brief()->clear_phrases();
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::optional<SiteWords>> AsksForSite(const Lexicon& lexicon,
                                                     const v1::Brief& draft) {
  const bool is_forced = draft.extent() == v1::Brief::SITE;
  const v1::Room& room = draft.spaces(0).room();
  const bool has_walls = draft.has_building() || !room.outline().empty() || !room.doors().empty() ||
                         !room.windows().empty();
  if (is_forced && has_walls) {
    return Invalid(
        "a site takes no walls or plan of rooms; give it a size, or leave out the extent");
  }
  if (has_walls || (!is_forced && draft.extent() != v1::Brief::AS_THE_PLACE) ||
      lexicon.facts.places().Find(facts::SiteEntry(facts::kAnySite)) == nullptr) {
    return std::nullopt;
  }
  RETURN_IF_ERROR(ReadName(draft.prompt(), "the prompt", kMaxPromptBytes).status());
  const std::string text = DecodeText(draft.prompt());
  std::optional<SiteWords> said = ReadSiteWords(lexicon, text, is_forced);
  if (!said) {
    if (!is_forced) return std::nullopt;
    std::vector<std::string> known;
    for (const std::string& name : lexicon.facts.places().AllNames()) {
      if (facts::IsSiteEntry(name)) known.push_back(facts::NameOfSite(name));
    }
    const std::string hint = DidYouMean(Suggest(NormalizeName(text), known));
    return absl::NotFoundError(absl::StrCat(Quoted(NormalizeName(text)),
                                            " names no place in the open and no building",
                                            hint.empty() ? "; start with its name" : hint));
  }
  if (const std::string reason = SaidOf(lexicon.facts, {.site = said->site}, "refused");
      !reason.empty()) {
    return absl::NotFoundError(absl::StrCat(Quoted(said->site.name), " makes no site: ", reason));
  }
  return said;
}

absl::StatusOr<v1::Brief> WriteSite(const Lexicon& lexicon, const RoomExpander& expander,
                                    const SiteWords& said, const v1::Brief& draft, uint32_t seed) {
  ASSIGN_OR_RETURN(OpenGround ground, ExpandOpenGround(lexicon, expander, said, draft, seed, 0));
  v1::Brief brief = draft;
  v1::SpaceBrief& space = *brief.mutable_spaces(0);
  if (space.id().empty()) space.set_id(kOpenSpace);
  space.set_open(true);
  FillSpace(ground.reply, space);
  brief.mutable_phrases()->Swap(ground.reply.mutable_phrases());
  brief.mutable_landscape()->Swap(ground.reply.mutable_landscape());
  *brief.mutable_ignored_words() = space.ignored_words();
  RETURN_IF_ERROR(WriteLots(lexicon, expander, said, ground, brief));
  return brief;
}

absl::StatusOr<v1::ExpandReply> ListSite(const Lexicon& lexicon, const RoomExpander& expander,
                                         const SiteWords& said, const v1::Brief& draft,
                                         std::optional<uint32_t> seed, int limit) {
  ASSIGN_OR_RETURN(OpenGround ground,
                   ExpandOpenGround(lexicon, expander, said, draft, seed, limit));
  return std::move(ground.reply);
}

}  // namespace diorama::expander
