#include "services/gateway/scenes/memory_cache.h"

namespace diorama::gateway {

MemoryCache::Bytes MemoryCache::Find(const std::string& key) {
  const std::lock_guard lock(mutex_);
  const auto found = places_.find(key);
  if (found == places_.end()) return nullptr;
  newest_first_.splice(newest_first_.begin(), newest_first_, found->second);
  return found->second->second;
}

MemoryCache::Bytes MemoryCache::Add(const std::string& key, std::string bytes) {
  Bytes shared = std::make_shared<const std::string>(std::move(bytes));
  const std::lock_guard lock(mutex_);
  if (places_.contains(key)) return shared;
  places_[key] = newest_first_.emplace(newest_first_.begin(), key, shared);
  total_bytes_ += shared->capacity();
  while (total_bytes_ > max_bytes_) {
    total_bytes_ -= newest_first_.back().second->capacity();
    places_.erase(newest_first_.back().first);
    newest_first_.pop_back();
  }
  return shared;
}

}  // namespace diorama::gateway
