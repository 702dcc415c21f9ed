#include "services/gateway/scenes/cache.h"

#include "absl/cleanup/cleanup.h"
#include "common/status.h"
#include "platform/store/snapshot.h"
#include "platform/telemetry/log.h"

namespace diorama::gateway {
namespace {

std::string PlaceOf(const std::string& key) { return kCachedResults + key.substr(0, 5); }

}  // namespace

std::optional<v1::SceneFiles> ResultIndex::Find(const std::string& key) const {
  const std::string found = environment_.store->Get(PlaceOf(key)).value_or("").value_or("");
  v1::SceneFiles files;
  if (!found.starts_with(key) || !files.ParseFromString(found.substr(key.size()))) return {};
  for (const std::string& hash : {files.scene(), files.glb(), files.picture()}) {
    if (!hash.empty() && !environment_.blobs->Contains(hash)) return {};
  }
  for (const v1::WorldFile& other : files.others()) {
    if (!environment_.blobs->Contains(other.hash())) return {};
  }
  return files;
}

void ResultIndex::Add(const std::string& key, const v1::SceneFiles& files) const {
  const absl::StatusOr<bool> added = environment_.store->Commit(
      Change().Put(PlaceOf(key), key + files.SerializeAsString(), lifetime_));
  if (!added.ok()) LogFailure("cache a result", added.status());
}

absl::StatusOr<v1::SceneFiles> Flights::Share(const std::string& key, bus::Lane lane,
                                              const Call& call, const Compute& compute) {
  std::unique_lock lock(mutex_);
  for (auto found = flights_.find(key); found != flights_.end(); found = flights_.find(key)) {
    const std::shared_ptr<Flight> flight = found->second;
    if (flight->lane == bus::kBatch && lane == bus::kOnDemand) break;
    flight->landed.wait_until(lock, call.stop, call.AtMost(std::chrono::hours(1)).deadline,
                              [&] { return flight->result || flight->given_up; });
    if (flight->result) return *flight->result;
    RETURN_IF_ERROR(call.Check());
  }
  const auto flight = flights_[key] = std::make_shared<Flight>(lane);
  lock.unlock();

  std::optional<absl::StatusOr<v1::SceneFiles>> result;
  const absl::Cleanup land = [&] {
    lock.lock();
    // A caller's deadline or cancellation is its own.
    flight->given_up = !result || absl::IsCancelled(result->status()) ||
                       absl::IsDeadlineExceeded(result->status());
    if (!flight->given_up) flight->result = result;
    if (const auto own = flights_.find(key); own != flights_.end() && own->second == flight) {
      flights_.erase(own);
    }
    flight->landed.notify_all();
  };
  return result.emplace(compute());
}

}  // namespace diorama::gateway
