#include "services/expander/harvest/harvest_cache.h"

#include "absl/strings/str_cat.h"

namespace diorama::expander {
namespace {

// At up to about 100 KB each.
constexpr size_t kMaxHarvests = 512;

}  // namespace

std::shared_ptr<const Harvest> HarvestCache::Get(const Lexicon& lexicon, const PlaceMatch& match,
                                                 Sources sources) const {
  const std::string key = absl::StrCat(sources.starter, sources.conceptnet, sources.wordnet,
                                       match.sense, "\n", match.like, "\n", match.name);
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = harvests_.find(key); found != harvests_.end()) return found->second;
  }
  const auto harvest = std::make_shared<const Harvest>(HarvestPlace(lexicon, match, sources));
  const std::lock_guard lock(mutex_);
  if (harvests_.size() >= kMaxHarvests) harvests_.clear();
  return harvests_[key] = harvest;
}

}  // namespace diorama::expander
