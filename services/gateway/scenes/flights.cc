#include "services/gateway/scenes/flights.h"

#include "absl/cleanup/cleanup.h"
#include "common/status_macros.h"

namespace diorama::gateway {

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
