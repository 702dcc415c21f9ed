#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "bench/votes/sections.h"
#include "cli/votes/vote_files.h"
#include "common/random.h"
#include "common/table.h"
#include "platform/files/files.h"
#include "services/relations/aggregation/method.h"
#include "tests/support/scratch_folder.h"

namespace diorama::relations {
namespace {

constexpr std::array kMethods = {Method::kMajority, Method::kPaper, Method::kDawidSkene,
                                 Method::kDefault};
constexpr std::string_view kVotesEnding = "-votes.csv";
constexpr int kVotes = 1'000'000;
constexpr int kRuns = 5;

double PercentRight(const cli::LabelledTasks& votes, Method method, const Table& truth) {
  const Aggregate result = AggregateBy(method, votes.ballots);
  std::map<std::string, std::string> found;
  for (size_t task = 0; task < votes.tasks.size(); ++task) {
    found[votes.tasks[task]] = votes.labels[result.outcomes[task].label];
  }
  const auto is_right = [&](const TableRow& row) { return found[row.cells[0]] == row.cells[1]; };
  return 100.0 * std::ranges::count_if(truth.rows, is_right) / std::ssize(truth.rows);
}

struct Shape {
  int votes_a_task;
  int workers;
  int labels;
};

// In no order, by workers who are right 30 to 95 times in 100.
std::string MakeVotes(const Shape& shape) {
  Random random(1);
  std::string text = "task,worker,label\n";
  for (int i = 0; i < kVotes; ++i) {
    const int task = random.Below(kVotes / shape.votes_a_task);
    const int worker = random.Below(shape.workers);
    const bool knows = random.Chance(Random(worker, "skill").Uniform(0.3, 0.95));
    const int label =
        knows ? Random(task, "truth").Below(shape.labels) : random.Below(shape.labels);
    absl::StrAppend(&text, "task-", task, ",worker-", worker, ",label-", label, "\n");
  }
  return text;
}

}  // namespace

void MeasureAccuracy() {
  const char* reference = std::getenv("DIORAMA_REFERENCE_DATA");
  if (reference == nullptr) {
    absl::PrintF("accuracy: skipped, as DIORAMA_REFERENCE_DATA is not set\n");
    return;
  }
  std::set<std::filesystem::path> sets;
  for (const auto& file :
       std::filesystem::directory_iterator(std::string(reference) + "/data/votes")) {
    const std::string path = file.path();
    if (path.ends_with(kVotesEnding))
      sets.insert(path.substr(0, path.size() - kVotesEnding.size()));
  }
  absl::PrintF("%-12s", "% right");
  for (const Method method : kMethods) absl::PrintF("%13s", NameOf(method));
  std::map<Method, double> sums;
  for (const std::filesystem::path& set : sets) {
    const cli::LabelledTasks votes =
        cli::ReadLabelledTasks({set.string().append(kVotesEnding)}).value();
    const std::string answers = ReadFile(set.string() + "-truth.csv", size_t{1} << 30).value();
    const Table truth = ReadTable(answers, set, {{"task", "truth"}, 2}).value();
    absl::PrintF("\n%-12s", set.filename().string());
    for (const Method method : kMethods) {
      const double percent = PercentRight(votes, method, truth);
      sums[method] += percent;
      absl::PrintF("%13.1f", percent);
    }
  }
  absl::PrintF("\n%-12s", "mean");
  for (const Method method : kMethods) absl::PrintF("%13.1f", sums[method] / std::ssize(sets));
  absl::PrintF("\n\n");
}

void MeasureSpeed() {
  const ScratchFolder folder;
  const auto program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("diorama");
  for (const Shape shape :
       {Shape{10, 1000, 2}, Shape{5, 5000, 8}, Shape{3, 100'000, 8}, Shape{10, 2000, 20}}) {
    const std::string command =
        absl::StrFormat("'%s' votes aggregate '%s' > /dev/null", program.string(),
                        folder.Write("votes.csv", MakeVotes(shape)).string());
    std::array<double, kRuns> seconds{};
    for (double& time : seconds) {
      const auto start = std::chrono::steady_clock::now();
      if (std::system(command.c_str()) != 0) std::exit(1);
      time = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    std::ranges::sort(seconds);
    absl::PrintF("a million votes, %d a task, %d workers, %d labels: %.2f s (median of %d)\n",
                 shape.votes_a_task, shape.workers, shape.labels, seconds[kRuns / 2], kRuns);
  }
  absl::PrintF("\n");
}

}  // namespace diorama::relations
