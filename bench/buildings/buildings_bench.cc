// Time and memory to lay out a building, warm, in all and by step.
//
// usage: buildings_bench [PROMPT...]

#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <map>

#include "absl/strings/str_format.h"
#include "common/parallel.h"
#include "common/status.h"
#include "embedded/local_maker.h"

namespace diorama {
namespace {

using Clock = std::chrono::steady_clock;
using Samples = std::map<std::string, std::vector<double>>;

constexpr int kSeeds = 9;

double ProcessorMilliseconds() { return 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

absl::Status Measure(const v1::SceneRequest& request, const v1::Versions& versions,
                     pipeline::Stages& stages, Samples& samples) {
  const Clock::time_point start = Clock::now();
  const double processor = ProcessorMilliseconds();
  const auto since = [](Clock::time_point then) {
    return std::chrono::duration<double, std::milli>(Clock::now() - then).count();
  };
  std::string step = "checks";
  Clock::time_point step_start = start;
  const auto begin = [&](const std::string& next) {
    samples[std::exchange(step, next)].push_back(since(step_start));
    step_start = Clock::now();
  };
  ASSIGN_OR_RETURN(const v1::Scene scene,
                   pipeline::GenerateScene(request, versions, stages,
                                           [&](pipeline::Step next) { begin(NameOf(next)); }));
  begin("");
  samples["all"].push_back(since(start));
  samples["processor"].push_back(ProcessorMilliseconds() - processor);
  samples["spaces"].push_back(scene.spaces_size());
  samples["things"].push_back(scene.placements_size());
  samples["left out"].push_back(scene.unplaced_size());
  return absl::OkStatus();
}

absl::Status Run(const std::vector<std::string>& prompts) {
  embedded::LocalMaker maker(AvailableCores());
  ASSIGN_OR_RETURN(const v1::Versions versions, maker.services().Versions());
  absl::PrintF("medians of seeds 1 to %d on %d cores; times in ms\n", kSeeds, AvailableCores());
  absl::PrintF("%6s %6s %8s %7s %9s %12s %7s %7s %7s\n", "spaces", "things", "left out", "all",
               "processor", "brief, plan", "models", "layout", "peak MB");
  for (const std::string& prompt : prompts) {
    v1::SceneRequest request;
    request.set_prompt(prompt);
    Samples samples;
    for (int seed = 1; seed <= kSeeds; ++seed) {
      request.set_seed(seed);
      Samples cold;
      RETURN_IF_ERROR(Measure(request, versions, maker.services(), cold));
      RETURN_IF_ERROR(Measure(request, versions, maker.services(), samples));
    }
    const auto median = [&](const std::string& name) {
      std::ranges::sort(samples.at(name));
      return samples.at(name)[kSeeds / 2];
    };
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    absl::PrintF("%6.0f %6.0f %8.0f %7.1f %9.1f %12.1f %7.1f %7.1f %7d  %s\n", median("spaces"),
                 median("things"), median("left out"), median("all"), median("processor"),
                 median(NameOf(pipeline::Step::kExpand)),
                 median(NameOf(pipeline::Step::kRelationsAndAssets)),
                 median(NameOf(pipeline::Step::kPlace)), usage.ru_maxrss / 1024, prompt);
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace diorama

int main(int argc, char** argv) {
  std::vector<std::string> prompts(argv + 1, argv + argc);
  if (prompts.empty()) prompts = {"a house with four bedrooms", "a hotel with 42 bedrooms"};
  const absl::Status status = diorama::Run(prompts);
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
