#include "services/relations/record/stored.h"

#include <random>
#include <thread>

#include "platform/rpc/call.h"

namespace diorama::relations {
namespace {

// Every lost race is another's progress, so this many means a crowd at one key.
constexpr int kMostAttempts = 60;
constexpr int kBackOffMicroseconds = 500;  // At most, for each attempt so far.

}  // namespace

absl::StatusOr<std::optional<std::string>> Transaction::ReadBytes(const std::string& key) {
  ASSIGN_OR_RETURN(std::optional<std::string> bytes, store.Get(key));
  change.Expect(key, bytes);
  return bytes;
}

absl::Status Transact(Store& store, const std::function<absl::Status(Transaction&)>& work) {
  for (int attempt = 1; attempt <= kMostAttempts; ++attempt) {
    Transaction transaction{store, {}};
    RETURN_IF_ERROR(work(transaction));
    if (transaction.change.writes.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const bool committed, store.Commit(transaction.change));
    if (committed) return absl::OkStatus();
    const unsigned pause = std::random_device()() % (kBackOffMicroseconds * attempt);
    std::this_thread::sleep_for(std::chrono::microseconds(pause));
  }
  return BusyError("too many players at once; try again", std::chrono::seconds(1));
}

}  // namespace diorama::relations
