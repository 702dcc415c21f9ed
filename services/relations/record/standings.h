// Where each place's questions stand, kept in the store for whoever chooses the next ones.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/store/store.h"
#include "services/relations/questions/standing.h"

namespace diorama::relations {

inline std::string StandingsKey(const std::string& place) { return "crowd/standings/" + place; }

std::string EncodeStandings(const std::vector<Standing>& standings);
absl::StatusOr<std::vector<Standing>> ReadStandings(Store& store, const std::string& place);

}  // namespace diorama::relations
