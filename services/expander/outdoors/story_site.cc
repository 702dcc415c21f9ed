#include "services/expander/outdoors/story_site.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "common/addition_words.h"
#include "common/facts/landscape_lines.h"
#include "common/status.h"
#include "common/words.h"
#include "services/expander/outdoors/defined_terrain.h"
#include "services/expander/outdoors/site_brief.h"
#include "services/expander/outdoors/site_lines.h"

namespace diorama::expander {
namespace {

using Element = v1::Landscape::Element;

constexpr double kShare = 0.25;     // Of the site's usual area.
constexpr double kForHouses = 1.2;  // Times its sides, if it has several.
// Trees are drawn smaller, so there is room for more.
constexpr double kMoreTrees = 3;
// Metres.
constexpr double kShortestSide = 13;
constexpr double kLongestSide = 21;
constexpr double kTree = 4;  // High.
constexpr double kStreet = 6.5;
constexpr double kPavement = 1.2;
constexpr double kTreeLine = 2.5;  // Wide.
constexpr double kUsualSide = 40;  // Of a whole site.
constexpr double kHighestRelief = 3;
constexpr double kHighestShore = 0.4;
constexpr double kHighestBank = 1;
constexpr double kHighestFence = 1.6;
constexpr double kHighestHouse = 7;
constexpr int kMostStoreys = 2;
constexpr int kFewLocations = 8;

v1::Brief DraftOf(const std::string& words, v1::Brief::Extent extent) {
  v1::Brief draft;
  draft.add_spaces();
  draft.set_prompt(words);
  draft.set_extent(extent);
  return draft;
}

// A site that is also called "sand terrain" is what the terrain "sand" means.
std::string WordsOfTerrain(const Lexicon& lexicon, const std::string& terrain) {
  const std::vector<std::string> words = SplitWords(NormalizeName(terrain) + " terrain");
  const std::optional<SiteMatch> site = FindKnownSite(lexicon, words);
  return site && site->words == words.size() ? site->name : terrain;
}

absl::StatusOr<SiteWords> ReadTerrain(const Lexicon& lexicon, const std::string& words) {
  ASSIGN_OR_RETURN(std::optional<SiteWords> said,
                   AsksForSite(lexicon, DraftOf(words, v1::Brief::SITE)));
  if (!said) return absl::NotFoundError("the facts have no places in the open");
  return *std::move(said);
}

bool Has(const Element& element, const char* word) {
  return std::ranges::count(element.clauses(), word, &v1::Landscape::Clause::word) > 0;
}

void PlantMoreTrees(const v1::SpaceBrief& space, Element& element) {
  const auto thing = std::ranges::find(space.things(), element.kind(), &v1::Thing::name);
  if (element.role() != "grow" || thing == space.things().end() || thing->size().height() < kTree)
    return;
  const auto at = std::ranges::find(element.clauses(), "edge", &v1::Landscape::Clause::object);
  const bool lines_the_edge = at != element.clauses().end();
  if (lines_the_edge) element.mutable_size()->set_width(kTreeLine);
  element.set_density(std::min(element.density() * kMoreTrees * (lines_the_edge ? 2 : 1), 100.0));
}

void Shrink(double times, double most_wide, double most_deep, v1::Size& size) {
  size.set_width(std::min(size.width() * times, most_wide));
  size.set_depth(std::min(size.depth() * times, most_deep));
}

// What is measured against the site shrinks with it, and what is measured against a person less.
void Shrink(double times, const v1::Landscape& whole, bool has_sea, Element& element) {
  const std::string& role = element.role();
  v1::Size& size = *element.mutable_size();
  const bool is_land = HasName(facts::Words<5>{"relief", "water", "plot", "patch", "mark"}, role);
  if (is_land) Shrink(times, whole.width(), whole.depth(), size);
  if (role == "relief") {
    if (size.height() == 0) size.set_height(element.kind() == "rolling" ? 1 : kHighestRelief);
    size.set_height(std::min(times * size.height(), has_sea ? kHighestShore : kHighestRelief));
  }
  if (role == "way") {
    const bool is_street = element.kind() == "street";
    if (size.width() == 0 && (is_street || element.kind() == "road")) size.set_width(kStreet);
    if (is_street && !Has(element, "pavement")) {
      element.add_clauses()->set_word("pavement");
      element.mutable_clauses()->rbegin()->add_numbers(kPavement);
    }
    size.set_width(std::max(size.width() * std::sqrt(times), std::min(size.width(), 1.4)));
    size.set_depth(size.depth() * times);
  }
  if (role == "fence") size.set_height(std::min(size.height(), kHighestFence));
  if (role == "build") {
    if (size.width() == 0) size.set_width(kLongestSide / 2);
    if (size.depth() == 0) size.set_depth(0.75 * size.width());
    Shrink(std::sqrt(times), 0.28 * whole.width(), 0.22 * std::min(whole.width(), whole.depth()),
           size);
    size.set_height(std::min(size.height(), kHighestHouse));
  }
  for (v1::Landscape::Clause& clause : *element.mutable_clauses()) {
    const bool is_spacing = clause.word() == "every" || clause.word() == "back";
    for (double& number : *clause.mutable_numbers()) {
      if (clause.word() == "pavement") number = std::min(number, kPavement);
      if (clause.word() == "below") number = std::min(number, kHighestBank);
      if ((is_spacing && (is_land || role == "way" || role == "build")) ||
          (clause.word() == "back" && number > 1)) {
        number *= times;
      }
    }
  }
}

void FitToAStory(int locations, v1::Brief& site) {
  v1::Landscape& land = *site.mutable_landscape();
  const double drawn = std::sqrt(land.width() * land.depth());
  if (!land.exact()) {
    const double longest = std::clamp(kLongestSide * std::sqrt(1.0 * kFewLocations / locations),
                                      kShortestSide, kLongestSide);
    const bool has_houses = std::ranges::any_of(land.elements(), [](const Element& it) {
      return it.role() == "build" && (it.count() > 1 || Has(it, "apart"));
    });
    const auto fit = [&](double side, double most) {
      return std::round(std::clamp(side, kShortestSide, std::max(most, kShortestSide)) *
                        (has_houses ? kForHouses : 1));
    };
    land.set_width(fit(land.width(), longest));
    land.set_depth(fit(land.depth(), 0.85 * longest));
  }
  const double side = std::sqrt(land.width() * land.depth());
  const double times =
      std::min(1.0, land.exact() ? side / kUsualSide : std::sqrt(kShare) * side / drawn);
  const bool has_sea = std::ranges::count(land.elements(), "sea", &Element::kind) > 0;
  for (Element& element : *land.mutable_elements()) {
    Shrink(times, land, has_sea, element);
    PlantMoreTrees(site.spaces(0), element);
  }
  for (v1::LotBrief& lot : *site.mutable_lots()) {
    v1::BuildingBrief& building = *lot.mutable_brief()->mutable_building();
    building.set_storeys(std::min(building.storeys(), kMostStoreys));
    // It would be wider than the house.
    auto& styles = *building.mutable_place()->mutable_styles();
    styles.erase(std::remove(styles.begin(), styles.end(), StyleOfAddition("portico")),
                 styles.end());
  }
}

// The props were wished for so that their facts come back, but nobody asked for more like them.
void ForgetProps(v1::SpaceBrief& space, v1::Landscape& land) {
  std::set<std::string> kinds;
  for (const v1::Object& object : space.objects()) {
    if (object.has_prop()) kinds.insert(object.category());
  }
  auto& wanted = *space.mutable_wishes()->mutable_with();
  const auto is_prop = [&](const v1::WantedThing& it) { return kinds.contains(it.name()); };
  wanted.erase(std::remove_if(wanted.begin(), wanted.end(), is_prop), wanted.end());
  for (Element& element : *land.mutable_elements()) {
    if (kinds.contains(element.kind())) element.set_asked(false);
  }
}

}  // namespace

bool MeansASite(const Lexicon& lexicon, const std::string& words) {
  const auto said = AsksForSite(lexicon, DraftOf(words, v1::Brief::AS_THE_PLACE));
  return said.ok() && said->has_value();
}

std::optional<std::string> SiteNamedBy(const Lexicon& lexicon, const std::string& words) {
  const std::vector<std::string> name = SplitWords(NormalizeName(words));
  std::optional<SiteMatch> site = FindKnownSite(lexicon, name);
  if (!site && !name.empty()) site = FindSiteByKind(lexicon, name);
  if (!site || site->entry == facts::SiteEntry(facts::kAnySite) ||
      !SaidOf(lexicon.facts, {.site = *site}, "refused").empty()) {
    return std::nullopt;
  }
  return facts::NameOfSite(site->entry);
}

absl::Status CheckTerrain(const Lexicon& lexicon, const v1::Staging& staging,
                          const std::string& terrain) {
  if (std::ranges::count(staging.terrains(), terrain, &v1::Terrain::name) > 0)
    return absl::OkStatus();
  return ReadTerrain(lexicon, WordsOfTerrain(lexicon, terrain)).status();
}

absl::Status WriteLocation(const Lexicon& lexicon, const RoomExpander& expander,
                           const v1::Brief& story, int locations, v1::SpaceBrief& space) {
  v1::SpaceBrief::Guess& guess = *space.mutable_guesses(0);
  const auto& defined = story.cast().staging().terrains();
  if (const auto own = std::ranges::find(defined, guess.terrain(), &v1::Terrain::name);
      own != defined.end()) {
    guess.clear_prompt();
    WriteDefinedTerrain(*own, space);
    return absl::OkStatus();
  }
  guess.set_prompt(WordsOfTerrain(lexicon, guess.terrain()));
  ASSIGN_OR_RETURN(SiteWords said, ReadTerrain(lexicon, guess.prompt()));
  said.enclosed = true;
  v1::Brief draft = DraftOf(guess.prompt(), v1::Brief::SITE);
  draft.set_seed(space.seed());
  draft.set_interiors(false);
  *draft.mutable_sources() = story.sources();
  *draft.mutable_direction() = story.direction();
  const std::string& period = story.building().place().direction().period();
  if (!period.empty()) draft.mutable_direction()->set_period(period);
  *draft.mutable_spaces(0) = space;
  draft.mutable_spaces(0)->mutable_wishes()->set_scale(kShare);
  ASSIGN_OR_RETURN(v1::Brief site, WriteSite(lexicon, expander, said, draft, space.seed()));
  FitToAStory(locations, site);
  // Only a person's own words get notes: nobody chose those of a guess, or a prop's name.
  v1::ExpandReply alone;
  if (guess.stated()) {
    draft.mutable_spaces(0)->clear_objects();
    ASSIGN_OR_RETURN(alone, ListSite(lexicon, expander, said, draft, space.seed(), 1));
  }
  space = std::move(*site.mutable_spaces(0));
  space.mutable_notes()->Swap(alone.mutable_notes());
  space.mutable_ignored_words()->Swap(alone.mutable_ignored_words());
  ForgetProps(space, *site.mutable_landscape());
  v1::Brief& own = *space.mutable_site();
  own.set_seed(space.seed());
  own.mutable_landscape()->Swap(site.mutable_landscape());
  own.mutable_lots()->Swap(site.mutable_lots());
  return absl::OkStatus();
}

}  // namespace diorama::expander
