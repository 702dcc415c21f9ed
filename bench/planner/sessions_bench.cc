// Times turns and replans, and weighs open sessions. bench/planner/run gives it its stories.
//
// usage: sessions_bench FAST_DOWNWARD|- DOMAIN PROBLEM [DOMAIN PROBLEM]...
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "common/random.h"
#include "platform/files/files.h"
#include "platform/store/sqlite_store.h"
#include "services/mediator/adapters/planners.h"
#include "services/mediator/handler.h"
#include "services/mediator/mediation/mediator.h"
#include "services/mediator/sessions/story_cache.h"

namespace diorama {
namespace {

constexpr int kSessions = 1000;
constexpr int kTurns = 50;
constexpr size_t kReplans = 100;
constexpr size_t kPeerCalls = 5;

using Times = std::vector<double>;

// In milliseconds.
auto Timed(Times& times, const auto& work) {
  const Clock::time_point start = Clock::now();
  auto result = work();
  times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
  return result;
}

double Percentile(Times times, double share) {
  std::ranges::sort(times);
  return times[static_cast<size_t>(std::lround(share * static_cast<double>(times.size() - 1)))];
}

void PrintTimes(const std::string& name, const Times& times) {
  std::printf("%-28s %6zu: median %6.2f ms, p99 %6.2f ms, longest %6.2f ms\n", name.c_str(),
              times.size(), Percentile(times, 0.5), Percentile(times, 0.99), Percentile(times, 1));
}

// All sessions are open at once, and take turns. With no pause between calls, the game tree is
// never expanded ahead.
void MeasureTurns(const std::vector<v1::Story>& stories, const std::filesystem::path& store) {
  const mediator::Handler handler(MakeSqliteStore(store));
  std::map<std::string, Times> times;
  std::vector<v1::Session> sessions;
  for (int index = 0; index < kSessions; ++index) {
    v1::CreateSessionRequest request;
    *request.mutable_story() = stories[index % stories.size()];
    sessions.push_back(
        Timed(times["starts"], [&] { return handler.CreateSession(request); }).value().session());
  }
  Random random(1);
  for (int round = 0; round < kTurns; ++round) {
    for (v1::Session& session : sessions) {
      if (session.status() != v1::Session::PLAYING) continue;
      const int choice = random.Below(session.actions_size() + 1);
      v1::ActRequest request;
      request.set_id(session.id());
      request.set_action(choice < session.actions_size() ? session.actions(choice).text() : "wait");
      Times& all = times["turns"];
      const v1::TurnReply reply = Timed(all, [&] { return handler.Act(request); }).value();
      session = reply.session();
      if (reply.turn().attempts().empty()) continue;
      times["turns answered by " + reply.turn().attempts().rbegin()->policy()].push_back(
          all.back());
    }
  }
  for (const auto& [name, taken] : times) PrintTimes(name, taken);
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("%d open sessions, %td at a dead end: at most %ld MB resident, %ju MB stored\n\n",
              kSessions, std::ranges::count(sessions, v1::Session::DEAD_END, &v1::Session::status),
              usage.ru_maxrss >> 10, std::filesystem::file_size(store) >> 20);
}

// Distinct states in which random play needs a new plan.
std::vector<planner::State> StatesToReplan(mediation::Mediator& mediator,
                                           const mediation::Moment& start) {
  std::vector<planner::State> states;
  Random random(1);
  for (int game = 0; game < 100 && states.size() < kReplans; ++game) {
    mediation::Moment now = start;
    for (int count = 0; count < kTurns && now.status() == mediation::Status::kPlaying &&
                        now.system == start.system;
         ++count) {
      std::vector<mediation::ActionId> moves = mediation::Choices(now);
      moves.push_back(mediation::kNoAction);
      const mediation::ActionId move = moves[random.Below(static_cast<int>(moves.size()))];
      const planner::State after = mediation::After(*now.system, now.state, move);
      const mediation::Turn turn = mediator.Act(now, move);
      if (!turn.attempts.empty() && std::ranges::count(states, after) == 0) states.push_back(after);
      now = turn.next;
    }
  }
  if (states.empty()) states.push_back(start.state);
  return states;
}

// Each search is made afresh, past the game tree, and the peer gets some of the same states.
void MeasureReplans(const std::vector<v1::Story>& stories, const std::string& fast_downward) {
  const std::vector<adapters::OutsidePlanner> peers = {
      {"peer", adapters::OutsidePlanner::Kind::kFastDownward, {fast_downward}}};
  Times ratios;
  for (const v1::Story& story : stories) {
    mediation::Mediator mediator;
    const auto start = mediator.Begin(mediator::StoryCache().Open(story, {}).value()->story)->next;
    const mediation::System& system = *start.system;
    Times ours;
    Times theirs;
    for (const planner::State& state : StatesToReplan(mediator, start)) {
      Timed(ours, [&] { return system.Search(state, system.budgets().accommodate); });
      if (fast_downward == "-" || theirs.size() == kPeerCalls) continue;
      const auto task = std::make_shared<pddl::LiftedTask>(*system.story()->lifted);
      task->problem.init = planner::TrueAtoms(system.task(), state);
      Timed(theirs, [&] { return adapters::Solve(task, {"peer"}, peers).value(); });
    }
    std::printf("%-14s %4zu replans: median %.3f ms, longest %.3f ms",
                std::filesystem::path(story.problem_file()).parent_path().filename().c_str(),
                ours.size(), Percentile(ours, 0.5), Percentile(ours, 1));
    if (!theirs.empty()) {
      ratios.push_back(Percentile(theirs, 0.5) / Percentile(ours, 0.5));
      std::printf("; lama-first %.0f ms, %.0f times as long", Percentile(theirs, 0.5),
                  ratios.back());
    }
    std::printf("\n");
  }
  if (ratios.empty()) return;
  std::printf(
      "a replan is %.0f times as fast as lama-first in the median story, %.0f in the worst\n",
      Percentile(ratios, 0.5), Percentile(ratios, 0));
}

}  // namespace
}  // namespace diorama

int main(int argc, char** argv) {
  using diorama::mediator::kMaxStoryFileBytes;
  if (argc < 4 || argc % 2 != 0) {
    std::fprintf(stderr, "usage: sessions_bench FAST_DOWNWARD|- DOMAIN PROBLEM...\n");
    return 2;
  }
  std::vector<diorama::v1::Story> stories;
  for (int index = 2; index < argc; index += 2) {
    diorama::v1::Story& story = stories.emplace_back();
    story.set_domain(diorama::ReadFile(argv[index], kMaxStoryFileBytes).value());
    story.set_problem(diorama::ReadFile(argv[index + 1], kMaxStoryFileBytes).value());
    story.set_problem_file(argv[index + 1]);
  }
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("diorama-sessions-" + std::to_string(getpid()));
  diorama::MeasureTurns(stories, folder / "store.sqlite");
  std::filesystem::remove_all(folder);
  diorama::MeasureReplans(stories, argv[1]);
}
