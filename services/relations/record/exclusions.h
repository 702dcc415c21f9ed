#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "platform/store/store.h"

namespace diorama::relations {

// The key that exists while an operator has `player` excluded.
inline std::string ExclusionKey(const std::string& player) { return "crowd/excluded/" + player; }

inline absl::StatusOr<bool> IsExcluded(Store& store, const std::string& player) {
  const absl::StatusOr<std::optional<std::string>> mark = store.Get(ExclusionKey(player));
  if (!mark.ok()) return mark.status();
  return mark->has_value();
}

}  // namespace diorama::relations
