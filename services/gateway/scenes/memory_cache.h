#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>

namespace diorama::gateway {

// The bytes that were used last, up to a total size. Thread-safe.
class MemoryCache {
 public:
  using Bytes = std::shared_ptr<const std::string>;

  explicit MemoryCache(size_t max_bytes) : max_bytes_(max_bytes) {}

  // Null if it is not there.
  Bytes Find(const std::string& key);
  // A key must always stand for the same bytes.
  Bytes Add(const std::string& key, std::string bytes);

 private:
  using Order = std::list<std::pair<std::string, Bytes>>;

  const size_t max_bytes_;
  std::mutex mutex_;
  Order newest_first_;
  std::unordered_map<std::string, Order::iterator> places_;
  size_t total_bytes_ = 0;
};

}  // namespace diorama::gateway
