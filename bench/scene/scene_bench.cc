// Time and memory of `diorama scene`: the whole command, then each stage.
//
// usage: scene_bench [PLACE...]

#include <fcntl.h>
#include <jemalloc/jemalloc.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/parallel.h"
#include "common/status.h"
#include "embedded/local_maker.h"
#include "platform/json/json.h"

// A build for the sanitizers has no jemalloc.
#pragma weak mallctl

namespace diorama {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr int kSeeds = 3;

double MillisecondsSince(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

// Samples by name, in the order in which the names first came.
class Figures {
 public:
  void Add(const std::string& name, double milliseconds, double megabytes) {
    auto row = std::ranges::find(rows_, name, &Row::name);
    if (row == rows_.end()) row = rows_.insert(row, {.name = name});
    row->milliseconds.push_back(milliseconds);
    row->megabytes = std::max(row->megabytes, megabytes);
  }

  void Print(const char* title) {
    absl::PrintF("\n%-32s %10s %10s %8s\n", title, "median ms", "worst ms", "peak MB");
    for (auto& [name, times, megabytes] : rows_) {
      std::ranges::sort(times);
      absl::PrintF("%-32s %10.1f %10.1f %8.0f\n", name, times[times.size() / 2], times.back(),
                   megabytes);
    }
  }

 private:
  struct Row {
    std::string name;
    std::vector<double> milliseconds;
    double megabytes = 0;
  };
  std::vector<Row> rows_;
};

// Splits one run into stages, each with its own peak of resident memory.
class StageClock {
 public:
  explicit StageClock(Figures& figures) : figures_(figures) {}
  ~StageClock() { Start(""); }

  void Start(const std::string& stage) {
    const double milliseconds = MillisecondsSince(start_);
    if (!stage_.empty()) figures_.Add(stage_, milliseconds, PeakMegabytes());
    std::ofstream("/proc/self/clear_refs") << "5";  // Resets the peak: see proc(5).
    stage_ = stage;
    start_ = Clock::now();
  }

 private:
  static double PeakMegabytes() {
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word;) {
      if (word == "VmHWM:") status >> kilobytes;
    }
    return kilobytes / 1024;
  }

  Figures& figures_;
  std::string stage_;
  Clock::time_point start_;
};

absl::Status TimeCommand(const std::string& name, std::vector<std::string> words,
                         Figures& figures) {
  words.insert(words.begin(), fs::read_symlink("/proc/self/exe").replace_filename("diorama"));
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  posix_spawn_file_actions_addopen(&quiet, STDERR_FILENO, "/dev/null", O_WRONLY, 0);

  const Clock::time_point start = Clock::now();
  pid_t child = 0;
  int status = posix_spawn(&child, argv[0], &quiet, nullptr, argv.data(), environ);
  rusage usage{};
  if (status == 0) wait4(child, &status, 0, &usage);
  figures.Add(name, MillisecondsSince(start), usage.ru_maxrss / 1024.0);
  posix_spawn_file_actions_destroy(&quiet);
  return status == 0 ? absl::OkStatus() : absl::UnknownError("diorama scene failed on " + words[2]);
}

absl::Status TimeCommands(const std::string& place, int seed, const fs::path& scratch,
                          Figures& figures) {
  const auto time = [&](const std::string& name, const std::string& formats) {
    return TimeCommand(
        name,
        {"scene", place, "--seed", absl::StrCat(seed), "--out", scratch, "--formats", formats},
        figures);
  };
  fs::remove_all(scratch / "home");
  RETURN_IF_ERROR(time("json, cold cache", "json"));
  RETURN_IF_ERROR(time("json", "json"));
  RETURN_IF_ERROR(time("json,glb", "json,glb"));
  return time("json,glb,png", "json,glb,png");
}

// So that it is in no stage's peak.
void ReturnFreedMemory() {
  const std::string purge = absl::StrCat("arena.", MALLCTL_ARENAS_ALL, ".purge");
  if (&mallctl != nullptr) mallctl(purge.c_str(), nullptr, nullptr, nullptr, 0);
}

absl::Status TimeStages(const std::string& place, int seed, Figures& figures) {
  v1::SceneRequest request;
  request.set_prompt(place);
  request.set_seed(seed);
  v1::GenerateRequest wanted;
  *wanted.mutable_scene() = request;
  // This warms the cache.
  RETURN_IF_ERROR(embedded::LocalMaker(AvailableCores()).Make(wanted, {}).status());
  ReturnFreedMemory();

  embedded::LocalMaker maker(AvailableCores());
  StageClock clock(figures);
  clock.Start("read facts and libraries");
  ASSIGN_OR_RETURN(const v1::Versions versions, maker.services().Versions());
  ASSIGN_OR_RETURN(
      const v1::Scene scene,
      pipeline::GenerateScene(request, versions, maker.services(),
                              [&](pipeline::Step step) { clock.Start(NameOf(step)); }));
  clock.Start("JSON");
  ToJson(scene);
  clock.Start("GLB");
  wanted.set_glb(true);
  RETURN_IF_ERROR(maker.Generate(wanted, {}, scene).status());
  clock.Start("picture");
  wanted.set_glb(false);
  wanted.set_picture(true);
  return maker.Generate(wanted, {}, scene).status();
}

absl::Status Run(const std::vector<std::string>& places, const fs::path& scratch) {
  setenv("DIORAMA_HOME", (scratch / "home").c_str(), 1);
  absl::PrintF("%d places, seeds 1 to %d, %d cores\n", places.size(), kSeeds, AvailableCores());
  // Commands go first, as a child's peak memory starts at its parent's.
  Figures commands;
  for (const std::string& place : places) {
    for (int seed = 1; seed <= kSeeds; ++seed) {
      RETURN_IF_ERROR(TimeCommands(place, seed, scratch, commands));
    }
  }
  commands.Print("whole command, by --formats");
  Figures stages;
  for (const std::string& place : places) {
    for (int seed = 1; seed <= kSeeds; ++seed) RETURN_IF_ERROR(TimeStages(place, seed, stages));
  }
  stages.Print("stage, warm cache");
  return absl::OkStatus();
}

}  // namespace
}  // namespace diorama

int main(int argc, char** argv) {
  std::vector<std::string> places(argv + 1, argv + argc);
  if (places.empty()) places = {"kitchen", "bedroom", "living room", "office", "restaurant"};
  const auto scratch =
      std::filesystem::temp_directory_path() / absl::StrCat("diorama-scene-bench-", getpid());
  const absl::Status status = diorama::Run(places, scratch);
  std::filesystem::remove_all(scratch);
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
