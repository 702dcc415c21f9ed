#include "platform/bus/worker.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <map>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "platform/bus/slots.h"
#include "platform/bus/socket.h"
#include "platform/rpc/effort.h"
#include "platform/store/wall_clock.h"
#include "platform/telemetry/log.h"

namespace diorama::bus {
namespace {

// How late a task is stopped after its deadline. The broker's own cancel is mostly sooner.
constexpr auto kTick = std::chrono::milliseconds(50);
constexpr int kMinFailureTimeoutMs = 100;

// The connection to one broker.
struct Link {
  Slots::Origin origin;
  std::unique_ptr<Socket> socket;
  Clock::time_point last_heard;
  Clock::time_point last_sent;
  // Until the broker has said its own, a short one, so that a broker that starts is soon found.
  Clock::duration failure_timeout = std::chrono::seconds(2);
  bool greeted = false;
  bool must_report = true;
  v1::ToBroker report;
};

}  // namespace

class Worker::Loop {
 public:
  Loop(Service service, const WorkerOptions& options)
      : options_(options),
        brokers_(options.brokers, options.resolve),
        slots_(std::move(service), options.slots, options.batch_nice, [this] { waker_.Wake(); }),
        thread_([this] { Serve(); }) {}

  ~Loop() { Drain(Clock::now()); }

  void Drain(Clock::time_point deadline) {
    const std::lock_guard lock(drain_mutex_);
    leave_by_ = deadline;
    waker_.Wake();
    if (thread_.joinable()) thread_.join();
  }

  std::atomic<bool> connected = false;
  std::atomic<bool> hung = false;

 private:
  void Serve() {
    state_.set_service(slots_.service().name);
    state_.set_started_ms(NowMs());
    state_.set_name(ProcessName());
    state_.set_slots(options_.slots);

    for (Clock::time_point next_tick;;) {
      const auto now = Clock::now();
      for (auto& [endpoint, link] : links_) Receive(link, now);
      if (now >= next_tick) {
        next_tick = now + kTick;
        Tick(now);
      }
      CollectResults();
      const Clock::time_point leave_by = leave_by_;
      if (leave_by != Clock::time_point::max()) {
        if (now >= leave_by || slots_.empty()) break;
        if (!state_.draining()) ReportToAll();
        state_.set_draining(true);
      }
      std::vector<Socket*> sockets;
      for (auto& [endpoint, link] : links_) {
        if (link.must_report || now - link.last_sent >= link.failure_timeout / 5) Report(link, now);
        sockets.push_back(link.socket.get());
      }
      Socket::Wait(sockets, waker_, next_tick);
    }
    SayGoodbye();
  }

  void Receive(Link& link, Clock::time_point now) {
    v1::ToWorker message;
    while (const std::optional<Socket::Arrival> arrival = link.socket->Receive(message)) {
      if (!arrival->understood) continue;
      link.last_heard = now;
      if (message.has_task()) {
        link.report.mutable_state()->set_last_received(message.task().id());
        slots_.Start(link.origin, std::move(*message.mutable_task()));
        // The broker that sent it has counted it already.
        for (auto& [endpoint, other] : links_) other.must_report |= &other != &link;
      } else if (message.has_cancel()) {
        slots_.Stop(link.origin, message.cancel());
      } else if (message.has_give_way_to_us()) {
        GiveWayTo(std::chrono::microseconds(message.give_way_to_us()));
      } else if (message.has_heartbeat()) {
        connected = link.greeted = true;
        link.failure_timeout = std::chrono::milliseconds(
            std::max(kMinFailureTimeoutMs, message.heartbeat().failure_timeout_ms()));
      }
    }
  }

  // A silent broker's link is made anew, if the broker is still listed. One that is no longer
  // listed stays while it is heard, as it may be draining.
  void Tick(Clock::time_point now) {
    hung = slots_.StopOverdue(now) > options_.hung_after;
    if (slots_.Count(now, state_)) ReportToAll();
    if (const std::vector<std::string> versions = slots_.service().versions();
        !std::ranges::equal(versions, state_.versions())) {
      state_.mutable_versions()->Assign(versions.begin(), versions.end());
      ReportToAll();
    }
    std::erase_if(links_, [&](const auto& entry) {
      const auto& [endpoint, link] = entry;
      if (now - link.last_heard <= link.failure_timeout) return false;
      if (link.greeted) LogWarning("lost the gateway at " + endpoint);
      slots_.StopAllFrom(link.origin);
      return true;
    });
    for (const std::string& endpoint : brokers_.Current()) {
      if (links_.contains(endpoint)) continue;
      absl::StatusOr<std::unique_ptr<Socket>> socket = Socket::Connect(endpoint, options_.key);
      if (socket.ok()) {
        links_.emplace(endpoint, Link{next_origin_++, *std::move(socket), now});
      } else {
        LogFailure("join a gateway", socket.status());
      }
    }
    connected = std::ranges::any_of(links_, [](const auto& entry) { return entry.second.greeted; });
  }

  void CollectResults() {
    for (auto& [origin, result] : slots_.TakeResults()) {
      ReportToAll();
      for (auto& [endpoint, link] : links_) {
        if (link.origin != origin) continue;
        if (link.report.ByteSizeLong() + result.body().size() > kMaxMessageBytes) {
          Report(link, Clock::now());
        }
        link.must_report = true;
        *link.report.add_results() = std::move(result);
        break;
      }
    }
  }

  void ReportToAll() {
    for (auto& [endpoint, link] : links_) link.must_report = true;
  }

  void Report(Link& link, Clock::time_point now) {
    if (hung) return;
    if (slots_.Count(now, state_)) ReportToAll();
    state_.set_last_received(link.report.state().last_received());
    *link.report.mutable_state() = state_;
    // A result that is lost must not be waited for, so a link that cannot send is given up.
    if (!link.socket->Send(link.report)) link.failure_timeout = Clock::duration(-1);
    link.report.clear_results();
    link.last_sent = now;
    link.must_report = false;
  }

  void SayGoodbye() {
    for (auto& [endpoint, link] : links_) {
      link.report.set_goodbye(true);
      Report(link, Clock::now());
      if (link.greeted) link.socket->FlushOnClose();
    }
    links_.clear();
    connected = false;
  }

  const WorkerOptions options_;
  EndpointWatch brokers_;
  Waker waker_;
  Slots slots_;
  std::map<std::string, Link> links_;
  Slots::Origin next_origin_ = 0;
  v1::WorkerState state_;
  std::mutex drain_mutex_;
  std::atomic<Clock::time_point> leave_by_ = Clock::time_point::max();
  std::thread thread_;
};

Worker::Worker(Service service, const WorkerOptions& options)
    : loop_(std::make_unique<Loop>(std::move(service), options)) {}

Worker::~Worker() = default;

bool Worker::connected() const { return loop_->connected; }

bool Worker::hung() const { return loop_->hung; }

void Worker::Drain(Clock::time_point deadline) { loop_->Drain(deadline); }

std::string ProcessName() {
  std::array<char, HOST_NAME_MAX + 1> host{};
  gethostname(host.data(), HOST_NAME_MAX);
  return absl::StrCat(host.data(), "/", getpid());
}

}  // namespace diorama::bus
