#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "gmock/gmock.h"

namespace diorama {

inline absl::Status StatusOf(const absl::Status& status) { return status; }

template <typename T>
const absl::Status& StatusOf(const absl::StatusOr<T>& result) {
  return result.status();
}

MATCHER(IsOk, "") {
  *result_listener << StatusOf(arg);
  return StatusOf(arg).ok();
}

// An error with this code whose message contains `words`.
MATCHER_P2(FailsWith, code, words, "") {
  const absl::Status& status = StatusOf(arg);
  *result_listener << status;
  return status.code() == code && std::string(status.message()).find(words) != std::string::npos;
}

}  // namespace diorama
