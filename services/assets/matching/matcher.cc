#include "services/assets/matching/matcher.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "common/random.h"
#include "common/words.h"
#include "glm/common.hpp"
#include "services/assets/geometry/box.h"

namespace diorama::assets {
namespace {

constexpr size_t kMostModelsForAThing = 4;

// What the size of a model must come to. A stand-in is held to more than the thing itself, as its
// name is weaker evidence.
struct SizeCheck {
  float least_likeness;
  float most_scale;  // Up or down.
};
constexpr SizeCheck kExactCheck{0.3F, 4.0F};
constexpr SizeCheck kStandInCheck{0.62F, 1.7F};
// An added model has the size that its file states, which may be a toy's or a giant's.
constexpr float kUsersOwnScale = 30;
constexpr float kLeastRecipeLikeness = 0.4F;

// At this likeness a model is as good as any. Arrangements rely on the size of furniture, and
// hardly on that of things that vary.
constexpr float kGoodFlushLikeness = 0.97F;
constexpr float kGoodLikeness = 0.8F;
constexpr float kGoodVariedLikeness = 0.55F;
// A table or seat that is lower than it was made, and than is typical, no longer suits its fellows.
constexpr float kLeastHeightShare = 0.95F;
constexpr float kFurnitureHeightMetres = 0.4F;

Match Scaled(const Listing& listing, const Wanted& wanted, bool turned, SizeCheck check) {
  const glm::vec3 own = listing.size;
  const SizeFit fit =
      FitSize(turned ? glm::vec3(own.z, own.y, own.x) : own, *wanted.size, wanted.joins);
  Match candidate{&listing, {.size = fit.size, .turned = turned}, fit.likeness};
  if (fit.scale > check.most_scale || fit.scale * check.most_scale < 1) candidate.likeness = 0;
  const float fitting_height = std::min(own.y, wanted.size->y);
  if (!wanted.varied && fitting_height > kFurnitureHeightMetres &&
      fit.size.y < kLeastHeightShare * fitting_height) {
    candidate.likeness = std::min(candidate.likeness, kGoodLikeness * fit.size.y / fitting_height);
  }
  return candidate;
}

std::optional<Match> Consider(const Listing& listing, const Wanted& wanted, bool is_exact) {
  if (!wanted.size) return Match{&listing, {.size = listing.size}};
  if (listing.parametric) {
    const float likeness = is_exact ? 1 : Likeness(listing.size, *wanted.size);
    if (likeness < kLeastRecipeLikeness) return std::nullopt;
    return Match{&listing, {.size = *wanted.size}, likeness};
  }
  if (!listing.prefab.empty()) {
    const float likeness = Likeness(listing.size, *wanted.size);
    if (!is_exact && likeness < kStandInCheck.least_likeness) return std::nullopt;
    return Match{&listing, {.size = listing.size}, likeness};
  }
  SizeCheck check = is_exact ? kExactCheck : kStandInCheck;
  if (is_exact && listing.is_users_own) check.most_scale = kUsersOwnScale;
  Match candidate = Scaled(listing, wanted, false, check);
  // A thing that lies flat and has no front may lie either way.
  const bool lies = listing.size.y * 2 < std::max(listing.size.x, listing.size.z);
  if (lies && !wanted.has_front && candidate.likeness < kGoodLikeness) {
    candidate =
        std::ranges::max(candidate, Scaled(listing, wanted, true, check), {}, &Match::likeness);
  }
  if (candidate.likeness < check.least_likeness) return std::nullopt;
  return candidate;
}

// Lower is better: the place's own styles in their order, plain, another style, another age.
size_t StyleRank(const Listing& listing, const std::vector<std::string>& styles,
                 const std::vector<std::string>& periods) {
  for (size_t rank = 0; rank < styles.size(); ++rank) {
    if (HasName(listing.styles, styles[rank])) return rank;
  }
  if (listing.styles.empty() || HasName(listing.styles, "plain")) return styles.size();
  const auto is_period = [&](const std::string& style) { return HasName(periods, style); };
  return styles.size() + (std::ranges::all_of(listing.styles, is_period) ? 2 : 1);
}

// Keeps the candidates with the lowest rank.
template <typename Rank>
void KeepBest(std::vector<Match>& candidates, const Rank& rank) {
  const auto best = rank(std::ranges::min(candidates, {}, rank));
  std::erase_if(candidates, [&](const Match& candidate) { return rank(candidate) != best; });
}

// Every model is drawn once before a recipe is drawn again in another variant.
std::vector<Match> Draw(std::vector<Match> candidates, const Wanted& wanted, uint32_t seed) {
  Random(seed, wanted.name).Shuffle(candidates);
  const size_t count = wanted.varied ? kMostModelsForAThing : 1;
  std::vector<Match> matches;
  for (int round = 0; round < static_cast<int>(count); ++round) {
    for (const Match& candidate : candidates) {
      const Listing& listing = *candidate.listing;
      if (round >= listing.variants || matches.size() == count) continue;
      matches.push_back(candidate);
      matches.back().rendition.variant =
          (Random(seed, listing.set).Below(listing.variants) + round) % listing.variants;
    }
  }
  return matches;
}

// The most that one axis is scaled more than another. Nobody knows a table's proportions, but
// everyone knows a bottle's.
constexpr float kFurnitureDistortion = 1.38F;
constexpr float kSmallThingDistortion = 1.18F;
constexpr float kSmallThingMetres = 0.5F;
// How much wider or deeper than is typical a model may be, to be less distorted.
constexpr float kOversize = 1.1F;
constexpr float kOversizeMetres = 0.02F;
// A side that is this thin can be pressed flat unnoticed: a rug's height, a picture's depth.
constexpr float kThinMetres = 0.03F;

}  // namespace

Matcher::Matcher(const std::vector<const Listing*>& listings, std::vector<std::string> periods)
    : periods_(std::move(periods)) {
  const auto add = [](const Listing* listing, std::vector<const Listing*>& found) {
    if (found.empty() || found.back() != listing) found.push_back(listing);
  };
  for (const Listing* listing : listings) {
    Index& index = listing->reserve ? reserves_ : by_name_;
    for (const std::string& name : listing->names) add(listing, index[NameKey(name)]);
    if (listing->names.empty() || listing->reserve) continue;
    for (const std::string& ending : Endings(NameKey(listing->names.front()))) {
      add(listing, by_ending_[ending]);
    }
  }
}

std::vector<Matcher::Tier> Matcher::TiersFor(const Wanted& wanted) const {
  std::vector<Tier> tiers;
  const auto add = [&](const Index& index, const std::string& name, Kinship kinship) {
    const auto found = index.find(NameKey(name));
    if (found != index.end()) tiers.push_back({found->first, &found->second, kinship});
  };
  const std::string name = NameKey(wanted.name);
  add(by_name_, name, Kinship::kSame);
  for (const std::string& singular : PossibleSingulars(name))
    add(by_name_, singular, Kinship::kNear);
  for (const std::string& synonym : wanted.synonyms) add(by_name_, synonym, Kinship::kNear);
  add(reserves_, name, Kinship::kNear);
  add(by_ending_, name, Kinship::kNear);
  for (const std::string& broader : wanted.lineage) add(by_name_, broader, Kinship::kBroader);
  for (const std::string& ending : Endings(name)) add(by_name_, ending, Kinship::kBroader);
  return tiers;
}

std::vector<Match> Matcher::Choose(const Wanted& wanted, const std::vector<std::string>& styles,
                                   uint32_t seed, const Selection& selection) const {
  const float good = wanted.joins    ? kGoodFlushLikeness
                     : wanted.varied ? kGoodVariedLikeness
                                     : kGoodLikeness;
  for (const Tier& tier : TiersFor(wanted)) {
    std::vector<Match> candidates;
    for (const Listing* listing : *tier.listings) {
      if (!selection.Allows(*listing)) continue;
      if (auto candidate = Consider(*listing, wanted, tier.kinship == Kinship::kSame)) {
        candidate->is_broad = tier.kinship == Kinship::kBroader;
        candidates.push_back(*candidate);
      }
    }
    if (candidates.empty()) continue;
    KeepBest(candidates,
             [&](const Match& candidate) { return selection.Rank(*candidate.listing); });
    KeepBest(candidates, [&](const Match& candidate) {
      return StyleRank(*candidate.listing, styles, periods_);
    });
    // Only a recipe can be made to measure, or match the rest of a run.
    KeepBest(candidates, [&](const Match& candidate) {
      return (wanted.fitted || wanted.joins) && !candidate.listing->parametric;
    });
    KeepBest(candidates,
             [&](const Match& candidate) { return -std::min(candidate.likeness, good); });
    // A recipe that was written for the thing beats one that only lends itself to it.
    KeepBest(candidates, [&](const Match& candidate) {
      const Listing& listing = *candidate.listing;
      return listing.parametric && NameKey(listing.names.front()) != tier.name;
    });
    return Draw(std::move(candidates), wanted, seed);
  }
  return {};
}

std::vector<Match> Matcher::Search(const Wanted& wanted, const Selection& selection) const {
  std::vector<Match> matches;
  for (const Tier& tier : TiersFor(wanted)) {
    std::vector<const Listing*> listings = *tier.listings;
    std::erase_if(listings, [&](const Listing* listing) { return !selection.Allows(*listing); });
    std::ranges::stable_sort(listings, {}, [&](const Listing* listing) {
      return std::tuple(selection.Rank(*listing), NameKey(listing->names.front()) != tier.name,
                        StyleRank(*listing, {}, periods_));
    });
    for (const Listing* listing : listings) {
      if (std::ranges::find(matches, listing, &Match::listing) != matches.end()) continue;
      matches.push_back(
          {listing, {.size = listing->size}, /*likeness=*/1, tier.kinship == Kinship::kBroader});
    }
  }
  return matches;
}

std::vector<std::string> Endings(std::string name) {
  std::vector<std::string> endings;
  for (const char* preposition : {" of ", " with ", " for ", " on ", " in ", " under "}) {
    if (const size_t at = name.find(preposition); at != std::string::npos) {
      name.resize(at);
      endings = {name};
    }
  }
  for (size_t at = name.find(' '); at != std::string::npos; at = name.find(' ', at + 1)) {
    endings.push_back(name.substr(at + 1));
  }
  return endings;
}

float Likeness(glm::vec3 a, glm::vec3 b) {
  constexpr float kPaddingMetres = 0.04F;
  const glm::vec3 ratio = (glm::min(a, b) + kPaddingMetres) / (glm::max(a, b) + kPaddingMetres);
  return std::min({ratio.x, ratio.y, ratio.z});
}

SizeFit FitSize(glm::vec3 own, glm::vec3 typical, bool flush) {
  const float distortion =
      Longest(typical) < kSmallThingMetres ? kSmallThingDistortion : kFurnitureDistortion;
  const glm::vec3 exact = typical / own;
  const auto is_thin = [&](int axis) {
    return std::min(own[axis], typical[axis]) <= kThinMetres && own[axis] * 4 < Longest(own);
  };
  float least = std::numeric_limits<float>::max();
  float most = 0;
  float limit = least;
  for (int axis = 0; axis < 3; ++axis) {
    if (is_thin(axis)) continue;
    least = std::min(least, exact[axis]);
    most = std::max(most, exact[axis]);
    const float oversize = flush || axis == 1 ? 1 : kOversize + kOversizeMetres / typical[axis];
    limit = std::min(limit, exact[axis] * oversize);
  }
  const float low = std::clamp(most / distortion, least, limit);
  SizeFit fit{.scale = low};
  for (int axis = 0; axis < 3; ++axis) {
    const float scale = std::min(exact[axis], low * distortion);
    fit.size[axis] = own[axis] * (is_thin(axis) ? scale : std::max(scale, low));
  }
  fit.likeness = Likeness(fit.size, typical);
  return fit;
}

}  // namespace diorama::assets
