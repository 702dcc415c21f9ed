// A census as operators see it.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/crowd.pb.h"
#include "services/relations/crowd/curator.h"

namespace diorama::relations {

absl::StatusOr<v1::CrowdOverview> ReportOverview(const Census& census, const facts::Facts& facts,
                                                 Store& store);

// `place` is its own name. NOT_FOUND if it has had no scene, vote or review.
absl::StatusOr<v1::CrowdPlace> ReportPlace(const Census& census, const facts::Facts& facts,
                                           Store& store, const std::string& place);

absl::StatusOr<v1::ListCrowdPlayersReply> ReportPlayers(const Census& census, Store& store,
                                                        const std::string& search, size_t limit);

}  // namespace diorama::relations
