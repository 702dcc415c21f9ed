// The calls of the Crowd service by which operators change the rules.
#include <algorithm>

#include "common/bounds.h"
#include "common/status.h"
#include "common/utf8.h"
#include "services/relations/consensus/claim.h"
#include "services/relations/crowd/handler.h"
#include "services/relations/overrule.h"
#include "services/relations/record/accepted.h"

namespace diorama::relations {
namespace {

constexpr int kMostMinPlayers = 1000;
constexpr int kMaxReviewsAtOnce = 1000;
// The curation is one value in the store, which these keep to a few megabytes.
constexpr size_t kMaxReviews = 50'000;
constexpr size_t kMaxExcluded = 50'000;
constexpr ptrdiff_t kReviewsUndoable = 5'000;

// Written so that NaN fails.
absl::Status CheckChance(const char* field, double value) {
  if (value > 0 && value < 1) return absl::OkStatus();
  return Invalid(field, " is ", value, "; it must be above 0 and below 1");
}

absl::StatusOr<Claim> ReadClaim(const v1::RelationReview& review, const facts::Facts& facts) {
  RETURN_IF_ERROR(CheckVoteName("subject", review.subject()));
  RETURN_IF_ERROR(CheckVoteName("object", review.object()));
  ASSIGN_OR_RETURN(const Label answer, ReadCrowdLabel(review.label()));
  const Claim claim{OwnName(facts.things(), review.subject()), answer,
                    OwnName(facts.things(), review.object())};
  if (claim.subject == claim.object || (IsShellPart(claim.subject) && IsShellPart(claim.object))) {
    return Invalid(
        "a relation needs two different things, of which one at most is part of the room itself");
  }
  return claim.Canonical();
}

absl::Status Refusal(const Claim& claim, const char* reason) {
  return Invalid(Quoted(claim.Sentence()), " cannot be approved: ", reason);
}

// Keeps the claims of `reviewed` that are in `version` if `shared`, and otherwise the rest.
void KeepReviews(ClaimsByPlace& reviewed, const ClaimsByPlace& version, bool shared) {
  for (auto& entry : reviewed) {
    const std::set<Claim>& claims = ClaimsOf(version, entry.first);
    std::erase_if(entry.second,
                  [&](const Claim& claim) { return claims.contains(claim) != shared; });
  }
}

size_t CountReviews(const Rules& rules) {
  size_t count = 0;
  for (const ClaimsByPlace* reviewed : {&rules.approved, &rules.vetoed}) {
    for (const auto& [place, claims] : *reviewed) count += claims.size();
  }
  return count;
}

// One place's reviews, and what its scenes use.
class Reviews {
 public:
  Reviews(const std::string& place, Rules& rules, ClaimsByPlace& standing)
      : place_(place),
        approved_(rules.approved[place]),
        vetoed_(rules.vetoed[place]),
        standing_(standing[place]),
        replaced_(rules.replaced) {}

  v1::RelationReview::Decision DecisionOn(const Claim& claim) const {
    if (approved_.contains(claim)) return v1::RelationReview::APPROVE;
    return vetoed_.contains(claim) ? v1::RelationReview::VETO : v1::RelationReview::CLEAR;
  }

  void Decide(const Claim& claim, v1::RelationReview::Decision decision) {
    const bool approves = decision == v1::RelationReview::APPROVE;
    Replaced& replaced = replaced_.emplace_back(Replaced{place_, claim, vetoed_.contains(claim)});
    for (const std::set<Claim>* in_use : {&standing_, &approved_}) {
      for (const Claim& other : *in_use) {
        if (approves ? other.pair() == claim.pair() : other == claim) replaced.displaced = other;
      }
    }
    if (replaced.displaced) {
      replaced.was_approved = approved_.erase(*replaced.displaced) > 0;
      standing_.erase(*replaced.displaced);
    }
    vetoed_.erase(claim);
    if (approves) approved_.insert(claim);
    if (decision == v1::RelationReview::VETO) vetoed_.insert(claim);
  }

  // What the last review of `claim` displaced comes back, unless that was reviewed since.
  void Undo(const Claim& claim) {
    vetoed_.erase(claim);
    if (approved_.erase(claim) > 0) standing_.erase(claim);
    const auto last = std::find_if(replaced_.rbegin(), replaced_.rend(), [&](const Replaced& one) {
      return one.place == place_ && one.claim == claim;
    });
    if (last == replaced_.rend()) return;
    if (last->was_vetoed) vetoed_.insert(claim);
    if (last->displaced && !vetoed_.contains(*last->displaced) &&
        std::ranges::count(approved_, claim.pair(), &Claim::pair) == 0) {
      (last->was_approved ? approved_ : standing_).insert(*last->displaced);
    }
    replaced_.erase(std::next(last).base());
  }

  // `added` are judged after the other approved claims, so that the error names one of them.
  absl::Status CheckStacking(const std::set<Claim>& added) const {
    Stacking stacking;
    for (const bool is_added : {false, true}) {
      for (const Claim& claim : approved_) {
        if (added.contains(claim) != is_added || stacking.Add(claim) || !is_added) continue;
        return Refusal(claim,
                       "with other approved relations, it would put a thing on top of itself; undo "
                       "one of those first");
      }
    }
    return absl::OkStatus();
  }

 private:
  const std::string& place_;
  std::set<Claim>& approved_;
  std::set<Claim>& vetoed_;
  std::set<Claim>& standing_;
  std::vector<Replaced>& replaced_;
};

absl::Status ApplySettings(const v1::SetCrowdSettingsRequest& request, Settings& settings) {
  if (request.has_method()) {
    ASSIGN_OR_RETURN(settings.method, ReadMethod(request.method()));
  }
  if (request.has_confidence()) settings.confidence = request.confidence();
  if (request.has_min_players()) settings.min_players = request.min_players();
  if (request.has_wrong_agreement()) settings.wrong_agreement = request.wrong_agreement();
  if (request.has_threshold()) settings.threshold = request.threshold();
  if (request.has_hold_for_review()) settings.hold_for_review = request.hold_for_review();
  if (request.has_trust_crowd()) settings.trust_crowd = request.trust_crowd();
  RETURN_IF_ERROR(CheckRange("min_players", settings.min_players, 1, kMostMinPlayers));
  RETURN_IF_ERROR(CheckChance("confidence", settings.confidence));
  RETURN_IF_ERROR(CheckChance("wrong_agreement", settings.wrong_agreement));
  return CheckChance("threshold", settings.threshold);
}

// `standing` is what scenes use now.
absl::Status ApplyReviews(const v1::ReviewRelationsRequest& request, const facts::Facts& facts,
                          Rules& rules, ClaimsByPlace& standing) {
  RETURN_IF_ERROR(CheckVoteName("place", request.place()));
  if (request.reviews().empty() || request.reviews_size() > kMaxReviewsAtOnce) {
    return Invalid("send 1 to ", kMaxReviewsAtOnce, " reviews, not ", request.reviews_size());
  }
  const std::string place = OwnName(facts.places(), request.place());
  Reviews reviews(place, rules, standing);
  std::set<Claim> added;
  for (const v1::RelationReview& review : request.reviews()) {
    ASSIGN_OR_RETURN(const Claim claim, ReadClaim(review, facts));
    const v1::RelationReview::Decision decision = review.decision();
    if (decision < v1::RelationReview::APPROVE || decision > v1::RelationReview::CLEAR) {
      return Invalid("give each review a decision: APPROVE, VETO or CLEAR");
    }
    if (decision == v1::RelationReview::APPROVE && !review.undo()) {
      if (!IsPossible(facts, place, claim)) return Refusal(claim, kImpossibleReason);
      added.insert(claim);
    }
    const bool stands = reviews.DecisionOn(claim) == decision;
    if (review.undo() && stands) reviews.Undo(claim);
    if (!review.undo() && !stands) reviews.Decide(claim, decision);
  }
  RETURN_IF_ERROR(reviews.CheckStacking(added));
  std::vector<Replaced>& replaced = rules.replaced;
  replaced.erase(replaced.begin(),
                 replaced.end() - std::min(std::ssize(replaced), kReviewsUndoable));
  if (CountReviews(rules) <= kMaxReviews) return absl::OkStatus();
  return Invalid("that is over the limit of ", kMaxReviews, " reviews in all; clear some");
}

}  // namespace

absl::StatusOr<v1::CrowdOverview> CrowdHandler::SetCrowdSettings(
    const v1::SetCrowdSettingsRequest& request) const {
  return OverviewOf(curator_.Amend("settings", [&](Rules& rules, ClaimsByPlace&) {
    return ApplySettings(request, rules.settings);
  }));
}

absl::StatusOr<v1::CrowdPlace> CrowdHandler::ReviewRelations(
    const v1::ReviewRelationsRequest& request) const {
  const auto review = [&](Rules& rules, ClaimsByPlace& standing) {
    return ApplyReviews(request, facts_, rules, standing);
  };
  return PlaceOf(curator_.Amend("review", review), request.place());
}

absl::StatusOr<v1::CrowdOverview> CrowdHandler::ExcludePlayer(
    const v1::ExcludePlayerRequest& request) const {
  RETURN_IF_ERROR(CheckVoteName("player", request.player()));
  return OverviewOf(curator_.Amend("exclusion", [&](Rules& rules, ClaimsByPlace&) {
    rules.excluded.insert(request.player());
    if (request.readmit()) rules.excluded.erase(request.player());
    if (rules.excluded.size() <= kMaxExcluded) return absl::OkStatus();
    return Invalid("that is over the limit of ", kMaxExcluded, " excluded players; readmit some");
  }));
}

// Holds scenes to the version, and drops the reviews that would make them differ from it.
absl::StatusOr<v1::CrowdOverview> CrowdHandler::RestoreCrowdVersion(
    const v1::RestoreCrowdVersionRequest& request) const {
  ASSIGN_OR_RETURN(const ClaimsByPlace version, ReadVersion(*store_, request.id()));
  return OverviewOf(curator_.Amend("restore", [&](Rules& rules, ClaimsByPlace& standing) {
    KeepReviews(rules.approved, version, /*shared=*/true);
    KeepReviews(rules.vetoed, version, /*shared=*/false);
    rules.replaced.clear();
    rules.settings.hold_for_review = true;
    standing = version;
    return absl::OkStatus();
  }));
}

}  // namespace diorama::relations
