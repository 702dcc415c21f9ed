// The placer alone, request to layout: the default beside the paper's algorithm, score against
// restarts, and how it scales with threads and with the problem. `warm` times whole scenes.
// bench/rooms counts faults.
//
// usage: placer_bench [layouts] [rooms] [places] [paper] [restarts] [threads] [size] [boxes]
//                     [cancel] [warm]                                         (default: all)

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <ranges>
#include <set>
#include <span>
#include <thread>

#include "absl/strings/str_cat.h"
#include "bench/placer/problems.h"
#include "common/layout_rank.h"
#include "embedded/local_maker.h"
#include "platform/json/json.h"
#include "services/placer/handler.h"

namespace diorama::bench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kThreads = 2;
constexpr int kSeeds = 5;

struct Times {
  double ms = 0;  // On the clock.
  double processor = 0;
};

struct Result : Times {
  v1::Layout layout;

  int objects() const { return layout.placements_size() + layout.unplaced_size(); }
};

double Percentile(std::vector<double> values, size_t percent) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[std::min(values.size() * percent / 100, values.size() - 1)];
}

double Median(const std::vector<double>& values) { return Percentile(values, 50); }

double MsSince(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

template <typename Work>
Times MedianTimes(int repeats, const Work& work) {
  std::vector<double> clock, processor;
  for (int i = 0; i < repeats; ++i) {
    const std::clock_t used = std::clock();
    const Clock::time_point start = Clock::now();
    work();
    clock.push_back(MsSince(start));
    processor.push_back(1e3 * static_cast<double>(std::clock() - used) / CLOCKS_PER_SEC);
  }
  return {Median(clock), Median(processor)};
}

Result Time(const v1::PlaceRequest& request, int repeats, int threads = kThreads) {
  const placer::Handler placer(threads);
  v1::Layout layout;
  const Times times = MedianTimes(repeats, [&] { layout = placer.Place(request).value(); });
  return {times, layout};
}

v1::PlaceRequest With(v1::PlaceRequest request, const char* algorithm, int restarts = 0) {
  request.set_algorithm(algorithm);
  request.set_restarts(restarts);
  return request;
}

void Layouts(const std::vector<Problem>& problems) {
  std::printf("\n%-20s %-8s %9s %15s %9s %8s\n", "problem", "placer", "ms", "incompleteness",
              "unplaced", "dropped");
  for (const Problem& problem : problems) {
    for (const auto& [algorithm, repeats] : {std::pair("default", 21), std::pair("paper", 1)}) {
      const Result result = Time(With(problem.request, algorithm), repeats);
      std::printf("%-20s %-8s %9.2f %15.1f %9d %8d\n", problem.name.c_str(), algorithm, result.ms,
                  result.layout.incompleteness(), result.layout.unplaced_size(),
                  result.layout.dropped_size());
    }
  }
}

void PrintSummaryHeading() {
  std::printf(
      "\none thread's processor time, and means\n%-20s %8s %7s %7s %7s %7s %7s %7s %7s %7s %9s\n",
      "", "restarts", "mean ms", "median", "worst", "m²", "placed", "dropped", "score", "cost",
      "complete");
}

// One row for all the rooms. 0 restarts leave the search to the placer.
void Summarise(const std::string& name, std::span<const Problem> rooms, const char* algorithm,
               int restarts) {
  std::vector<double> times;
  double ms = 0, area = 0, placed = 0, dropped = 0, incompleteness = 0, cost = 0, complete = 0;
  for (const Problem& room : rooms) {
    const Result result = Time(With(room.request, algorithm, restarts), 1, 1);
    times.push_back(result.processor);
    ms += result.processor;
    area += result.layout.room().width() * result.layout.room().depth();
    placed += result.layout.placements_size();
    dropped += result.layout.dropped_size();
    incompleteness += result.layout.incompleteness();
    cost += result.layout.cost();
    complete += result.layout.incompleteness() == 0 ? 100 : 0;
  }
  const auto count = static_cast<double>(times.size());
  std::printf("%-20s %8d %7.2f %7.2f %7.2f %7.1f %7.2f %7.2f %7.2f %7.2f %8.0f%%\n", name.c_str(),
              restarts, ms / count, Median(times), std::ranges::max(times), area / count,
              placed / count, dropped / count, incompleteness / count, cost / count,
              complete / count);
}

void Threads(const std::vector<Problem>& rooms) {
  std::printf("\n%8s %24s\n", "restarts", "one thread / two, median");
  for (const int restarts : {0, kDefaultRestarts}) {
    std::vector<double> ratios;
    for (const Problem& room : rooms) {
      const v1::PlaceRequest request = With(room.request, "default", restarts);
      ratios.push_back(Time(request, 3, 1).ms / Time(request, 3, 2).ms);
    }
    std::printf("%8d %24.2f\n", restarts, Median(ratios));
  }
}

void PrintGrowthHeading(const char* title) {
  std::printf("\none thread's processor time\n%-20s %8s %9s %8s %9s %7s %9s %8s\n", title,
              "objects", "ms", "objects", "ms", "ratio", "unplaced", "dropped");
}

void PrintGrowth(const std::string& name, const Result& small, const Result& large) {
  std::printf("%-20s %8d %9.2f %8d %9.2f %7.1f %9d %8d\n", name.c_str(), small.objects(),
              small.processor, large.objects(), large.processor, large.processor / small.processor,
              large.layout.unplaced_size(), large.layout.dropped_size());
}

void Size(const std::vector<Problem>& problems) {
  PrintGrowthHeading("ten times");
  for (const Problem& problem : problems) {
    PrintGrowth(problem.name, Time(problem.request, 5, 1),
                Time(Multiplied(problem.request, 10), 1, 1));
  }
}

// The same for whole rooms, where only some things grow in number with the floor. Each time is the
// mean of three seeds.
void RoomSize(const std::vector<Problem>& rooms) {
  constexpr int kWorstShown = 5;
  const auto time = [](v1::PlaceRequest request) {
    Result mean;
    for (int seed = 1; seed <= 3; ++seed) {
      request.set_seed(seed);
      const Result result = Time(request, 1, 1);
      mean = {{0, mean.processor + result.processor / 3}, result.layout};
    }
    return mean;
  };
  struct Growth {
    std::string name;
    Result small, large;

    double ratio() const { return large.processor / small.processor; }
  };
  std::vector<Growth> all;
  all.reserve(rooms.size());
  for (const Problem& room : rooms) {
    all.push_back({room.name, time(room.request), time(WithMoreOfEverything(room.request, 10))});
  }
  std::ranges::sort(all, std::greater(), &Growth::ratio);
  PrintGrowthHeading("the worst rooms");
  for (const Growth& it : all | std::views::take(kWorstShown))
    PrintGrowth(it.name, it.small, it.large);
  std::printf("gallery rooms with ten times of everything: median ratio %.1f, worst %.1f\n",
              all[all.size() / 2].ratio(), all.front().ratio());
}

void Boxes() {
  PrintGrowthHeading("boxes' sides, m");
  for (const auto& [least, most] : {std::pair(0.1, 0.3), {0.2, 0.6}, {0.3, 0.9}, {0.1, 0.9}}) {
    PrintGrowth(absl::StrCat(least, " to ", most), Time(LooseBoxes(200, least, most), 9, 1),
                Time(LooseBoxes(2000, least, most), 3, 1));
  }
}

// How long a call goes on after it is told to stop, at several moments of a large room's layout.
void Cancel(const std::vector<Problem>& rooms) {
  const placer::Handler placer(kThreads);
  std::vector<double> delays;
  for (const Problem& room : rooms) {
    const v1::PlaceRequest request =
        With(WithMoreOfEverything(room.request, 10), "default", kMaxRestarts);
    for (const int after : {1, 5, 25}) {
      const std::stop_source source;
      std::jthread call([&] { placer.Place(request, source.get_token()).IgnoreError(); });
      std::this_thread::sleep_for(std::chrono::milliseconds(after));
      const Clock::time_point start = Clock::now();
      source.request_stop();
      call.join();
      delays.push_back(MsSince(start));
    }
  }
  std::printf("\nms from a stop to the call's end: median %.2f, 99th percentile %.2f\n",
              Median(delays), Percentile(delays, 99));
}

// Prompt to JSON, with seeds that the process has not seen, after others that fill its caches.
void Warm(const std::vector<Problem>& rooms) {
  constexpr int kWarming = 5;
  constexpr int kTimed = 15;
  embedded::LocalMaker maker(kThreads);
  std::vector<double> clock, processor;
  for (int seed = 101; seed <= 100 + kWarming + kTimed; ++seed) {
    for (const Problem& room : rooms) {
      v1::GenerateRequest request;
      request.mutable_scene()->set_prompt(room.name);
      request.mutable_scene()->set_seed(seed);
      const Times times = MedianTimes(1, [&] { ToJson(maker.Make(request, {}).value().scene); });
      if (seed <= 100 + kWarming) continue;
      clock.push_back(times.ms);
      processor.push_back(times.processor);
    }
  }
  std::printf("\n%zu new layouts, warm %7s %7s %7s %7s\n", clock.size(), "median", "90th", "99th",
              "worst");
  for (const auto& [name, times] : {std::pair("on the clock", &clock), {"processor", &processor}}) {
    std::printf("ms %-18s %7.2f %7.2f %7.2f %7.2f\n", name, Median(*times), Percentile(*times, 90),
                Percentile(*times, 99), std::ranges::max(*times));
  }
}

void Run(const std::set<std::string>& parts) {
  const auto wanted = [&](const char* part) { return parts.empty() || parts.contains(part); };
  const char* reference = std::getenv("DIORAMA_REFERENCE_DATA");
  if (reference == nullptr) std::printf("DIORAMA_REFERENCE_DATA is not set: no layout problems\n");
  const std::vector<Problem> layouts =
      ReadProblems(std::filesystem::path(reference != nullptr ? reference : "") / "data/layouts");
  if (wanted("layouts")) Layouts(layouts);
  if (wanted("boxes")) Boxes();
  if (!parts.empty() && parts.size() == parts.count("layouts") + parts.count("boxes")) return;

  const std::vector<Problem> seeded = GalleryProblems(kSeeds);
  std::vector<Problem> rooms;
  for (size_t i = 0; i < seeded.size(); i += kSeeds) rooms.push_back(seeded[i]);
  if (rooms.empty()) return;
  if (wanted("rooms") || wanted("places") || wanted("paper") || wanted("restarts"))
    PrintSummaryHeading();
  for (size_t i = 0; i < seeded.size() && wanted("places"); i += kSeeds) {
    Summarise(seeded[i].name, {&seeded[i], kSeeds}, "default", 0);
  }
  if (wanted("rooms")) Summarise("default", seeded, "default", 0);
  for (const int restarts : {1, 8, 32, kDefaultRestarts}) {
    if (wanted("restarts")) Summarise("default", seeded, "default", restarts);
  }
  if (wanted("paper")) Summarise("paper", rooms, "paper", kDefaultRestarts);
  if (wanted("threads")) Threads(rooms);
  if (wanted("size")) {
    Size(layouts);
    RoomSize(rooms);
  }
  if (wanted("cancel")) Cancel(rooms);
  if (wanted("warm")) Warm(rooms);
}

}  // namespace
}  // namespace diorama::bench

int main(int argc, char** argv) { diorama::bench::Run({argv + 1, argv + argc}); }
