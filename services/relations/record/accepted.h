// Versions of the accepted relations. Each is named by its content and stays in the store for good;
// two versions share the places in which they agree.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/store/store.h"
#include "services/relations/consensus/judgement.h"

namespace diorama::relations {

// Adds to `change` what it takes to store `accepted`, given that `stored` is, and returns its id.
std::string WriteVersion(const ClaimsByPlace& accepted, const ClaimsByPlace& stored,
                         Change& change);

// FAILED_PRECONDITION if this store never had the version `id`.
absl::StatusOr<ClaimsByPlace> ReadVersion(Store& store, const std::string& id);

// The same for scenes, which need a place or two, again and again. Thread-safe.
class AcceptedCache {
 public:
  explicit AcceptedCache(std::shared_ptr<Store> store) : store_(std::move(store)) {}

  // The claims of each of `places` in turn.
  absl::StatusOr<std::vector<Claim>> In(const std::string& id,
                                        const std::vector<std::string>& places);

 private:
  std::shared_ptr<Store> store_;
  std::mutex mutex_;
  std::map<std::pair<std::string, std::vector<std::string>>, std::vector<Claim>> claims_;
};

}  // namespace diorama::relations
