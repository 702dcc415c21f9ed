#include "platform/rpc/reloading.h"

#include <deque>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "common/status_macros.h"
#include "platform/telemetry/log.h"

namespace diorama {
namespace {

using Readings = std::map<std::string, std::optional<std::string>>;

// Notes the values that are read through it, until they are taken.
class ObservedStore final : public Store {
 public:
  explicit ObservedStore(std::shared_ptr<Store> store) : store_(std::move(store)) {}

  Readings TakeReadings() {
    const std::lock_guard lock(mutex_);
    return *std::exchange(readings_, std::nullopt);
  }

  absl::StatusOr<Values> GetMany(const std::vector<std::string>& keys) override {
    ASSIGN_OR_RETURN(Values values, store_->GetMany(keys));
    const std::lock_guard lock(mutex_);
    for (size_t i = 0; readings_ && i < keys.size(); ++i) (*readings_)[keys[i]] = values[i];
    return values;
  }
  absl::StatusOr<bool> Commit(const Change& change) override { return store_->Commit(change); }
  absl::StatusOr<Entries> Read(const std::string& stream, const std::string& after,
                               int limit) override {
    return store_->Read(stream, after, limit);
  }
  absl::StatusOr<int64_t> Length(const std::string& stream) override {
    return store_->Length(stream);
  }
  absl::StatusOr<Entries> Claim(const std::string& stream, int limit,
                                std::chrono::milliseconds lease) override {
    return store_->Claim(stream, limit, lease);
  }
  absl::Status Renew(const std::string& stream, const std::vector<std::string>& ids) override {
    return store_->Renew(stream, ids);
  }

 private:
  std::shared_ptr<Store> store_;
  std::mutex mutex_;
  std::optional<Readings> readings_ = Readings();
};

// One service, opened at each of its last few versions.
class Editions {
 public:
  Editions(BindService bind, Environment environment)
      : bind_(std::move(bind)), environment_(std::move(environment)) {}

  absl::Status Open() {
    const auto store = std::make_shared<ObservedStore>(environment_.store);
    Environment observed = environment_;
    observed.store = store;
    ASSIGN_OR_RETURN(Service service, bind_(observed));
    readings_ = store->TakeReadings();
    const std::string version = service.versions().front();
    const std::lock_guard lock(mutex_);
    std::erase_if(editions_, [&](const Edition& edition) { return edition.version == version; });
    editions_.push_front({version, std::make_shared<const Service>(std::move(service))});
    if (editions_.size() > kOlderVersionsServed + 1) editions_.pop_back();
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

  // Null if `version` is not open.
  std::shared_ptr<const Service> Find(const std::string& version) const {
    const std::lock_guard lock(mutex_);
    for (const Edition& edition : editions_) {
      if (version.empty() || version == edition.version) return edition.service;
    }
    return nullptr;
  }

  std::vector<std::string> Versions() const {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> versions;
    for (const Edition& edition : editions_) versions.push_back(edition.version);
    return versions;
  }

 private:
  struct Edition {
    std::string version;
    std::shared_ptr<const Service> service;
  };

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
  std::deque<Edition> editions_;
  std::jthread thread_;
};

}  // namespace

absl::StatusOr<Service> BindReloading(BindService bind, const Environment& environment,
                                      Clock::duration check_every) {
  const auto editions = std::make_shared<Editions>(std::move(bind), environment);
  RETURN_IF_ERROR(editions->Open());
  Service service = *editions->Find("");
  service.versions = [editions] { return editions->Versions(); };
  for (size_t index = 0; index < service.methods.size(); ++index) {
    service.methods[index].run = [editions, index](std::string_view request, const Call& call,
                                                   const Method::Send& send) {
      const std::shared_ptr<const Service> edition = editions->Find(call.version);
      if (edition != nullptr) return edition->methods[index].run(request, call, send);
      return absl::UnavailableError("this worker no longer serves version " + call.version);
    };
  }
  editions->KeepCurrent(check_every);
  return service;
}

}  // namespace diorama
