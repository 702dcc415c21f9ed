#include "services/expander/outdoors/story_terrain.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/facts/landscape_lines.h"
#include "common/status.h"
#include "common/words.h"
#include "services/expander/outdoors/site_brief.h"
#include "services/expander/outdoors/site_lines.h"

namespace diorama::expander {
namespace {

// Metres.
constexpr double kTallest = 2.8;
constexpr double kWidestPlant = 1.6;
constexpr double kWidestMade = 2.6;
constexpr double kUnderfoot = 0.08;  // A walker goes over what is this low.
constexpr double kLowBorder = 1.5;
constexpr double kLeastSide = 0.05;
constexpr double kArea = 110;  // m².
// On 100 m², of all its made things, of all its plants and rocks, and of all that is underfoot.
constexpr double kMostMade = 11;
constexpr double kMostWild = 5;
constexpr double kMostSoft = 30;
constexpr int kMostKinds = 20;

// Nothing for what is made and too large.
std::optional<v1::Scatter> ScatterOf(const v1::Thing& thing) {
  const v1::Traits& traits = thing.traits();
  const v1::Size& size = thing.size();
  const double side = std::max(size.width(), size.depth());
  const bool is_made = !traits.wild() && !traits.soft();
  if (traits.floats() || traits.raised() || (traits.soft() && traits.joins()) || side <= 0)
    return std::nullopt;
  const double scale = std::min({1.0, kTallest / size.height(),
                                 (traits.soft() ? 0.4
                                  : is_made     ? kWidestMade
                                                : kWidestPlant) /
                                     side});
  if (is_made && scale < 0.6) return std::nullopt;
  v1::Scatter scatter;
  scatter.set_model(thing.name());
  scatter.set_aligned(is_made);
  scatter.mutable_size()->set_width(std::max(size.width() * scale, kLeastSide));
  scatter.mutable_size()->set_height(traits.soft() ? kUnderfoot
                                                   : std::max(size.height() * scale, kLeastSide));
  scatter.mutable_size()->set_depth(std::max(size.depth() * scale, kLeastSide));
  scatter.set_amount(thing.count());
  return scatter;
}

// The commonest of each sort stay the commonest.
void Ration(google::protobuf::RepeatedPtrField<v1::Scatter>& all) {
  const auto most = [](const v1::Scatter& it) {
    return it.aligned() ? kMostMade : it.size().height() <= kUnderfoot ? kMostSoft : kMostWild;
  };
  std::map<double, double> sums;
  for (const v1::Scatter& scatter : all) sums[most(scatter)] += scatter.amount();
  for (v1::Scatter& scatter : all)
    scatter.set_amount(
        std::round(10 * scatter.amount() * std::min(1.0, most(scatter) / sums[most(scatter)])) /
        10);
}

}  // namespace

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

absl::StatusOr<v1::Terrain> TerrainOfSite(const Lexicon& lexicon, const RoomExpander& expander,
                                          const std::string& name, const v1::Brief& story,
                                          v1::Terrain plain) {
  v1::Brief draft;
  draft.add_spaces();
  draft.set_prompt(name);
  draft.set_extent(v1::Brief::SITE);
  *draft.mutable_direction() = story.direction();
  const std::string& period = story.building().place().direction().period();
  if (!period.empty()) draft.mutable_direction()->set_period(period);
  ASSIGN_OR_RETURN(const std::optional<SiteWords> said, AsksForSite(lexicon, draft));
  if (!said) return plain;
  ASSIGN_OR_RETURN(const v1::ExpandReply site,
                   ListSite(lexicon, expander, *said, draft, story.seed(), 0));
  plain.set_name(name);
  plain.set_area(kArea);
  plain.clear_scatter();
  for (const v1::Landscape::Element& element : site.landscape().elements()) {
    if (element.role() == "ground") *plain.mutable_ground() = element.finish();
    if (element.role() == "way" && !element.finish().material().empty())
      *plain.mutable_path() = element.finish();
  }
  // The near side keeps the plain one's low border.
  auto& border = *plain.mutable_border();
  border.erase(
      std::remove_if(border.begin(), border.end(),
                     [](const v1::Scatter& it) { return it.size().height() > kLowBorder; }),
      border.end());
  for (const v1::Thing& thing : site.items()) {
    std::optional<v1::Scatter> scatter = ScatterOf(thing);
    if (!scatter || plain.border_size() + plain.scatter_size() == kMostKinds) continue;
    const bool is_tree = !scatter->aligned() && scatter->size().height() > kLowBorder;
    if (is_tree) scatter->set_amount(2);
    *(is_tree ? plain.add_border() : plain.add_scatter()) = *std::move(scatter);
  }
  Ration(*plain.mutable_scatter());
  return plain;
}

}  // namespace diorama::expander
