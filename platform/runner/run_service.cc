#include "platform/runner/run_service.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <list>
#include <thread>

#include "absl/strings/str_cat.h"
#include "common/parallel.h"
#include "common/status_macros.h"
#include "platform/bus/endpoints.h"
#include "platform/bus/worker.h"
#include "platform/http/http_server.h"
#include "platform/rpc/grpc_server.h"
#include "platform/rpc/reloading.h"
#include "platform/runner/backing.h"
#include "platform/runner/probes.h"
#include "platform/runner/program.h"
#include "platform/runner/server_process.h"
#include "platform/telemetry/log.h"

namespace diorama {
namespace {

constexpr int kMaxThreads = 1024;
constexpr int kMaxNice = 19;

struct Settings {
  Flags MakeFlags() {
    const Flags own = {
        TextFlag("--grpc", "HOST:PORT", "Serve gRPC here; port 0 is any free one", grpc),
        TextFlag("--http", "HOST:PORT", "Serve /healthz, /readyz and /metrics here", http),
        TextFlag("--bus", "LIST", "Work for these gateways: tcp://HOST:PORT,...", bus),
        NumberFlag("--threads", "Cores to use", 1, kMaxThreads, threads),
        NumberFlag("--slots", "Tasks at once; 0 for as many as threads", 0, kMaxThreads, slots),
        NumberFlag("--batch-nice", "How far batch work yields its cores", 0, kMaxNice,
                   worker.batch_nice),
        SecondsFlag("--drain", "Time to finish work after SIGTERM", drain),
        SecondsFlag("--hung-after", "Exit when a stopped task runs on for this long",
                    worker.hung_after),
    };
    return Join(own, backing.MakeFlags());
  }

  std::string grpc = "127.0.0.1:0";
  std::string http;
  std::string bus;
  int threads = AvailableCores();
  int slots = 0;
  std::chrono::milliseconds drain = kDefaultDrain;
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

absl::Status Serve(Settings settings, const std::vector<Hosted>& hosted) {
  BecomeServer();
  ASSIGN_OR_RETURN(const Address grpc_address, ParseAddress(settings.grpc));
  ASSIGN_OR_RETURN(settings.worker.brokers, bus::ParseEndpoints(settings.bus));
  ASSIGN_OR_RETURN(Environment environment, settings.backing.Open());
  environment.threads = settings.threads;
  settings.worker.slots = settings.slots > 0 ? settings.slots : settings.threads;
  absl::StatusOr<std::vector<Service>> bound;
  // In a cluster all start together, so Redis may not be there yet.
  const bool stopped_early = AwaitStopSignal([&] {
    bound = BindAll(hosted, environment);
    if (absl::IsUnavailable(bound.status())) LogFailure("start yet", bound.status());
    return absl::IsUnavailable(bound.status());
  });
  if (stopped_early) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::vector<Service> services, std::move(bound));

  ASSIGN_OR_RETURN(const auto grpc, GrpcServer::Start(grpc_address, services));
  std::list<bus::Worker> workers;
  for (const Service& service : services) {
    if (!settings.worker.brokers.empty()) workers.emplace_back(service, settings.worker);
  }
  std::atomic<bool> draining = false;
  const auto check_redis = [&] {
    return settings.backing.redis.empty() ? absl::OkStatus() : CheckStore(*environment.store);
  };
  const Probes probes{.readiness = [&] {
    if (draining) return absl::UnavailableError("draining");
    if (!std::ranges::all_of(workers, &bus::Worker::connected)) {
      return absl::UnavailableError("no gateway is on the bus");
    }
    return check_redis();
  }};
  std::unique_ptr<HttpServer> http;
  if (!settings.http.empty()) {
    ASSIGN_OR_RETURN(const Address address, ParseAddress(settings.http));
    const auto answer = [&](const HttpRequest& request, const HttpStream&) {
      return probes.Answer(request).value_or(
          ErrorResponse(absl::NotFoundError("only /healthz, /readyz and /metrics are here")));
    };
    ASSIGN_OR_RETURN(http, HttpServer::Start(address, answer));
  }
  Log(absl::StrCat("serving gRPC on ", grpc->address().ToString(),
                   http ? ", HTTP on " + http->address().ToString() : ""));

  const bool asked_to_stop = AwaitStopSignal([&] {
    grpc->SetServing(check_redis().ok());
    return std::ranges::none_of(workers, &bus::Worker::hung);
  });
  if (!asked_to_stop) {
    Log("a task is stuck; exiting, so that a new worker can take this one's place");
    std::_Exit(3);  // The stuck thread cannot be joined.
  }
  draining = true;
  const Clock::time_point deadline = Clock::now() + settings.drain;
  std::list<std::jthread> drains;
  for (bus::Worker& worker : workers) drains.emplace_back([&] { worker.Drain(deadline); });
  grpc->Drain(deadline);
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
