#include "services/relations/record/curation.h"

#include <utility>

#include "diorama/v1/crowd_record.pb.h"
#include "services/relations/record/stored.h"

namespace diorama::relations {
namespace {

void AddReviews(const ClaimsByPlace& reviewed, v1::RelationReview::Decision decision,
                v1::StoredCuration& stored) {
  for (const auto& [place, claims] : reviewed) {
    for (const Claim& claim : claims) {
      v1::StoredCuration::Review& entry = *stored.add_reviews();
      entry.set_place(place);
      v1::RelationReview& review = *entry.mutable_review();
      review.set_subject(claim.subject);
      review.set_label(LabelOf(claim.answer));
      review.set_object(claim.object);
      review.set_decision(decision);
    }
  }
}

}  // namespace

absl::StatusOr<Curation> DecodeCuration(const std::optional<std::string>& bytes) {
  Curation curation;
  if (!bytes) return curation;
  ASSIGN_OR_RETURN(const auto stored, DecodeStored<v1::StoredCuration>(bytes));
  const v1::CrowdSettings& settings = stored.settings();
  ASSIGN_OR_RETURN(const Method method, ReadMethod(settings.method()));
  Rules& rules = curation.rules;
  rules.settings = {.method = method,
                    .confidence = settings.confidence(),
                    .min_players = settings.min_players(),
                    .wrong_agreement = settings.wrong_agreement(),
                    .threshold = settings.threshold(),
                    .hold_for_review = settings.hold_for_review()};
  for (const v1::StoredCuration::Review& entry : stored.reviews()) {
    const v1::RelationReview& review = entry.review();
    ASSIGN_OR_RETURN(const Answer answer, ReadAnswer(review.label()));
    ClaimsByPlace& claims =
        review.decision() == v1::RelationReview::VETO ? rules.vetoed : rules.approved;
    claims[entry.place()].insert({review.subject(), answer, review.object()});
  }
  rules.excluded = {stored.excluded().begin(), stored.excluded().end()};
  curation.versions = {stored.versions().begin(), stored.versions().end()};
  curation.entries_counted = stored.entries_counted();
  return curation;
}

std::string EncodeCuration(const Curation& curation) {
  v1::StoredCuration stored;
  const Rules& rules = curation.rules;
  *stored.mutable_settings() = SettingsMessage(rules.settings);
  AddReviews(rules.approved, v1::RelationReview::APPROVE, stored);
  AddReviews(rules.vetoed, v1::RelationReview::VETO, stored);
  for (const std::string& player : rules.excluded) stored.add_excluded(player);
  stored.mutable_versions()->Add(curation.versions.begin(), curation.versions.end());
  stored.set_entries_counted(curation.entries_counted);
  return Encode(std::move(stored));
}

v1::CrowdSettings SettingsMessage(const Settings& settings) {
  v1::CrowdSettings message;
  message.set_method(NameOf(settings.method));
  message.set_confidence(settings.confidence);
  message.set_min_players(settings.min_players);
  message.set_wrong_agreement(settings.wrong_agreement);
  message.set_threshold(settings.threshold);
  message.set_hold_for_review(settings.hold_for_review);
  return message;
}

}  // namespace diorama::relations
