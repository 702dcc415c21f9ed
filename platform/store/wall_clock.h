#pragma once

#include <cstdint>

#include "absl/time/clock.h"

namespace diorama {

// Milliseconds since 1970, for times that are stored or that other processes read.
inline int64_t NowMs() { return absl::ToUnixMillis(absl::Now()); }

}  // namespace diorama
