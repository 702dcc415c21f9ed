#include "bench/cluster/figures.h"

#include <sys/resource.h>

#include <csignal>
#include <semaphore>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "platform/bus/broker.h"
#include "platform/bus/worker.h"
#include "platform/json/json.h"
#include "tests/support/cluster/eventually.h"
#include "tests/support/cluster/local_cluster.h"
#include "tests/support/cluster/loopback.h"

namespace diorama::bench {
namespace {

using gateway::Client;

// Scenes after which most models that the prompts use have been converted.
constexpr int kWarmUp = 150;
// The two sides of a ratio take turns, so that a noisy moment falls on both.
constexpr int kTurns = 3;

struct WarmCluster : LocalCluster {
  explicit WarmCluster(Requests& requests, Shape shape = {}) : LocalCluster(std::move(shape)) {
    RunBatch(client, requests.NextBatch(kWarmUp, [](v1::GenerateRequest& request) {
      request.mutable_scene()->set_restarts(1);
    }));
  }

  Latencies NewLayouts(Requests& requests, int count) const {
    return Drive(count, 1, 0, [&] { return client.Generate(requests.Next()).status(); });
  }

  std::vector<std::pair<std::string, Process*>> Processes() {
    std::vector<std::pair<std::string, Process*>> all = {{"gateway", &gateway()}};
    for (const std::string& service : kServices) all.emplace_back(service, &worker(service));
    all.emplace_back("redis", &redis().process());
    return all;
  }

  const Client client = *Client::To(grpc_address());
};

void AskForPicture(v1::GenerateRequest& request) { request.set_picture(true); }

double Median(std::vector<double> values) { return Latencies{std::move(values)}.Percentile(0.5); }

void UnderBatch(Requests& requests, int count,
                const std::function<void(v1::GenerateRequest&)>& edit,
                const std::string& busy_service) {
  WarmCluster cluster(requests);
  const auto metric = [&](const std::string& name) { return Metric(cluster.http_port(), name); };
  Latencies idle;
  Latencies loaded;
  for (int turn = 0; turn < kTurns; ++turn) {
    idle.Add(cluster.NewLayouts(requests, count / kTurns));
    const std::string batch =
        cluster.client.SubmitBatch(requests.NextBatch(10 * count, edit))->id();
    Eventually([&] {
      return metric("diorama_tasks_waiting{lane=\"batch\",service=\"" + busy_service) > 0;
    });
    loaded.Add(cluster.NewLayouts(requests, count / kTurns));
    if (metric("diorama_jobs_unfinished") == 0) throw std::runtime_error("the batch ran out");
    cluster.client.CancelBatch(batch).IgnoreError();
    Eventually(
        [&] { return metric("diorama_jobs_unfinished") + metric("diorama_tasks_running") == 0; });
  }
  absl::PrintF("  idle: %s\n  under the batch: %s\n", idle.ToString(), loaded.ToString());
  absl::PrintF(
      "  %.2f times the median, %.2f times the 99th percentile; %.0f jobs ended meanwhile\n",
      loaded.Percentile(0.5) / idle.Percentile(0.5),
      loaded.Percentile(0.99) / idle.Percentile(0.99),
      metric("diorama_jobs_ended_total{state=\"DONE\"") - kWarmUp);
}

double ChildrensCpuSeconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

// The same `diorama batch` both ways, so the server's side pays for its client too.
void CompareBatches(Requests& requests, int count, const std::string& formats,
                    const std::string& address, const std::vector<Process*>& servers) {
  const ScratchFolder folder;
  const auto cpu_seconds = [&] {
    double seconds = ChildrensCpuSeconds();
    for (const Process* process : servers) seconds += process->CpuSeconds();
    return seconds;
  };
  // Seconds on the clock, and of processors.
  const auto time = [&](const std::string& rows, LocalCluster::Words command) {
    command.insert(command.begin(), {Program("diorama"), "batch", folder.Write("rows.csv", rows),
                                     "--no-models", "--out", folder.path() / "out"});
    std::filesystem::remove_all(folder.path() / "out");
    const double cpu_before = cpu_seconds();
    const Clock::time_point start = Clock::now();
    Process batch(command, folder.path() / "home");
    if (batch.Wait() != 0) throw std::runtime_error(batch.Log());
    return std::pair(SecondsSince(start), cpu_seconds() - cpu_before);
  };
  const std::string server = "--server=" + address;
  const std::string warm_up = requests.NextRows(kWarmUp);
  time(warm_up, {"--restarts=1", "--formats=json"});
  time(warm_up, {"--restarts=1", "--formats=json", server});
  std::vector<double> shares;
  std::vector<double> cpu_shares;
  for (int turn = 0, size = count / kTurns; turn < kTurns; ++turn) {
    const std::string rows = requests.NextRows(size);
    const auto [embedded, embedded_cpu] = time(rows, {formats});
    const auto [served, served_cpu] = time(rows, {formats, server});
    absl::PrintF("  scenes a second: embedded %.1f, server %.1f; CPU ms each: %.1f, %.1f\n",
                 size / embedded, size / served, 1000 * embedded_cpu / size,
                 1000 * served_cpu / size);
    shares.push_back(embedded / served);
    cpu_shares.push_back(embedded_cpu / served_cpu);
  }
  absl::PrintF("  the server has %.0f%% of embedded; by processor time, %.0f%%\n",
               100 * Median(shares), 100 * Median(cpu_shares));
}

void CompareWithCluster(Requests& requests, int count, const std::string& formats) {
  LocalCluster cluster({});
  std::vector<Process*> servers = {&cluster.gateway(), &cluster.redis().process()};
  for (const std::string& service : LocalCluster::kServices) {
    servers.push_back(&cluster.worker(service));
  }
  CompareBatches(requests, count, formats, cluster.grpc_address(), servers);
}

}  // namespace

void Latency(Requests& requests, int count) {
  const WarmCluster cluster(requests);
  absl::PrintF("  new: %s\n", cluster.NewLayouts(requests, count).ToString());
  std::vector<v1::GenerateRequest> known;
  while (known.size() < 20) known.push_back(requests.Next());
  size_t next = 0;
  const auto by_grpc = [&] {
    return cluster.client.Generate(known[next++ % known.size()]).status();
  };
  const auto by_http = [&] {
    const HttpReply reply =
        Http(cluster.http_port(), "POST /v1/scenes", ToJson(known[next++ % known.size()].scene()));
    return reply.status == 200 ? absl::OkStatus() : absl::UnknownError(reply.body);
  };
  Drive(static_cast<int>(known.size()), 1, 0, by_grpc);
  absl::PrintF("  cached, gRPC: %s\n", Drive(5 * count, 1, 0, by_grpc).ToString());
  absl::PrintF("  cached, HTTP: %s\n", Drive(5 * count, 1, 0, by_http).ToString());
}

void UnderLayouts(Requests& requests, int count) { UnderBatch(requests, count, {}, "Placer"); }

void UnderPictures(Requests& requests, int count) {
  UnderBatch(requests, count, AskForPicture, "Renderer");
}

void Throughput(Requests& requests, int count) {
  CompareWithCluster(requests, count, "--formats=json");
}

void ThroughputWithFiles(Requests& requests, int count) {
  CompareWithCluster(requests, count, "--formats=json,glb,png");
}

void ThroughputOfServe(Requests& requests, int count) {
  const ScratchFolder folder;
  Process serve({Program("diorama"), "serve", "--grpc=127.0.0.1:0", "--http=127.0.0.1:0"},
                folder.path());
  CompareBatches(requests, count, "--formats=json", serve.AddressAfter("gRPC on "), {&serve});
}

void Costs(Requests& requests, int count) {
  WarmCluster cluster(requests);
  const auto report = [&](const char* what, const v1::SubmitBatchRequest& batch) {
    std::map<std::string, double> before;
    for (const auto& [name, process] : cluster.Processes()) before[name] = process->CpuSeconds();
    const double stored_before = cluster.redis().process().ResidentMegabytes();
    absl::PrintF("  %s, %.1f a second; CPU ms:", what, RunBatch(cluster.client, batch));
    for (const auto& [name, process] : cluster.Processes()) {
      absl::PrintF(" %s %.2f", name,
                   1000 * (process->CpuSeconds() - before[name]) / batch.requests_size());
    }
    const double stored = cluster.redis().process().ResidentMegabytes() - stored_before;
    absl::PrintF("; %.0f KB in Redis\n", 1000 * stored / batch.requests_size());
  };
  report("layout", requests.NextBatch(count));
  report("with a GLB",
         requests.NextBatch(count / 10, [](auto& request) { request.set_glb(true); }));
  report("with a picture", requests.NextBatch(std::max(1, count / 100), AskForPicture));
}

void SecondPlacer(Requests& requests, int count) {
  WarmCluster cluster(requests, {.worker_flags = {"--threads=1"}});
  Process& second = cluster.AddWorker("placer");
  const auto many_restarts = [](v1::GenerateRequest& request) {
    request.mutable_scene()->set_restarts(1024);
  };
  std::vector<double> gains;
  for (int turn = 0; turn < kTurns; ++turn) {
    cluster.AwaitWorkers(cluster.worker_count());
    // The same rooms both times, under another spelling so that they are not cached.
    v1::SubmitBatchRequest batch = requests.NextBatch(count / kTurns, many_restarts);
    const double two = RunBatch(cluster.client, batch);
    second.Signal(SIGTERM);
    second.Wait();
    for (auto& request : *batch.mutable_requests())
      request.mutable_scene()->mutable_prompt()->append(" ");
    const double one = RunBatch(cluster.client, batch);
    second.Start();
    absl::PrintF("  one placer %.2f layouts a second, two %.2f\n", one, two);
    gains.push_back(two / one);
  }
  absl::PrintF("  the second gives %.2f times\n", Median(gains));
}

void Memory(Requests& requests, int count) {
  constexpr int kSamples = 5;
  // A share that the run fills early, to show that Redis stays within it.
  const LocalCluster::Words share = {"--blob-share-mb=128"};
  WarmCluster cluster(requests, {.gateway_flags = share, .worker_flags = share});
  const auto one_restart = [](v1::GenerateRequest& request) {
    request.mutable_scene()->set_restarts(1);
  };
  for (int sample = 1; sample <= kSamples; ++sample) {
    RunBatch(cluster.client, requests.NextBatch(count / kSamples, one_restart));
    absl::PrintF("  resident MB after %d jobs:", sample * (count / kSamples));
    for (const auto& [name, process] : cluster.Processes()) {
      absl::PrintF(" %s %.0f", name, process->ResidentMegabytes());
    }
    absl::PrintF("\n");
  }
}

void BrokerAlone(Requests& /*requests*/, int count) {
  constexpr int kWorkers = 2;
  constexpr int kSlots = 8;
  const auto broker = bus::Broker::Start("tcp://127.0.0.1:0", {}).value();
  const auto nothing = [](std::string_view, const Call&, const Method::Send&) {
    return absl::OkStatus();
  };
  std::deque<bus::Worker> workers;
  while (workers.size() < kWorkers) {
    workers.emplace_back(Service{.name = "Empty", .methods = {{"Run", false, nothing}}},
                         bus::WorkerOptions{.brokers = {broker->endpoint()}, .slots = kSlots});
  }
  constexpr int kInFlight = 256;
  std::counting_semaphore<> room(kInFlight);
  std::atomic<int> answered = 0;
  const bus::Task task{.service = "Empty",
                       .method = "Run",
                       .version = ServedVersion(""),
                       .done = [&](const absl::StatusOr<std::string>& reply) {
                         answered += reply.ok() ? 1 : 0;
                         room.release();
                       }};
  const Clock::time_point start = Clock::now();
  for (int index = 0; index < count + kInFlight; ++index) {
    room.acquire();
    if (index < count) broker->Submit(task);
  }
  absl::PrintF("  %.0f a second (%d over TCP to %d workers of %d slots)\n",
               answered / SecondsSince(start), answered.load(), kWorkers, kSlots);
}

}  // namespace diorama::bench
