#include "services/relations/crowd/decisions.h"

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "services/relations/consensus/naming.h"

namespace diorama::relations {
namespace {

constexpr int kMostMinPlayers = 1000;
constexpr int kMaxReviewsAtOnce = 1000;
// The curation is one value in the store, which these keep to a few megabytes.
constexpr size_t kMaxReviews = 50'000;
constexpr size_t kMaxExcluded = 50'000;

// Written so that NaN fails.
absl::Status CheckChance(const char* field, double value) {
  if (value > 0 && value < 1) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(field, " is ", value, "; it must be above 0 and below 1"));
}

absl::StatusOr<Claim> ReadClaim(const v1::RelationReview& review, const facts::Facts& facts) {
  RETURN_IF_ERROR(CheckVoteName("subject", review.subject()));
  RETURN_IF_ERROR(CheckVoteName("object", review.object()));
  ASSIGN_OR_RETURN(const Answer answer, ReadAnswer(review.label()));
  const Claim claim{OwnName(facts.things(), review.subject()), answer,
                    OwnName(facts.things(), review.object())};
  if (claim.subject == claim.object || (IsShellPart(claim.subject) && IsShellPart(claim.object))) {
    return absl::InvalidArgumentError(
        "a relation needs two different things, of which one at most is part of the room itself");
  }
  return claim.Canonical();
}

// Keeps the claims of `reviewed` that are in `version` if `shared`, and otherwise the rest.
void KeepReviews(ClaimsByPlace& reviewed, const ClaimsByPlace& version, bool shared) {
  for (auto& entry : reviewed) {
    const auto place = version.find(entry.first);
    std::erase_if(entry.second, [&](const Claim& claim) {
      return (place != version.end() && place->second.contains(claim)) != shared;
    });
  }
}

size_t CountReviews(const Rules& rules) {
  size_t count = 0;
  for (const ClaimsByPlace* reviewed : {&rules.approved, &rules.vetoed}) {
    for (const auto& [place, claims] : *reviewed) count += claims.size();
  }
  return count;
}

}  // namespace

absl::Status ApplySettings(const v1::SetCrowdSettingsRequest& request, Settings& settings) {
  if (request.has_method()) {
    ASSIGN_OR_RETURN(settings.method, ReadMethod(request.method()));
  }
  if (request.has_confidence()) settings.confidence = request.confidence();
  if (request.has_min_players()) settings.min_players = request.min_players();
  if (request.has_wrong_agreement()) settings.wrong_agreement = request.wrong_agreement();
  if (request.has_threshold()) settings.threshold = request.threshold();
  if (request.has_hold_for_review()) settings.hold_for_review = request.hold_for_review();
  if (settings.min_players < 1 || settings.min_players > kMostMinPlayers) {
    return absl::InvalidArgumentError(absl::StrCat("min_players is ", settings.min_players,
                                                   "; it must be from 1 to ", kMostMinPlayers));
  }
  RETURN_IF_ERROR(CheckChance("confidence", settings.confidence));
  RETURN_IF_ERROR(CheckChance("wrong_agreement", settings.wrong_agreement));
  return CheckChance("threshold", settings.threshold);
}

absl::Status ApplyReviews(const v1::ReviewRelationsRequest& request, const facts::Facts& facts,
                          Rules& rules, ClaimsByPlace& standing) {
  RETURN_IF_ERROR(CheckVoteName("place", request.place()));
  if (request.reviews().empty() || request.reviews_size() > kMaxReviewsAtOnce) {
    return absl::InvalidArgumentError(
        absl::StrCat("send 1 to ", kMaxReviewsAtOnce, " reviews, not ", request.reviews_size()));
  }
  const std::string place = OwnName(facts.places(), request.place());
  std::set<Claim>& approved = rules.approved[place];
  std::set<Claim>& vetoed = rules.vetoed[place];
  for (const v1::RelationReview& review : request.reviews()) {
    ASSIGN_OR_RETURN(const Claim claim, ReadClaim(review, facts));
    vetoed.erase(claim);
    if (approved.erase(claim) > 0) standing[place].erase(claim);
    if (review.decision() == v1::RelationReview::APPROVE) {
      std::erase_if(approved, [&](const Claim& other) { return other.pair() == claim.pair(); });
      approved.insert(claim);
    } else if (review.decision() == v1::RelationReview::VETO) {
      vetoed.insert(claim);
    } else if (review.decision() != v1::RelationReview::CLEAR) {
      return absl::InvalidArgumentError("give each review a decision: APPROVE, VETO or CLEAR");
    }
  }
  if (CountReviews(rules) <= kMaxReviews) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("that is over the limit of ", kMaxReviews, " reviews in all; clear some"));
}

absl::Status ApplyExclusion(const v1::ExcludePlayerRequest& request, Rules& rules) {
  RETURN_IF_ERROR(CheckVoteName("player", request.player()));
  if (request.readmit()) {
    rules.excluded.erase(request.player());
  } else {
    rules.excluded.insert(request.player());
  }
  if (rules.excluded.size() <= kMaxExcluded) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("that is over the limit of ", kMaxExcluded, " excluded players; readmit some"));
}

void ApplyRestoration(const ClaimsByPlace& version, Rules& rules, ClaimsByPlace& standing) {
  KeepReviews(rules.approved, version, /*shared=*/true);
  KeepReviews(rules.vetoed, version, /*shared=*/false);
  rules.settings.hold_for_review = true;
  standing = version;
}

}  // namespace diorama::relations
