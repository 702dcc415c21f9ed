#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace diorama {

// Keeps the values used last, up to a size, and always the very last. Thread-safe.
template <typename Value>
class RecentCache {
 public:
  explicit RecentCache(size_t max_bytes) : max_bytes_(max_bytes) {}

  // Null if there is none.
  std::shared_ptr<const Value> Find(const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto found = index_.find(key);
    if (found == index_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->value;
  }

  // Returns `value`, or the one that another thread put under `key` first.
  std::shared_ptr<const Value> Keep(std::string key, std::shared_ptr<const Value> value,
                                    size_t bytes) {
    const std::lock_guard lock(mutex_);
    if (const auto found = index_.find(key); found != index_.end()) return found->second->value;
    bytes += key.size() + kBytesPerEntry;
    entries_.push_front({std::move(key), value, bytes});
    index_[entries_.front().key] = entries_.begin();
    bytes_ += bytes;
    while (bytes_ > max_bytes_ && entries_.size() > 1) {
      bytes_ -= entries_.back().bytes;
      index_.erase(entries_.back().key);
      entries_.pop_back();
    }
    return value;
  }

  size_t bytes() const {
    const std::lock_guard lock(mutex_);
    return bytes_;
  }

 private:
  struct Entry {
    std::string key;
    std::shared_ptr<const Value> value;
    size_t bytes;
  };
  // The nodes of the list and the index, and the allocator's share.
  static constexpr size_t kBytesPerEntry = 256;

  size_t max_bytes_;
  mutable std::mutex mutex_;
  size_t bytes_ = 0;
  // The last used first.
  std::list<Entry> entries_;
  std::unordered_map<std::string_view, typename std::list<Entry>::iterator> index_;
};

}  // namespace diorama
