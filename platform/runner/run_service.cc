#include <algorithm>
#include <cstdlib>
#include <list>
#include <thread>

#include "absl/strings/str_cat.h"
#include "common/parallel.h"
#include "common/status.h"
#include "platform/bus/curve.h"
#include "platform/bus/worker.h"
#include "platform/rpc/effort.h"
#include "platform/rpc/reloading.h"
#include "platform/runner/backing.h"
#include "platform/runner/listeners.h"
#include "platform/runner/program.h"
#include "platform/telemetry/log.h"

namespace diorama {
namespace {

constexpr int kMaxWorkerThreads = 1024;
constexpr int kMaxNice = 19;

struct Settings {
  Flags MakeFlags() {
    const Flags own = {
        TextFlag("--bus", "LIST", "Work for these gateways: tcp://HOST:PORT,...", bus),
        TextFlag("--bus-key-file", "FILE", "The secret that the gateways have", bus_key_file),
        NumberFlag("--threads", "Cores to use", 1, kMaxWorkerThreads, threads),
        NumberFlag("--slots", "Tasks at once; 0 for as many as threads", 0, kMaxWorkerThreads,
                   slots),
        NumberFlag("--batch-nice", "How far batch work yields its cores", 0, kMaxNice,
                   worker.batch_nice),
        SecondsFlag("--hung-after", "Exit when a stopped task runs on for this long",
                    worker.hung_after),
    };
    return Join(Join(own, server.MakeFlags()), backing.MakeFlags());
  }

  ServerSettings server{.grpc = "127.0.0.1:0"};
  std::string bus;
  std::string bus_key_file;
  int threads = AvailableCores();
  int slots = 0;
  bus::WorkerOptions worker;
  Backing backing;
};

absl::StatusOr<std::vector<Service>> BindAll(const std::vector<Hosted>& hosted,
                                             const Environment& environment) {
  std::vector<Service> services;
  for (const Hosted& each : hosted) {
    ASSIGN_OR_RETURN(services.emplace_back(), BindReloading(each.bind, environment));
    for (Method& method : services.back().methods) method.scope = each.scope;
  }
  return services;
}

absl::Status Serve(Settings& settings, const std::vector<Hosted>& hosted) {
  BecomeServer();
  ASSIGN_OR_RETURN(const std::shared_ptr<Guard> guard, settings.server.Apply());
  ASSIGN_OR_RETURN(settings.worker.key, bus::ReadBusKey(settings.bus_key_file));
  ASSIGN_OR_RETURN(settings.worker.brokers, bus::ParseEndpoints(settings.bus));
  ASSIGN_OR_RETURN(Environment environment, settings.backing.Open());
  environment.threads = settings.threads;
  settings.worker.slots = settings.slots > 0 ? settings.slots : settings.threads;
  ASSIGN_OR_RETURN(const auto check_backing, settings.backing.OpenCheck());

  std::list<bus::Worker> workers;
  Listeners listeners(settings.server, guard, [&] {
    if (std::ranges::all_of(workers, &bus::Worker::connected)) return check_backing();
    return absl::UnavailableError("no gateway answers on the bus; check --bus and --bus-key-file");
  });
  RETURN_IF_ERROR(listeners.StartHttp([](const HttpRequest&, const HttpStream&) {
    return ErrorResponse(absl::NotFoundError("only /healthz, /readyz and /metrics are here"));
  }));

  absl::StatusOr<std::vector<Service>> bound;
  // In a cluster all start together, so Redis may not be there yet.
  const bool stopped_early = AwaitStopSignal([&] {
    bound = BindAll(hosted, environment);
    if (absl::IsUnavailable(bound.status())) LogFailure("start yet", bound.status());
    return absl::IsUnavailable(bound.status());
  });
  if (stopped_early) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::vector<Service> services, std::move(bound));
  std::vector<Service> called_directly;
  for (const Service& service : services) {
    called_directly.push_back(GivingWay(service));
    if (!settings.worker.brokers.empty()) workers.emplace_back(service, settings.worker);
  }
  RETURN_IF_ERROR(listeners.StartGrpc(called_directly));

  if (!listeners.Serve([&] { return std::ranges::none_of(workers, &bus::Worker::hung); })) {
    LogWarning("a task is stuck; exiting, so that a new worker can take this one's place");
    std::_Exit(3);  // The stuck thread cannot be joined.
  }
  listeners.Drain([&](Clock::time_point deadline) {
    std::list<std::jthread> drains;
    for (bus::Worker& worker : workers) drains.emplace_back([&] { worker.Drain(deadline); });
  });
  return absl::OkStatus();
}

}  // namespace

int RunService(const std::string& name, int argc, char** argv, const std::vector<Hosted>& hosted) {
  Settings settings;
  Flags flags = settings.MakeFlags();
  for (const Hosted& each : hosted) flags = Join(flags, each.flags);
  return RunProgram(absl::StrCat("Diorama's ", name, " service, over gRPC and as a worker."), argc,
                    argv, flags, [&] { return Serve(settings, hosted); });
}

}  // namespace diorama
