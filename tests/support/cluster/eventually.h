#pragma once

#include <chrono>
#include <functional>
#include <thread>

namespace diorama {

// Whether `holds` comes true in time. The limit is only met by a failure, so it is generous.
inline bool Eventually(const std::function<bool()>& holds,
                       std::chrono::seconds limit = std::chrono::seconds(60)) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

}  // namespace diorama
