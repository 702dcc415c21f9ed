// In one process, each gallery place's first layout, and then where the time of new seeds goes.
//
// usage: startup_bench [--threads N] [--seeds N] [--every N] [--home DIR] [--bundle DIR]

#include <algorithm>
#include <ctime>
#include <fstream>
#include <iostream>
#include <map>
#include <mutex>
#include <numeric>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "common/status.h"
#include "embedded/embedded_services.h"
#include "pipeline/pipeline.h"
#include "platform/json/json.h"

namespace diorama {
namespace {

using Samples = std::map<std::string, std::vector<double>>;
using Options = std::map<std::string, std::string>;

double Milliseconds(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

struct Watch {
  double wall() const { return Milliseconds(CLOCK_MONOTONIC) - wall_start; }
  double processor() const { return Milliseconds(CLOCK_PROCESS_CPUTIME_ID) - processor_start; }

  double wall_start = Milliseconds(CLOCK_MONOTONIC);
  double processor_start = Milliseconds(CLOCK_PROCESS_CPUTIME_ID);
};

// Adds up the processor time of each method. It is exact only with one thread.
class TimedStages final : public pipeline::Stages {
 public:
  explicit TimedStages(Stages& stages) : stages_(stages) {}

  Wait Start(const char* service, const char* method, std::shared_ptr<const Message> request,
             std::shared_ptr<Message> reply) override {
    return [this, method, wait = stages_.Start(service, method, request, reply)] {
      const Watch watch;
      absl::Status status = wait();
      const std::lock_guard lock(mutex_);
      spent_[method] += watch.processor();
      return status;
    };
  }
  int PlacementShares(int restarts) override { return stages_.PlacementShares(restarts); }
  int SpacesAtOnce() override { return stages_.SpacesAtOnce(); }

  const std::map<std::string, double>& spent() const { return spent_; }

 private:
  Stages& stages_;
  std::mutex mutex_;
  std::map<std::string, double> spent_ = {{"BuildModels", 0}};
};

absl::Status Measure(const std::string& place, int seed, const v1::Versions& versions,
                     pipeline::Stages& services, Samples& samples) {
  v1::SceneRequest request;
  request.set_prompt(place);
  request.set_seed(seed);
  TimedStages stages(services);
  const Watch watch;
  ASSIGN_OR_RETURN(const v1::Scene scene, pipeline::GenerateScene(request, versions, stages));
  const Watch printing;
  ToJson(scene);
  const double json = printing.processor();
  const double all = watch.processor();
  samples["all, on the clock"].push_back(watch.wall());
  samples["all"].push_back(all);
  samples["JSON"].push_back(json);
  double rest = all - json;
  double placer = 0;
  for (const auto& [method, spent] : stages.spent()) {
    samples[method].push_back(spent);
    rest -= spent;
    if (method == "Place" || method == "Mark") placer += spent;
  }
  samples["pipeline"].push_back(rest);
  samples["all but the placer"].push_back(all - placer);
  return absl::OkStatus();
}

void Print(const std::string& title, Samples samples) {
  absl::PrintF("\n%-34s %7s %7s %7s %7s\n", title, "median", "mean", "99th", "worst");
  for (auto& [name, times] : samples) {
    std::ranges::sort(times);
    const double mean = std::accumulate(times.begin(), times.end(), 0.0) / times.size();
    absl::PrintF("  %-32s %7.2f %7.2f %7.2f %7.2f\n", name, times[times.size() / 2], mean,
                 times[times.size() * 99 / 100], times.back());
  }
}

absl::Status Run(Options options) {
  int threads = 0;
  int seeds = 0;
  int every = 0;
  if (options.size() != 5 || !absl::SimpleAtoi(options["--threads"], &threads) ||
      !absl::SimpleAtoi(options["--seeds"], &seeds) ||
      !absl::SimpleAtoi(options["--every"], &every) || seeds < 3 || every < 1) {
    return Invalid("usage: [--threads N] [--seeds N] [--every N] [--home DIR] [--bundle DIR]");
  }
  std::vector<std::string> places;
  std::ifstream list(FoldersFromEnvironment().data / "../docs/gallery/places.txt");
  int count = 0;
  for (std::string line; std::getline(list, line);) {
    if (!line.empty() && line[0] != '#' && count++ % every == 0) places.push_back(line);
  }
  if (places.empty()) return Invalid("docs/gallery/places.txt is not beside the data folder");

  const Watch opening;
  ASSIGN_OR_RETURN(const Environment environment,
                   LibraryEnvironment(options["--bundle"], options["--home"], threads));
  embedded::EmbeddedServices services(environment);
  ASSIGN_OR_RETURN(const v1::Versions versions, services.Versions());
  absl::PrintF("%d places, %d threads; ms of processor time, unless on the clock\n", places.size(),
               environment.threads);
  absl::PrintF("opening: %.1f, and %.1f on the clock\n", opening.processor(), opening.wall());

  const auto run = [&](const std::string& title, int first, int last) -> absl::Status {
    Samples samples;
    for (int seed = first; seed <= last; ++seed) {
      for (const std::string& place : places) {
        RETURN_IF_ERROR(Measure(place, seed, versions, services, samples));
      }
    }
    Print(absl::StrFormat("%s (%d to %d)", title, first, last), std::move(samples));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(run("first layout", 1, 1));
  RETURN_IF_ERROR(run("new seeds", 2, seeds / 2 + 1));
  RETURN_IF_ERROR(run("new seeds", seeds / 2 + 2, seeds));
  return run("with every model made", seeds, seeds);
}

}  // namespace
}  // namespace diorama

int main(int argc, char** argv) {
  diorama::Options options = {
      {"--threads", "0"}, {"--seeds", "20"}, {"--every", "1"}, {"--home", ""}, {"--bundle", ""}};
  for (int i = 1; i < argc; i += 2) options[argv[i]] = i + 1 < argc ? argv[i + 1] : "";
  const absl::Status status = diorama::Run(std::move(options));
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
