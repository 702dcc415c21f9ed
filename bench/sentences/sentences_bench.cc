// For each .story file that is named, or else each on the shelf: the time to compile it, to look
// for a way to win too, and of a told turn, over random games that are played by typing.
#include <algorithm>
#include <ctime>
#include <iostream>
#include <vector>

#include "absl/strings/str_format.h"
#include "common/random.h"
#include "platform/config/folders.h"
#include "platform/files/files.h"
#include "platform/store/sqlite_store.h"
#include "services/mediator/handler.h"
#include "services/mediator/sentences/compiler.h"

namespace diorama {
namespace {

constexpr int kCompilations = 21;
constexpr int kGames = 5;
constexpr int kTurns = 100;

// Of this thread's processor time, which a busy machine does not stretch.
double Milliseconds(auto work) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
  };
  const double start = now();
  work();
  return now() - start;
}

double Percentile(std::vector<double> times, size_t percent) {
  std::ranges::sort(times);
  return times.at(times.size() * percent / 100);
}

double CompileTime(const std::string& text, bool foresee) {
  const sentences::CompileOptions options = {"", FoldersFromEnvironment().data, foresee};
  std::vector<double> times(kCompilations);
  for (double& time : times)
    time = Milliseconds([&] { sentences::CompileOrFail(text, options).value(); });
  return Percentile(times, 50);
}

std::vector<double> TurnTimes(const std::string& text) {
  const mediator::Handler handler(MakeSqliteStore(":memory:"));
  v1::CreateSessionRequest request;
  request.mutable_story()->set_sentences(text);
  Random random(1);
  std::vector<double> times;
  for (int game = 0; game < kGames; ++game) {
    v1::Session session = handler.CreateSession(request).value().session();
    for (int turn = 0; turn < kTurns && !session.view().choices().empty(); ++turn) {
      // Half of the moves follow the plan, so that games get past their first rooms.
      const auto& choices = session.view().choices();
      auto choice = std::ranges::find(choices, session.plan().empty() ? "" : session.plan(0).text(),
                                      &v1::PlayerView::Choice::action);
      if (choice == choices.end() || random.Next() % 2 == 0)
        choice = choices.begin() + static_cast<int>(random.Next() % choices.size());
      v1::ActRequest act;
      act.set_id(session.id());
      act.set_words(choice->text());
      times.push_back(Milliseconds([&] { session = handler.Act(act).value().session(); }));
    }
  }
  return times;
}

}  // namespace
}  // namespace diorama

int main(int argc, char** argv) {
  std::cout << "| story | compile, ms | with a way to win | turns | median turn | 99th percentile "
               "|\n|---|---|---|---|---|---|\n";
  std::vector<std::filesystem::path> paths(argv + 1, argv + argc);
  for (const auto& entry : std::filesystem::recursive_directory_iterator(
           diorama::FoldersFromEnvironment().data / "stories")) {
    const std::filesystem::path& path = entry.path();
    if (argc == 1 && path.extension() == ".story" && path.stem() != "library")
      paths.push_back(path);
  }
  std::ranges::sort(paths);
  for (const std::filesystem::path& path : paths) {
    const std::string text = diorama::ReadFile(path, diorama::sentences::kMaxStoryBytes).value();
    const std::vector<double> turns = diorama::TurnTimes(text);
    std::cout << absl::StrFormat("| %s | %.1f | %.1f | %d | %.2f | %.1f |\n", path.stem().string(),
                                 diorama::CompileTime(text, false),
                                 diorama::CompileTime(text, true), turns.size(),
                                 diorama::Percentile(turns, 50), diorama::Percentile(turns, 99));
  }
}
