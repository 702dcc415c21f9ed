#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace diorama::facts {

inline constexpr size_t kMaxFaultsShown = 30;

// Looking for more would cost time and memory, and show the user nothing.
inline bool HasEnough(const std::vector<std::string>& faults) {
  return faults.size() > kMaxFaultsShown;
}

}  // namespace diorama::facts
