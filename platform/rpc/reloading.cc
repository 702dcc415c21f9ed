#include "platform/rpc/reloading.h"

#include <deque>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "common/status.h"
#include "platform/store/editions.h"
#include "platform/store/forwarding_store.h"
#include "platform/telemetry/log.h"

namespace diorama {
namespace {

using Readings = std::map<std::string, std::optional<std::string>>;

// What a handler has read from the store, for as long as it is opening.
struct Observation {
  std::mutex mutex;
  std::optional<Readings> readings = Readings();
};

// One service, open at its current version and at the older ones that were last asked for.
class Editions {
 public:
  Editions(BindService bind, Environment environment)
      : bind_(std::move(bind)), environment_(std::move(environment)) {}

  absl::Status Open() {
    const auto seen = std::make_shared<Observation>();
    Environment observed = environment_;
    observed.store = std::make_shared<ForwardingStore>(
        environment_.store, [seen](const std::string& key, const auto& value) {
          const std::lock_guard lock(seen->mutex);
          if (seen->readings) (*seen->readings)[key] = value;
        });
    ASSIGN_OR_RETURN(Service service, bind_(observed));
    std::unique_lock lock(seen->mutex);
    readings_ = *std::exchange(seen->readings, std::nullopt);
    lock.unlock();
    Keep(std::move(service), /*is_current=*/true);
    return absl::OkStatus();
  }

  void KeepCurrent(Clock::duration check_every) {
    if (readings_.empty()) return;
    thread_ = std::jthread([this, check_every](const std::stop_token& stop) {
      while (Call{stop}.Sleep(check_every).ok()) {
        if (const absl::Status status = OpenIfChanged(); !status.ok()) {
          LogFailure("look for new data", status);
        }
      }
    });
  }

  // The current one if `version` is empty.
  absl::StatusOr<std::shared_ptr<const Service>> At(const std::string& version) {
    if (auto open = Find(version)) return open;
    const std::lock_guard one_at_a_time(opening_);
    if (auto open = Find(version)) return open;
    const absl::Status unserved =
        absl::UnavailableError("this worker does not serve version " + version);
    if (!SameInstalledData(version, Versions().front())) return unserved;
    Environment pinned = environment_;
    ASSIGN_OR_RETURN(pinned.store, StoreAtVersion(environment_.store, version));
    ASSIGN_OR_RETURN(Service service, bind_(pinned));
    if (service.versions().front() != version) return unserved;
    return Keep(std::move(service), /*is_current=*/false);
  }

  std::vector<std::string> Versions() const {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> versions;
    for (const Opened& edition : editions_) versions.push_back(edition.version);
    return versions;
  }

 private:
  struct Opened {
    std::string version;
    std::shared_ptr<const Service> service;
  };

  std::shared_ptr<const Service> Find(const std::string& version) const {
    const std::lock_guard lock(mutex_);
    for (const Opened& edition : editions_) {
      if (version.empty() || version == edition.version) return edition.service;
    }
    return nullptr;
  }

  std::shared_ptr<const Service> Keep(Service service, bool is_current) {
    const std::string version = service.versions().front();
    const auto kept = std::make_shared<const Service>(std::move(service));
    const std::lock_guard lock(mutex_);
    if (!is_current && editions_.front().version == version) return kept;
    std::erase_if(editions_, [&](const Opened& edition) { return edition.version == version; });
    editions_.insert(editions_.begin() + (is_current ? 0 : 1), {version, kept});
    if (editions_.size() > kOlderVersionsKeptOpen + 1) editions_.pop_back();
    return kept;
  }

  absl::Status OpenIfChanged() {
    for (const auto& [key, value] : readings_) {
      ASSIGN_OR_RETURN(const std::optional<std::string> now, environment_.store->Get(key));
      if (now != value) return Open();
    }
    return absl::OkStatus();
  }

  const BindService bind_;
  const Environment environment_;
  Readings readings_;
  mutable std::mutex mutex_;
  std::deque<Opened> editions_;  // The current one first.
  std::mutex opening_;
  std::jthread thread_;
};

}  // namespace

absl::StatusOr<Service> BindReloading(BindService bind, const Environment& environment,
                                      Clock::duration check_every) {
  const auto editions = std::make_shared<Editions>(std::move(bind), environment);
  RETURN_IF_ERROR(editions->Open());
  Service service = **editions->At("");
  service.versions = [editions] { return editions->Versions(); };
  for (size_t index = 0; index < service.methods.size(); ++index) {
    service.methods[index].run = [editions, index](std::string_view request, const Call& call,
                                                   const Method::Send& send) -> absl::Status {
      ASSIGN_OR_RETURN(const std::shared_ptr<const Service> edition, editions->At(call.version));
      return edition->methods[index].run(request, call, send);
    };
    if (!service.methods[index].answer) continue;
    service.methods[index].answer = [editions, index](const auto& request, const Call& call,
                                                      auto& reply) -> absl::Status {
      ASSIGN_OR_RETURN(const std::shared_ptr<const Service> edition, editions->At(call.version));
      return edition->methods[index].answer(request, call, reply);
    };
  }
  editions->KeepCurrent(check_every);
  return service;
}

}  // namespace diorama
