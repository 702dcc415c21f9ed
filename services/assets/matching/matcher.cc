#include "services/assets/matching/matcher.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/random.h"
#include "common/words.h"
#include "glm/common.hpp"
#include "glm/exponential.hpp"
#include "services/assets/added/added_index.h"
#include "services/assets/geometry/box.h"

namespace diorama::assets {
namespace {

// Of a varied thing. Repeats show among what is large, so that gets one for each, up to kMostShown.
constexpr size_t kUsualModels = 4;
constexpr size_t kMostShown = 8;
// The word of a thing whose size was stated in numbers.
constexpr char kSized[] = "sized";
// The word of a recipe that stands for many things, and has the name of each on its label.
constexpr char kNamed[] = "named";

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
constexpr float kLeastKindLikeness = 0.62F;

// At this likeness a model is as good as any. Arrangements rely on the size of furniture, and
// hardly on that of things that vary.
constexpr float kGoodFlushLikeness = 0.97F;
constexpr float kGoodLikeness = 0.8F;
constexpr float kGoodVariedLikeness = 0.55F;
// A table or seat that is lower than it was made, and than is typical, no longer suits its fellows.
constexpr float kLeastHeightShare = 0.95F;
constexpr float kFurnitureHeightMetres = 0.4F;

// Of many added models of one name, so many are weighed.
constexpr size_t kAddedToChoose = 32;
constexpr size_t kAddedToSearch = 2000;

// What a pack's model must come to: under another of its names, and for another thing.
constexpr float kLeastPackLikeness = 0.55F;
constexpr float kLeastPackStandInLikeness = 0.64F;
// And for a thing that comes in any size, as plants and pictures do.
constexpr float kLeastVariedPackLikeness = 0.43F;
// Those with this share of the best likeness are as good.
constexpr float kPackRivals = 0.9F;
constexpr float kVariedPackRivals = 0.7F;

// It keeps its pack's scale. Only a rug is pressed flat, so that things can stand on it.
std::optional<Match> InPackScale(const Listing& listing, const Wanted& wanted, float least) {
  constexpr float kRugMetres = 0.012F;
  constexpr float kBareShare = 0.6F;
  const glm::vec3 typical = *wanted.size;
  glm::vec3 own = listing.size;
  const bool lies = own.y * 2 < std::max(own.x, own.z);
  if (typical.y <= kRugMetres && own.y * 6 < std::min(own.x, own.z) && Longest(typical) > 0.5F) {
    own.y = std::min(own.y, typical.y);
  }
  const auto likeness = [&](glm::vec3 size) {
    // What lies on a dressed thing adds to its height.
    if (listing.role == v1::StoredModel::DRESSED)
      size.y = std::clamp(typical.y, size.y * kBareShare, size.y * (least > 0 ? kBareShare : 1));
    return std::exp(-SizeMisfit(size, typical));
  };
  Match match{&listing, {.size = own}, likeness(own)};
  const glm::vec3 turned(own.z, own.y, own.x);
  if (lies && !wanted.has_front && likeness(turned) * kPackRivals > match.likeness) {
    match = {&listing, {.size = turned, .turned = true}, likeness(turned)};
  }
  return match.likeness < least ? std::nullopt : std::optional(match);
}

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
  if (!listing.pack.empty() || listing.role == v1::StoredModel::FIGURE) {
    const bool is_its_own = NameKey(listing.names.front()) == NameKey(wanted.name);
    return InPackScale(listing, wanted,
                       is_its_own      ? 0
                       : wanted.varied ? kLeastVariedPackLikeness
                       : is_exact      ? kLeastPackLikeness
                                       : kLeastPackStandInLikeness);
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

// A recipe's first era is its plain one, which must not outrank a school's or a ward's own models.
bool HasStyle(const Listing& listing, const std::string& style) {
  return HasName(listing.styles, style) ||
         (HasName(listing.eras, style) && style != listing.eras[0]);
}

// Lower is better: the place's own styles in their order, plain, another style, another age.
size_t StyleRank(const Listing& listing, const std::vector<std::string>& styles,
                 const std::vector<std::string>& periods) {
  for (size_t rank = 0; rank < styles.size(); ++rank) {
    if (HasStyle(listing, styles[rank])) return rank;
  }
  if (listing.styles.empty() || HasName(listing.styles, "plain")) return styles.size();
  const auto is_period = [&](const std::string& style) { return HasName(periods, style); };
  return styles.size() + (std::ranges::all_of(listing.styles, is_period) ? 2 : 1);
}

// Those of a listing's kinds that the thing's words, the words of its name or its place have.
std::vector<std::string> KindsFor(const Listing& listing, const Wanted& wanted,
                                  const std::vector<std::string>& styles) {
  std::vector<std::string> kinds;
  if (listing.kinds.empty()) return kinds;
  const std::string name = " " + NameKey(wanted.name) + " ";
  for (const std::string& kind : listing.kinds) {
    if (HasName(wanted.words, kind) || HasName(styles, kind) ||
        name.find(" " + kind + " ") != std::string::npos) {
      kinds.push_back(kind);
    }
  }
  return kinds;
}

// What is round or square is as deep as it is wide, or on a wall as high; an L needs room for its
// other arm.
glm::vec3 SizeInShape(glm::vec3 size, const std::string& shape) {
  constexpr float kArmShare = 0.68F;
  const int other = size.z * 4 < std::min(size.x, size.y) ? 1 : 2;
  if (shape == "round" || shape == "square" || shape == "hexagonal") {
    size.x = size[other] = (size.x + size[other]) / 2;
  } else if (shape == "l-shaped") {
    size[other] = std::max(size[other], size.x * kArmShare);
  } else if (shape == "oval" || shape == "rectangular") {
    if (Likeness(glm::vec3(size.x), glm::vec3(size[other])) > 0.9F) size[other] *= kArmShare;
  }
  return size;
}

// A model in its own proportions, about as long as the thing. Nothing if the two are far apart.
std::optional<Match> InOwnProportions(const Listing& listing, glm::vec3 size) {
  constexpr float kSmallest = 1 / 16.0F;
  constexpr float kLargest = 2.5F;
  const float scale = Longest(size) / Longest(listing.size);
  if (!listing.prefab.empty() || scale < kSmallest || scale > kLargest) return std::nullopt;
  return Match{&listing, {.size = listing.size * scale}};
}

// Other ways to put a name: "fruit bowl" for "bowl of fruit", "shoes" for "pair of shoes".
std::vector<std::string> Rewordings(const std::string& name) {
  constexpr std::array<std::string_view, 9> kCollective = {
      "set", "pair", "stack", "pile", "collection", "bunch", "row", "piece", "unit"};
  const auto is_collective = [&](std::string_view word) {
    return std::ranges::count(kCollective, word) > 0;
  };
  std::vector<std::string> others;
  if (const size_t of = name.find(" of "); of != std::string::npos) {
    const std::string holder = name.substr(0, of);
    std::vector<std::string> contents = PossibleSingulars(name.substr(of + 4));
    contents.insert(contents.begin(), name.substr(of + 4));
    others.reserve(2 * contents.size());
    for (const std::string& held : contents) others.push_back(absl::StrCat(held, " ", holder));
    if (is_collective(holder)) others.insert(others.end(), contents.begin(), contents.end());
  } else if (const size_t last = name.rfind(' ');
             last != std::string::npos && is_collective(name.substr(last + 1))) {
    others = {name.substr(0, last) + "s", name.substr(0, last)};
  }
  return others;
}

float BestLikeness(const std::vector<Match>& matches) {
  return matches.empty() ? 0 : std::ranges::max(matches, {}, &Match::likeness).likeness;
}

// A head noun alone says less than a lineage: a wing chair is an armchair, and a hanging plant none
// that stands.
float KinshipShare(const std::string& name, bool is_head, const Wanted& wanted) {
  if (!is_head || HasName(wanted.lineage, name)) return 1;
  const auto hangs = [](const std::string& kind) { return kind.ends_with(" fixture"); };
  return std::ranges::any_of(wanted.lineage, hangs) ? 0 : 0.75F;
}

// Keeps the candidates with the lowest rank.
template <typename Rank>
void KeepBest(std::vector<Match>& candidates, const Rank& rank) {
  if (candidates.size() == 1) return;
  const auto best = rank(std::ranges::min(candidates, {}, rank));
  std::erase_if(candidates, [&](const Match& candidate) { return rank(candidate) != best; });
}

// Every model is drawn once before a recipe is drawn again in another variant. A thing has a model
// for each thing that it shows, even if they are otherwise alike.
std::vector<Match> Draw(std::vector<Match> candidates, const Wanted& wanted, uint32_t seed) {
  Random(seed, wanted.name).Shuffle(candidates);
  const size_t shown = std::min(wanted.shows.size(), kMostShown);
  const size_t varied = std::clamp<size_t>(wanted.in_view, kUsualModels, kMostShown);
  const size_t count = std::max(wanted.varied ? varied : 1, shown);
  std::vector<Match> matches;
  for (int round = 0; round < static_cast<int>(count); ++round) {
    for (const Match& candidate : candidates) {
      const Listing& listing = *candidate.listing;
      const bool has_more_to_show = listing.parametric && matches.size() < shown;
      if ((round >= listing.variants && !has_more_to_show) || matches.size() == count) continue;
      Rendition& rendition = matches.emplace_back(candidate).rendition;
      rendition.variant =
          (Random(seed, listing.set).Below(listing.variants) + round) % listing.variants;
      rendition.broken = wanted.broken;
      if (listing.parametric && shown > 0) {
        rendition.shows = wanted.shows[(matches.size() - 1) % shown];
      } else if (HasName(listing.kinds, kNamed)) {
        rendition.shows = wanted.name;
      }
    }
  }
  return matches;
}

// Tells a recipe its style and kinds, and stretches any other model to a size that was stated.
void Tailor(const Wanted& wanted, const std::vector<std::string>& styles, Match& match) {
  const Listing& listing = *match.listing;
  match.rendition.kinds = KindsFor(listing, wanted, styles);
  const auto style = std::ranges::find_first_of(styles, listing.eras);
  if (style != styles.end()) {
    match.rendition.era = std::ranges::find(listing.eras, *style) - listing.eras.begin();
  }
  if (wanted.size && listing.prefab.empty() && HasName(wanted.words, kSized)) {
    match.rendition.size = *wanted.size;
  }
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

Matcher::Matcher(const std::vector<const Listing*>& listings, std::vector<std::string> periods,
                 const AddedIndex* added,
                 std::map<std::string, std::vector<std::string>> near_things)
    : periods_(std::move(periods)), added_(added), near_things_(std::move(near_things)) {
  // It would be asked twenty times for each thing.
  if (added_ != nullptr && added_->Summaries().empty()) added_ = nullptr;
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

std::vector<Matcher::Tier> Matcher::TiersFor(const Wanted& wanted, const Selection& selection,
                                             uint32_t seed, size_t most_added) const {
  using By = AddedIndex::By;
  std::vector<Tier> tiers;
  const auto add_both = [&](const Index* index, std::optional<By> by, const std::string& name,
                            Kinship kinship) {
    Tier tier{NameKey(name), {}, kinship};
    if (index != nullptr) {
      if (const auto found = index->find(tier.name); found != index->end())
        tier.listings = found->second;
    }
    if (by && added_ != nullptr) {
      std::ranges::copy(added_->Find(*by, tier.name, selection, seed, most_added),
                        std::back_inserter(tier.listings));
    }
    if (!tier.listings.empty()) tiers.push_back(std::move(tier));
  };
  const auto add = [&](const Index& index, const std::string& name, Kinship kinship) {
    const By by = &index == &by_name_ ? By::kName : By::kEnding;
    add_both(&index, &index == &reserves_ ? std::nullopt : std::optional(by), name, kinship);
  };
  const std::string name = NameKey(wanted.name);
  const std::vector<std::string> endings = Endings(name);
  const std::string head = endings.empty() ? name : endings.back();
  for (const std::string& word : wanted.words) {
    add(by_name_, absl::StrCat(word, " ", name), Kinship::kQualified);
  }
  add(by_name_, name, Kinship::kSame);
  for (const std::string& singular : PossibleSingulars(name))
    add(by_name_, singular, Kinship::kNear);
  for (const std::string& synonym : wanted.synonyms) add(by_name_, synonym, Kinship::kNear);
  for (const std::string& other : Rewordings(name)) add(by_name_, other, Kinship::kNear);
  add(by_name_, name + "s", Kinship::kNear);
  add(reserves_, name, Kinship::kNear);
  add(by_ending_, name, Kinship::kNear);
  add_both(nullptr, By::kLineage, name, Kinship::kNear);
  // The head noun decides, unless the lineage knows a nearer kind of it.
  for (const std::string& broader : wanted.lineage) {
    if (broader.ends_with(" " + head)) add(by_name_, broader, Kinship::kHead);
  }
  for (const std::string& ending : endings) {
    add(by_name_, ending, Kinship::kHead);
    for (const std::string& one : PossibleSingulars(ending)) add(by_name_, one, Kinship::kHead);
  }
  for (const std::string& broader : wanted.lineage) add(by_name_, broader, Kinship::kBroader);
  if (!selection.omits) return tiers;
  std::vector<std::string> kinds = {name};
  kinds.insert(kinds.end(), wanted.lineage.begin(), wanted.lineage.end());
  for (const std::string& kind : kinds) {
    if (kind != name) add_both(nullptr, By::kLineage, kind, Kinship::kOther);
    const auto near = near_things_.find(NameKey(kind));
    if (near == near_things_.end()) continue;
    for (const std::string& other : near->second) {
      add(by_name_, other, Kinship::kOther);
      add_both(nullptr, By::kLineage, other, Kinship::kOther);
    }
  }
  return tiers;
}

std::vector<Match> Matcher::Narrow(std::vector<Match> candidates, const Tier& tier,
                                   const Wanted& wanted, const std::vector<std::string>& styles,
                                   const Selection& selection) const {
  const float good = wanted.joins    ? kGoodFlushLikeness
                     : wanted.varied ? kGoodVariedLikeness
                                     : kGoodLikeness;
  const auto rank = [&](const Match& match) { return StyleRank(*match.listing, styles, periods_); };
  KeepBest(candidates, [&](const Match& match) { return selection.Rank(*match.listing); });
  KeepBest(candidates,
           [&](const Match& match) { return -std::ssize(KindsFor(*match.listing, wanted, {})); });
  // First what is of the place's own age, and then what suits it at all.
  KeepBest(candidates, [&](const Match& match) {
    const size_t own = rank(match);
    return own < styles.size() && HasName(periods_, styles[own]) ? 0
                                                                 : 1 + std::max(own, styles.size());
  });
  // Recipes share one level of detail, are made to measure, and take the room's colours.
  KeepBest(candidates, [&](const Match& match) { return !match.listing->parametric; });
  KeepBest(candidates, rank);
  KeepBest(candidates, [&](const Match& match) {
    return wanted.is_host && match.listing->role == v1::StoredModel::DRESSED;
  });
  // A run is of the plain piece, and not of its corners and ends.
  KeepBest(candidates, [&](const Match& match) {
    return wanted.joins && !match.listing->pack.empty() && !match.listing->kinds.empty();
  });
  // No model of a chunky pack is of the typical size, and all of them should be seen.
  const float rival = BestLikeness(candidates) * (wanted.varied ? kVariedPackRivals : kPackRivals);
  KeepBest(candidates, [&](const Match& match) {
    return !match.listing->pack.empty() && match.likeness >= rival
               ? -good
               : -std::min(match.likeness, good);
  });
  // A recipe that was written for the thing beats one that only lends itself to it.
  KeepBest(candidates, [&](const Match& match) {
    return match.listing->parametric && NameKey(match.listing->names.front()) != tier.name;
  });
  for (Match& match : candidates) {
    match.is_broad = tier.kinship >= Kinship::kHead;
    match.stands_in =
        tier.kinship == Kinship::kOther || (match.is_broad && !match.listing->pack.empty());
    Tailor(wanted, styles, match);
  }
  return candidates;
}

std::vector<Match> Matcher::Choose(const Wanted& asked, const std::vector<std::string>& styles,
                                   uint32_t seed, const Selection& selection) const {
  Wanted wanted = asked;
  const bool is_sized = HasName(wanted.words, kSized);
  if (wanted.size && !is_sized) wanted.size = SizeInShape(*wanted.size, wanted.shape);
  const std::vector<Tier> tiers = TiersFor(wanted, selection, seed, kAddedToChoose);
  // A pack's models cannot be scaled to suit, so among stand-ins size outweighs the name.
  std::vector<Match> stand_ins;
  float stand_in_merit = 0;
  // Where nothing has its size, a model of its head noun is still better than a box.
  for (const bool is_last_resort : {false, true}) {
    for (const Tier& tier : tiers) {
      if (is_last_resort && (tier.kinship >= Kinship::kBroader || !wanted.size)) continue;
      std::vector<Match> candidates;
      for (const Listing* listing : tier.listings) {
        if (listing->role == v1::StoredModel::PART || listing->role >= v1::StoredModel::WALL)
          continue;
        if (!selection.Allows(*listing) || (is_last_resort && !listing->parametric)) continue;
        std::optional<Match> match =
            is_last_resort ? InOwnProportions(*listing, *wanted.size)
                           : Consider(*listing, wanted, tier.kinship <= Kinship::kSame);
        if (tier.kinship == Kinship::kQualified) {
          // The plain name's recipe is repainted or built that way instead.
          if (!listing->parametric && !listing->is_users_own) continue;
          // A bunk bed is not the size of a bed.
          if (match && wanted.size && Likeness(listing->size, *wanted.size) < kLeastKindLikeness) {
            match = Match{listing, {.size = listing->size}};
          }
        }
        if (match) candidates.push_back(*std::move(match));
      }
      if (candidates.empty()) continue;
      candidates = Narrow(std::move(candidates), tier, wanted, styles, selection);
      const bool is_of_pack = !candidates.front().listing->pack.empty();
      if (stand_ins.empty() && !(is_of_pack && tier.kinship >= Kinship::kHead)) {
        return Draw(std::move(candidates), wanted, seed);
      }
      const float merit = is_of_pack
                              ? BestLikeness(candidates) *
                                    KinshipShare(tier.name, tier.kinship == Kinship::kHead, wanted)
                              : 0;
      if (merit * kPackRivals > stand_in_merit) {
        stand_ins = std::move(candidates);
        stand_in_merit = merit;
      }
    }
    if (!stand_ins.empty()) return Draw(std::move(stand_ins), wanted, seed);
  }
  return {};
}

std::vector<Match> Matcher::Search(const Wanted& wanted, const Selection& selection) const {
  std::vector<Match> matches;
  for (const Tier& tier : TiersFor(wanted, selection, 0, kAddedToSearch)) {
    std::vector<const Listing*> listings = tier.listings;
    std::erase_if(listings, [&](const Listing* listing) { return !selection.Allows(*listing); });
    std::ranges::stable_sort(listings, {}, [&](const Listing* listing) {
      return std::tuple(selection.Rank(*listing), NameKey(listing->names.front()) != tier.name,
                        StyleRank(*listing, {}, periods_));
    });
    for (const Listing* listing : listings) {
      if (std::ranges::find(matches, listing, &Match::listing) != matches.end()) continue;
      matches.push_back(
          {listing, {.size = listing->size}, /*likeness=*/1, tier.kinship >= Kinship::kHead});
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

float SizeMisfit(glm::vec3 a, glm::vec3 b) {
  constexpr float kPaddingMetres = 0.1F;
  constexpr glm::vec3 kWeights(0.25F, 0.5F, 0.25F);
  const glm::vec3 ratios = glm::log((a + kPaddingMetres) / (b + kPaddingMetres));
  return std::sqrt(glm::dot(ratios * ratios, kWeights));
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
