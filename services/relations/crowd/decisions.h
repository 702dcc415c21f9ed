// What operators ask for, checked and made into changes of the rules.
#pragma once

#include "absl/status/status.h"
#include "common/facts/facts.h"
#include "diorama/v1/crowd.pb.h"
#include "services/relations/consensus/judgement.h"

namespace diorama::relations {

absl::Status ApplySettings(const v1::SetCrowdSettingsRequest& request, Settings& settings);

// `standing` is what scenes use now.
absl::Status ApplyReviews(const v1::ReviewRelationsRequest& request, const facts::Facts& facts,
                          Rules& rules, ClaimsByPlace& standing);

absl::Status ApplyExclusion(const v1::ExcludePlayerRequest& request, Rules& rules);

// Holds scenes to `version`, and drops the reviews that would make them differ from it.
void ApplyRestoration(const ClaimsByPlace& version, Rules& rules, ClaimsByPlace& standing);

}  // namespace diorama::relations
