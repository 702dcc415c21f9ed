#pragma once

#include <random>
#include <string>

#include "absl/strings/str_format.h"

namespace diorama {

// 32 hex digits that nobody can guess, in the form of a content hash.
inline std::string RandomId() {
  std::random_device random;
  return absl::StrFormat("%08x%08x%08x%08x", random(), random(), random(), random());
}

}  // namespace diorama
