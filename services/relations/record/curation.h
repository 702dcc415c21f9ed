// What operators have decided, and how far the votes have been acted on.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/crowd.pb.h"
#include "platform/store/store.h"
#include "services/relations/consensus/judgement.h"

namespace diorama::relations {

inline constexpr char kCurationKey[] = "crowd/curation";

// The key that exists while an operator has `player` excluded.
inline std::string ExclusionKey(const std::string& player) { return "crowd/excluded/" + player; }

struct Curation {
  Rules rules;
  std::vector<v1::CrowdVersion> versions;  // The current one first.
  int64_t entries_counted = 0;             // Of the record of votes.
  bool outdated = false;  // The current version was made when anonymous players were trusted.
};

// With no `bytes`, the default settings and no decisions.
absl::StatusOr<Curation> DecodeCuration(const std::optional<std::string>& bytes);
absl::StatusOr<Curation> ReadCuration(Store& store);
std::string EncodeCuration(const Curation& curation);

v1::CrowdSettings SettingsMessage(const Settings& settings);

}  // namespace diorama::relations
