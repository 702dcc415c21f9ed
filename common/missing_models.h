#pragma once

#include "absl/status/statusor.h"
#include "common/status.h"
#include "common/utf8.h"

namespace diorama {

// Reads v1::ModelFilter.missing.
template <typename ModelFilter>
absl::StatusOr<bool> OmitsMissing(const ModelFilter& filter) {
  if (filter.missing() == "omit") return true;
  if (!filter.has_missing() || filter.missing() == "placeholder") return false;
  return Invalid("missing ", Quoted(filter.missing()), " is unknown; choose placeholder or omit");
}

}  // namespace diorama
