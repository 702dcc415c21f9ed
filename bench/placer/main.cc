// The placer alone, request to layout: the default beside the paper's algorithm, score against
// restarts, and how it scales with threads and with the problem. bench/rooms counts faults.
//
// usage: placer_bench [layouts] [rooms] [paper] [restarts] [threads] [size]      (default: all)

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <set>

#include "bench/placer/problems.h"
#include "common/layout_rank.h"
#include "services/placer/draft/algorithm.h"
#include "services/placer/handler.h"
#include "services/placer/messages/messages.h"
#include "services/placer/search.h"

namespace diorama::bench {
namespace {

constexpr int kThreads = 2;

struct Result {
  double ms;
  v1::Layout layout;

  int objects() const { return layout.placements_size() + layout.unplaced_size(); }
};

double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[values.size() / 2];
}

template <typename Work>
double MedianMs(int repeats, const Work& work) {
  std::vector<double> times;
  for (int i = 0; i < repeats; ++i) {
    const auto start = std::chrono::steady_clock::now();
    work();
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count());
  }
  return Median(times);
}

Result Time(const v1::PlaceRequest& request, int repeats, int threads = kThreads) {
  const placer::Handler placer(threads);
  Result result;
  result.ms = MedianMs(repeats, [&] { result.layout = placer.Place(request).value(); });
  return result;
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
    for (const auto& [algorithm, repeats] : {std::pair("default", 21), std::pair("paper", 3)}) {
      const Result result = Time(With(problem.request, algorithm), repeats);
      std::printf("%-20s %-8s %9.2f %15.1f %9d %8d\n", problem.name.c_str(), algorithm, result.ms,
                  result.layout.incompleteness(), result.layout.unplaced_size(),
                  result.layout.dropped_size());
    }
  }
}

// One row for all the rooms.
void Summarise(const std::vector<Problem>& rooms, const char* algorithm, int restarts,
               int repeats) {
  std::vector<double> times, times_near_fifty, objects;
  double incompleteness = 0;
  double cost = 0;
  int complete = 0;
  for (const Problem& room : rooms) {
    const Result result = Time(With(room.request, algorithm, restarts), repeats);
    times.push_back(result.ms);
    objects.push_back(result.objects());
    if (result.objects() >= 45 && result.objects() <= 65) times_near_fifty.push_back(result.ms);
    incompleteness += result.layout.incompleteness() / static_cast<double>(rooms.size());
    cost += result.layout.cost() / static_cast<double>(rooms.size());
    complete += static_cast<int>(result.layout.incompleteness() == 0);
  }
  std::printf("%-8s %8d %8.0f %9.2f %9.2f %10.2f %15.2f %7.2f %6d/%zu\n", algorithm, restarts,
              Median(objects), Median(times), std::ranges::max(times), Median(times_near_fifty),
              incompleteness, cost, complete, rooms.size());
}

// Without reading the request, binding its relations, sizing the room and writing the layout.
double TimeSearch(const v1::PlaceRequest& request, int threads) {
  const placer::Problem problem = placer::Settle(placer::ReadRequest(request).value()).value();
  const auto algorithm = placer::NewDesignAlgorithm(problem);
  return MedianMs(3, [&] {
    placer::Search(problem, *algorithm, {0, request.restarts()}, threads, {}).value();
  });
}

void Threads(const std::vector<Problem>& rooms) {
  std::printf("\none thread / two, median\n%8s %10s %16s\n", "restarts", "request",
              "restarts alone");
  for (const int restarts : {kDefaultRestarts, 8 * kDefaultRestarts}) {
    std::vector<double> ratios, restart_ratios;
    for (size_t i = 0; i < rooms.size(); i += restarts / kDefaultRestarts) {
      const v1::PlaceRequest request = With(rooms[i].request, "default", restarts);
      ratios.push_back(Time(request, 3, 1).ms / Time(request, 3, 2).ms);
      restart_ratios.push_back(TimeSearch(request, 1) / TimeSearch(request, 2));
    }
    std::printf("%8d %10.2f %16.2f\n", restarts, Median(ratios), Median(restart_ratios));
  }
}

void Size(const std::vector<Problem>& problems) {
  std::printf("\n%-20s %8s %9s %8s %9s %7s %9s %8s\n", "ten times", "objects", "ms", "objects",
              "ms", "ratio", "unplaced", "dropped");
  for (const Problem& problem : problems) {
    const Result small = Time(problem.request, 11);
    const Result large = Time(Multiplied(problem.request, 10), 5);
    std::printf("%-20s %8d %9.2f %8d %9.2f %7.1f %9d %8d\n", problem.name.c_str(), small.objects(),
                small.ms, large.objects(), large.ms, large.ms / small.ms,
                large.layout.unplaced_size(), large.layout.dropped_size());
  }
}

// The same for whole rooms, where only some things grow in number with the floor.
void RoomSize(const std::vector<Problem>& rooms) {
  std::vector<double> ratios;
  for (const Problem& room : rooms) {
    const Result small = Time(room.request, 3);
    v1::PlaceRequest request = room.request;
    request.mutable_place()->set_area(10 * request.place().area());
    for (v1::Kind& kind : *request.mutable_kinds()) {
      for (v1::Amount& amount : *kind.mutable_thing()->mutable_amounts()) {
        if (amount.per().empty() && amount.per_square_metre() == 0)
          amount.set_count(10 * amount.count());
      }
    }
    ratios.push_back(Time(request, 1).ms / small.ms);
  }
  std::printf("gallery rooms with ten times of everything: median ratio %.1f, worst %.1f\n",
              Median(ratios), std::ranges::max(ratios));
}

void Run(const std::set<std::string>& parts) {
  const auto wanted = [&](const char* part) { return parts.empty() || parts.contains(part); };
  const char* reference = std::getenv("DIORAMA_REFERENCE_DATA");
  if (reference == nullptr) std::printf("DIORAMA_REFERENCE_DATA is not set: no layout problems\n");
  const std::vector<Problem> layouts =
      ReadProblems(std::filesystem::path(reference != nullptr ? reference : "") / "data/layouts");
  if (wanted("layouts")) Layouts(layouts);
  if (parts == std::set<std::string>{"layouts"}) return;

  const std::vector<Problem> rooms = GalleryProblems();
  if (rooms.empty()) return;
  if (wanted("rooms") || wanted("paper") || wanted("restarts")) {
    std::printf("\n%-8s %8s %8s %9s %9s %10s %15s %7s %9s\n", "placer", "restarts", "objects", "ms",
                "worst ms", "ms, 45-65", "incompleteness", "cost", "complete");
  }
  if (wanted("rooms")) Summarise(rooms, "default", kDefaultRestarts, 5);
  if (wanted("paper")) Summarise(rooms, "paper", kDefaultRestarts, 1);
  for (int restarts = 1; wanted("restarts") && restarts <= 1024; restarts *= 4) {
    Summarise(rooms, "default", restarts, 1);
  }
  if (wanted("threads")) Threads(rooms);
  if (wanted("size")) {
    Size(layouts);
    RoomSize(rooms);
  }
}

}  // namespace
}  // namespace diorama::bench

int main(int argc, char** argv) { diorama::bench::Run({argv + 1, argv + argc}); }
