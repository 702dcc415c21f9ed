#pragma once

#include "absl/status/status.h"

namespace diorama {

// 0 done; 1 no answer exists; 2 bad input or usage; 3 it could not finish.
inline int ExitStatusOf(const absl::Status& status) {
  if (status.ok()) return 0;
  return absl::IsNotFound(status) ? 1 : absl::IsInvalidArgument(status) ? 2 : 3;
}

}  // namespace diorama
