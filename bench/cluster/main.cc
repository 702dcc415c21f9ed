// cluster_bench                        every figure
// cluster_bench --figures latency      some of them
// cluster_bench --server HOST:PORT     load on a cluster of your own
#include <algorithm>
#include <array>
#include <cstdio>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "bench/cluster/figures.h"
#include "platform/runner/program.h"

namespace diorama::bench {
namespace {

struct Figure {
  const char* name;
  const char* title;
  int count;
  void (*measure)(Requests&, int);
};

constexpr auto kFigures = std::to_array<Figure>({
    {"latency", "A layout on demand", 400, Latency},
    {"layouts", "A new layout on demand, under a batch of layouts", 300, UnderLayouts},
    {"pictures", "A new layout on demand, under a batch of pictures", 300, UnderPictures},
    {"throughput", "diorama batch, embedded and through the cluster", 600, Throughput},
    {"serve", "diorama batch, embedded and through diorama serve", 600, ThroughputOfServe},
    {"files", "diorama batch with GLBs and pictures, embedded and through the cluster", 24,
     ThroughputWithFiles},
    {"costs", "What one job costs", 500, Costs},
    {"placers", "A second single-threaded placer, at 1,024 restarts", 30, SecondPlacer},
    {"broker", "Empty tasks through the broker", 200'000, BrokerAlone},
    {"memory", "Memory over many jobs, at one restart", 10'000, Memory},
});

struct Settings {
  std::string figures =
      "latency,layouts,pictures,throughput,serve,files,costs,placers,broker,memory";
  std::string prompts = "kitchen,bedroom,living room,office,restaurant";
  int seed = 1;
  int count = 0;
  std::string server;
  int clients = 1;
  int rate = 0;
};

absl::Status LoadServer(const Settings& settings, Requests& requests) {
  ASSIGN_OR_RETURN(const auto client, gateway::Client::To(settings.server));
  const Clock::time_point start = Clock::now();
  const Latencies seen =
      Drive(settings.count > 0 ? settings.count : kFigures[0].count, settings.clients,
            settings.rate, [&] { return client.Generate(requests.Next()).status(); });
  absl::PrintF("%.1f layouts a second; %s\n",
               static_cast<double>(seen.milliseconds.size()) / SecondsSince(start),
               seen.ToString());
  return seen.last_failure;
}

absl::Status Run(const Settings& settings) {
  if (Requests requests(settings.prompts, settings.seed); !settings.server.empty()) {
    return LoadServer(settings, requests);
  }
  for (const absl::string_view name : absl::StrSplit(settings.figures, ',')) {
    const auto* figure = std::ranges::find(kFigures, name, &Figure::name);
    if (figure == kFigures.end()) return absl::InvalidArgumentError("--help lists the --figures");
    absl::PrintF("%s\n", figure->title);
    Requests requests(settings.prompts, settings.seed);
    figure->measure(requests, settings.count > 0 ? settings.count : figure->count);
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace diorama::bench

int main(int argc, char** argv) {
  using diorama::NumberFlag;
  using diorama::TextFlag;
  constexpr int kMost = 100'000'000;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  diorama::bench::Settings settings;
  const diorama::Flags flags = {
      TextFlag("--figures", "LIST", "What to measure", settings.figures),
      TextFlag("--prompts", "LIST", "What to ask for", settings.prompts),
      NumberFlag("--seed", "The first seed; one that was used is cached", 0, kMost, settings.seed),
      NumberFlag("--count", "Requests; 0 for each figure's own", 0, kMost, settings.count),
      TextFlag("--server", "HOST:PORT", "Ask this gateway for layouts instead", settings.server),
      NumberFlag("--clients", "With --server: requests at once", 1, 1024, settings.clients),
      NumberFlag("--rate", "With --server: requests a second; 0 for flat out", 0, kMost,
                 settings.rate),
  };
  return diorama::RunProgram("Measures a cluster.", argc, argv, flags,
                             [&] { return diorama::bench::Run(settings); });
}
