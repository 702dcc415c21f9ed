#include "services/gateway/server.h"

#include <atomic>
#include <future>
#include <list>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/bus/broker.h"
#include "platform/bus/worker.h"
#include "platform/http/http_server.h"
#include "platform/rpc/grpc_server.h"
#include "platform/rpc/reloading.h"
#include "platform/runner/probes.h"
#include "platform/runner/program.h"
#include "platform/telemetry/log.h"
#include "services/gateway/all_routes.h"

namespace diorama::gateway {
namespace {

// With the watches, this leaves each server's 1,024 threads some for everything else.
constexpr int kMostRequests = 512;
constexpr int kMostJobs = 1'000'000'000;

}  // namespace

Flags Settings::MakeFlags() {
  return Join(
      {
          TextFlag("--grpc", "HOST:PORT", "Serve gRPC here", grpc),
          TextFlag("--http", "HOST:PORT", "Serve HTTP here", http),
          NumberFlag("--max-requests", "On-demand requests in progress", 1, kMostRequests,
                     options.max_requests),
          NumberFlag("--max-jobs", "Jobs that have not ended", 1, kMostJobs, options.max_jobs),
          SecondsFlag("--retention", "Keep finished jobs and cached results", options.retention),
          SecondsFlag("--failure-timeout", "Take a silent worker or gateway for dead",
                      options.bus.failure_timeout),
          SecondsFlag("--task-timeout", "Stop one stage of one scene", options.bus.task_timeout),
          SecondsFlag("--version-wait", "Fail a job whose versions are no longer served",
                      options.bus.version_wait),
          SecondsFlag("--drain", "Time to finish work after SIGTERM", drain),
      },
      backing.MakeFlags());
}

absl::Status Serve(const Settings& settings, const std::vector<Hosted>& own_services) {
  BecomeServer();
  ASSIGN_OR_RETURN(const Address grpc_address, ParseAddress(settings.grpc));
  ASSIGN_OR_RETURN(const Address http_address, ParseAddress(settings.http));
  ASSIGN_OR_RETURN(const Environment environment, settings.backing.Open());
  ASSIGN_OR_RETURN(const auto broker, bus::Broker::Start(settings.bus, settings.options.bus));
  std::list<bus::Worker> workers;
  for (const Hosted& own : own_services) {
    ASSIGN_OR_RETURN(Service service, BindReloading(own.bind, environment));
    workers.emplace_back(std::move(service), bus::WorkerOptions{.brokers = {broker->endpoint()},
                                                                .slots = environment.threads});
  }
  const auto handler = std::make_shared<Handler>(environment, *broker, settings.options);
  const Routes routes = AllRoutes(handler, settings);
  ASSIGN_OR_RETURN(const std::vector<Service> services, routes.Services());

  std::atomic<bool> draining = false;
  const absl::Status stopping = absl::UnavailableError("the gateway is stopping");
  const Probes probes{
      .readiness = [&] { return draining ? stopping : CheckStore(*environment.store); },
      .update_gauges = [&] { handler->UpdateGauges(); }};
  const auto answer = [&](const HttpRequest& request, const HttpStream& stream) {
    if (std::optional<HttpResponse> probed = probes.Answer(request)) return *std::move(probed);
    return draining ? ErrorResponse(stopping) : routes.AnswerHttp(AdmitAll, request, stream);
  };
  ASSIGN_OR_RETURN(const auto grpc, GrpcServer::Start(grpc_address, services));
  ASSIGN_OR_RETURN(const auto http, HttpServer::Start(http_address, answer));
  Log(absl::StrCat("serving gRPC on ", grpc->address().ToString(), ", HTTP on ",
                   http->address().ToString(),
                   own_services.empty() ? ", the bus on " + broker->endpoint() : ""));

  AwaitStopSignal([&] {
    grpc->SetServing(probes.readiness().ok());
    return true;
  });
  draining = true;
  const Clock::time_point deadline = Clock::now() + settings.drain;
  const auto calls_done = std::async(std::launch::async, [&] { grpc->Drain(deadline); });
  handler->Drain(deadline);
  http->Drain(deadline);
  return absl::OkStatus();
}

int RunGateway(int argc, char** argv) {
  Settings settings;
  const Flag bus = TextFlag("--bus", "ENDPOINT", "Workers connect here", settings.bus);
  return RunProgram("Diorama's front door, and the broker of its job queue.", argc, argv,
                    Join({bus}, settings.MakeFlags()), [&] { return Serve(settings); });
}

}  // namespace diorama::gateway
