#include "services/relations/record/curation.h"

#include <utility>

#include "diorama/v1/crowd_record.pb.h"
#include "services/relations/record/stored.h"

namespace diorama::relations {
namespace {

using Review = v1::RelationReview;

constexpr int kCurationFormat = 2;

Review ReviewOf(const Claim& claim, Review::Decision decision) {
  Review review;
  WriteClaim(claim, review);
  review.set_decision(decision);
  return review;
}

void AddReviews(const ClaimsByPlace& reviewed, Review::Decision decision,
                v1::StoredCuration& stored) {
  for (const auto& [place, claims] : reviewed) {
    for (const Claim& claim : claims) {
      v1::StoredCuration::Review& entry = *stored.add_reviews();
      entry.set_place(place);
      *entry.mutable_review() = ReviewOf(claim, decision);
    }
  }
}

}  // namespace

absl::StatusOr<Curation> DecodeCuration(const std::optional<std::string>& bytes) {
  Curation curation;
  if (!bytes) return curation;
  ASSIGN_OR_RETURN(const auto stored, DecodeStored<v1::StoredCuration>(bytes, kCurationFormat));
  const v1::CrowdSettings& settings = stored.settings();
  ASSIGN_OR_RETURN(const Method method, ReadMethod(settings.method()));
  Rules& rules = curation.rules;
  rules.settings = {.method = method,
                    .confidence = settings.confidence(),
                    .min_players = settings.min_players(),
                    .wrong_agreement = settings.wrong_agreement(),
                    .threshold = settings.threshold(),
                    .hold_for_review = settings.hold_for_review(),
                    .trust_crowd = settings.trust_crowd()};
  for (const v1::StoredCuration::Review& entry : stored.reviews()) {
    ASSIGN_OR_RETURN(Claim claim, ClaimIn(entry.review()));
    ClaimsByPlace& claims =
        entry.review().decision() == Review::VETO ? rules.vetoed : rules.approved;
    claims[entry.place()].insert(std::move(claim));
  }
  for (const v1::StoredCuration::Replaced& entry : stored.replaced()) {
    Replaced& replaced = rules.replaced.emplace_back(
        Replaced{.place = entry.place(),
                 .was_vetoed = entry.reviewed().decision() == Review::VETO,
                 .was_approved = entry.displaced().decision() == Review::APPROVE});
    ASSIGN_OR_RETURN(replaced.claim, ClaimIn(entry.reviewed()));
    if (!entry.has_displaced()) continue;
    ASSIGN_OR_RETURN(replaced.displaced, ClaimIn(entry.displaced()));
  }
  rules.trust_flag = stored.trust_flag();
  curation.outdated = stored.format() < kCurationFormat;
  rules.excluded = {stored.excluded().begin(), stored.excluded().end()};
  curation.versions = {stored.versions().begin(), stored.versions().end()};
  curation.entries_counted = stored.entries_counted();
  return curation;
}

absl::StatusOr<Curation> ReadCuration(Store& store) {
  ASSIGN_OR_RETURN(const std::optional<std::string> bytes, store.Get(kCurationKey));
  return DecodeCuration(bytes);
}

std::string EncodeCuration(const Curation& curation) {
  v1::StoredCuration stored;
  const Rules& rules = curation.rules;
  *stored.mutable_settings() = SettingsMessage(rules.settings);
  AddReviews(rules.approved, Review::APPROVE, stored);
  AddReviews(rules.vetoed, Review::VETO, stored);
  for (const Replaced& replaced : rules.replaced) {
    v1::StoredCuration::Replaced& entry = *stored.add_replaced();
    entry.set_place(replaced.place);
    *entry.mutable_reviewed() =
        ReviewOf(replaced.claim, replaced.was_vetoed ? Review::VETO : Review::CLEAR);
    if (!replaced.displaced) continue;
    *entry.mutable_displaced() =
        ReviewOf(*replaced.displaced, replaced.was_approved ? Review::APPROVE : Review::CLEAR);
  }
  stored.set_trust_flag(rules.trust_flag);
  for (const std::string& player : rules.excluded) stored.add_excluded(player);
  stored.mutable_versions()->Add(curation.versions.begin(), curation.versions.end());
  stored.set_entries_counted(curation.entries_counted);
  return Encode(std::move(stored), kCurationFormat);
}

v1::CrowdSettings SettingsMessage(const Settings& settings) {
  v1::CrowdSettings message;
  message.set_method(NameOf(settings.method));
  message.set_confidence(settings.confidence);
  message.set_min_players(settings.min_players);
  message.set_wrong_agreement(settings.wrong_agreement);
  message.set_threshold(settings.threshold);
  message.set_hold_for_review(settings.hold_for_review);
  message.set_trust_crowd(settings.trust_crowd);
  return message;
}

}  // namespace diorama::relations
