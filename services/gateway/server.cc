#include "services/gateway/server.h"

#include <list>
#include <thread>

#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "common/status.h"
#include "platform/bucket/bucket_blob_store.h"
#include "platform/bus/broker.h"
#include "platform/bus/curve.h"
#include "platform/bus/worker.h"
#include "platform/rpc/reloading.h"
#include "platform/runner/listeners.h"
#include "platform/runner/program.h"
#include "platform/telemetry/log.h"
#include "services/gateway/api.h"
#include "services/gateway/scenes/background_layouts.h"
#include "services/gateway/scenes/served_versions.h"

namespace diorama::gateway {
namespace {

// With the watches, this leaves each server's 1,024 threads some for everything else.
constexpr int kMostRequests = 512;
constexpr int kMostJobs = 1'000'000'000;
constexpr auto kReportEvery = std::chrono::seconds(2);

absl::StatusOr<Options> OptionsOf(const Settings& settings) {
  Options options = settings.options;
  if (!settings.backing.redis.empty()) options.report_every = kReportEvery;
  ASSIGN_OR_RETURN(options.bus.key, bus::ReadBusKey(settings.bus_key_file));
  // An endpoint that cannot be read is for the broker to refuse.
  const bool is_local =
      IsLoopback(std::string(absl::StripPrefix(settings.bus, "tcp://"))).value_or(true);
  if (is_local || !options.bus.key.empty() || settings.server.allow_unauthenticated) return options;
  return Invalid("--bus " + settings.bus +
                 " is open to other machines; give --bus-key-file, or "
                 "--allow-unauthenticated to let anyone there be a worker");
}

// A job may end with a cached result that is as old as the retention, and is then kept as long.
void KeepExpiring(const std::stop_token& stop, BucketClient* bucket, Clock::duration retention) {
  if (bucket == nullptr) return;
  do {
    const absl::Status expired =
        ExpireBlobs(*bucket, absl::Now() - 2 * absl::FromChrono(retention), stop);
    if (!expired.ok() && !stop.stop_requested()) LogFailure("expire old blobs", expired);
  } while (Call{stop}.Sleep(retention / 4).ok());
}

}  // namespace

Flags Settings::MakeFlags() {
  const Flags own = {
      NumberFlag("--max-requests", "On-demand requests in progress", 1, kMostRequests,
                 options.max_requests),
      NumberFlag("--max-jobs", "Jobs that have not ended", 1, kMostJobs, options.max_jobs),
      SecondsFlag("--retention", "Keep finished jobs and cached results", options.retention),
      SecondsFlag("--failure-timeout", "Take a silent worker or gateway for dead",
                  options.bus.failure_timeout),
      SecondsFlag("--join-wait", "At the start, stay unready this long for missing workers",
                  options.join_wait),
      SecondsFlag("--task-timeout", "Stop one stage of one scene", options.bus.task_timeout),
      SecondsFlag("--version-wait", "Wait for a job's versions, and then use the current ones",
                  options.bus.version_wait),
  };
  return Join(Join(server.MakeFlags(), own), backing.MakeFlags());
}

absl::Status Serve(const Settings& settings, const std::vector<Hosted>& own_services) {
  BecomeServer();
  ASSIGN_OR_RETURN(const std::shared_ptr<Guard> guard, settings.server.Apply());
  ASSIGN_OR_RETURN(const Options options, OptionsOf(settings));
  ASSIGN_OR_RETURN(const auto check_backing, settings.backing.OpenCheck());
  ASSIGN_OR_RETURN(const Environment environment, settings.backing.Open());
  ASSIGN_OR_RETURN(const auto bucket, settings.backing.OpenBucket());
  ASSIGN_OR_RETURN(const auto broker, bus::Broker::Start(settings.bus, options.bus));
  std::list<bus::Worker> workers;
  const bus::WorkerOptions at_broker{.brokers = {broker->endpoint()}, .slots = environment.threads};
  std::vector<Service> bound;
  for (const Hosted& own : own_services) {
    ASSIGN_OR_RETURN(bound.emplace_back(), BindReloading(own.bind, environment));
    workers.emplace_back(bound.back(), at_broker);
  }
  if (!bound.empty()) {
    workers.emplace_back(WholeLayouts(std::move(bound), environment.threads), at_broker);
  }
  const auto handler = std::make_shared<Handler>(environment, *broker, options);
  const Routes routes = AllRoutes(handler);
  ASSIGN_OR_RETURN(const std::vector<Service> services, routes.Services());

  const auto readiness = [&]() -> absl::Status {
    RETURN_IF_ERROR(check_backing());
    return handler->backend().versions().Ready();
  };
  Listeners listeners(settings.server, guard, readiness, [&] { handler->UpdateGauges(); });
  RETURN_IF_ERROR(
      listeners.StartHttp(std::bind_front(&Routes::AnswerHttp, &routes, listeners.gate())));
  RETURN_IF_ERROR(listeners.StartGrpc(
      services, own_services.empty() ? ", the bus on " + broker->endpoint() : ""));
  const std::jthread expiry(KeepExpiring, bucket.get(), options.retention);
  listeners.Serve();
  listeners.Drain([&](Clock::time_point deadline) { handler->Drain(deadline); });
  return absl::OkStatus();
}

int RunGateway(int argc, char** argv) {
  Settings settings;
  const Flags bus = {
      TextFlag("--bus", "ENDPOINT", "Workers connect here", settings.bus),
      TextFlag("--bus-key-file", "FILE", "The secret that they must have", settings.bus_key_file),
  };
  return RunProgram("Diorama's front door, and the broker of its job queue.", argc, argv,
                    Join(bus, settings.MakeFlags()), [&] { return Serve(settings); });
}

}  // namespace diorama::gateway
