// Plays stories at random, and holds every turn to the mediator's promises.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/random.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "platform/files/files.h"
#include "services/mediator/mediation/mediator.h"
#include "services/mediator/pddl/reader.h"
#include "services/mediator/planner/task.h"

namespace diorama::mediation {
namespace {

namespace fs = std::filesystem;
using Stories = std::vector<std::shared_ptr<const Story>>;
using Policies = std::vector<Policy>;

constexpr int kTurns = 30;
const Policies kUsualOrder = Settings().policies;
const Policies kRevisionFirst = {Policy::kRevise, Policy::kAccommodate, Policy::kIntervene};

std::shared_ptr<const Story> Open(const fs::path& domain, const fs::path& problem,
                                  const Policies& policies) {
  const auto source = [](const fs::path& file) {
    return pddl::Source{file, ReadFile(file, pddl::kMaxSourceBytes).value()};
  };
  return OpenStory(pddl::ReadTask(source(domain), source(problem)).value().task,
                   {.policies = policies})
      .value();
}

Stories OwnStories(const Policies& policies) {
  std::map<fs::path, std::shared_ptr<const Story>> sorted;
  for (const auto& entry : fs::recursive_directory_iterator(DIORAMA_STORIES)) {
    const fs::path& file = entry.path();
    if (!file.filename().string().starts_with("prob")) continue;
    sorted[file] = Open(file.parent_path() / "domain.pddl", file, policies);
  }
  Stories stories;
  for (const auto& [file, story] : sorted) stories.push_back(story);
  return stories;
}

// Those that have a plan; none without DIORAMA_REFERENCE_DATA.
Stories GmeStories(const Policies& policies) {
  const char* reference = std::getenv("DIORAMA_REFERENCE_DATA");
  if (reference == nullptr) return {};
  const fs::path folder = fs::path(reference) / "data/pddl";
  std::ifstream table(folder / "expected.tsv");
  Stories stories;
  for (std::string line; std::getline(table, line);) {
    const std::vector<std::string> cells = absl::StrSplit(line, '\t');
    if (!cells[0].starts_with("gme/") || cells[2] != "plan") continue;
    stories.push_back(Open(folder / cells[0], folder / cells[1], policies));
  }
  return stories;
}

ActionId RandomMove(const Moment& now, Random& random) {
  std::vector<ActionId> moves = Choices(now);
  moves.push_back(kNoAction);
  return moves[random.Below(static_cast<int>(moves.size()))];
}

// The validator reads the PDDL itself, and shares no state or ground action with the mediator.
void ExpectValid(const Moment& now) {
  const System& system = *now.system;
  const Story& story = *system.story();
  pddl::LiftedTask task = *story.lifted;
  for (const EffectId removed : system.removed_effects()) {
    task.domain.actions[story.effects[removed].schema].effects[story.effects[removed].source] = {};
  }
  std::vector<pddl::Step> steps;
  for (const auto* entries : {&now.history, &now.plan}) {
    for (const ActionId entry : *entries) {
      if (entry != kNoAction) steps.push_back(planner::ToStep(system.task(), entry));
    }
  }
  const planner::Verdict verdict = planner::Validate(task, steps).value();
  EXPECT_TRUE(verdict.valid) << verdict.reason;
}

// All that the player has lived through: each event seen, what was in sight on both sides of it,
// and the choices at each turn.
class Diary {
 public:
  // What the player would have written, had the history always been as it now is.
  static Diary Of(const Moment& now) {
    const System& system = *now.system;
    Diary diary;
    State state = system.task().initial;
    for (const ActionId entry : now.history) {
      const State after = After(system, state, entry);
      if (IsObserved(system, entry, state, system.sight().Look(state), after,
                     system.sight().Look(after))) {
        diary.Note(system, entry, state, after);
      }
      state = after;
    }
    EXPECT_TRUE(state == now.state) << "the history does not lead to the present";
    return diary;
  }

  void Note(const Moment& before, const Turn& turn) {
    const System& system = *turn.next.system;
    const Event outcome = turn.outcome.value_or(Event{.after = before.state});
    Note(system, outcome.action, before.state, outcome.after);
    for (const Event& command : turn.commands) {
      if (command.observed) Note(system, command.action, command.before, command.after);
    }
  }

  const std::vector<std::string>& lines() const { return lines_; }

 private:
  void Note(const System& system, ActionId entry, const State& before, const State& after) {
    if (system.cast().IsPlayers(entry)) {
      lines_.push_back("choices " + absl::StrJoin(system.Choices(before), " "));
    }
    lines_.push_back(entry == kNoAction ? "wait" : system.cast().texts[entry]);
    for (const State* state : {&before, &after}) {
      const View view = system.sight().Look(*state);
      std::string& line = lines_.emplace_back("sees");
      for (const FactId fact : state->Facts()) {
        if (view.Observes(fact)) absl::StrAppend(&line, " ", fact);
      }
    }
  }

  std::vector<std::string> lines_;
};

// How many turns each policy answered.
using Tally = std::map<Policy, int>;

void PlayThrough(Mediator& mediator, const std::shared_ptr<const Story>& story, int seed,
                 Tally& tally) {
  SCOPED_TRACE(absl::StrCat(story->lifted->domain.name, ", seed ", seed));
  Random random(seed);
  Moment now = mediator.Begin(story).value().next;
  Diary diary;
  for (int count = 0; count < kTurns && now.status() == Status::kPlaying; ++count) {
    Turn turn = mediator.Act(now, RandomMove(now, random));
    diary.Note(now, turn);
    now = std::move(turn.next);
    ExpectValid(now);
    for (const Event& command : turn.commands) {
      EXPECT_FALSE(now.system->cast().IsPlayers(command.action));
    }
    if (turn.revision != nullptr) {
      EXPECT_EQ(Diary::Of(now).lines(), diary.lines());
    }
    if (!turn.attempts.empty()) ++tally[turn.attempts.back().policy];
  }
  EXPECT_NE(now.status(), Status::kDeadEnd);
  EXPECT_EQ(Diary::Of(now).lines(), diary.lines());
}

void PlayThrough(const Stories& stories, int count) {
  Mediator mediator;
  Tally tally;
  for (int seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
    PlayThrough(mediator, stories[seed % stories.size()], seed, tally);
  }
  for (const Policy policy : kUsualOrder) {
    EXPECT_GT(tally[policy], 0) << NameOf(policy);
    std::cout << NameOf(policy) << " answered " << tally[policy] << " turns\n";
  }
}

TEST(Playthroughs, ThoseOfGmesStoriesKeepEveryPromise) {
  const Stories stories = GmeStories(kUsualOrder);
  if (stories.empty()) GTEST_SKIP() << "DIORAMA_REFERENCE_DATA is not set";
  PlayThrough(stories, 300);
}

TEST(Playthroughs, ThoseOfOurOwnStoriesKeepEveryPromise) {
  PlayThrough(OwnStories(kUsualOrder), 200);
}

TEST(Playthroughs, ThoseThatReviseWheneverTheyCanKeepEveryPromise) {
  Stories stories = OwnStories(kRevisionFirst);
  for (const auto& story : GmeStories(kRevisionFirst)) stories.push_back(story);
  PlayThrough(stories, 200);
}

TEST(GameTree, HasEveryReplyReadyAfterForesight) {
  int64_t foreseen = 0;
  for (const auto& story : OwnStories(kUsualOrder)) {
    Mediator mediator;
    const Moment now = mediator.Begin(story).value().next;
    mediator.Foresee(now, [] { return false; });
    const int64_t searches = mediator.tree().searches();
    for (const ActionId move : Choices(now)) mediator.Act(now, move);
    EXPECT_EQ(mediator.tree().searches(), searches);
    foreseen += searches;
  }
  EXPECT_GT(foreseen, 0);
}

TEST(GameTree, StaysWithinItsMemoryAndForgettingChangesNoTurn) {
  constexpr size_t kBytes = 8'000;
  Mediator forgetful({.system_bytes = 1, .tree_bytes = kBytes});
  Mediator roomy;
  Random random(1);
  for (const auto& story : OwnStories(kUsualOrder)) {
    Moment a = forgetful.Begin(story).value().next;
    Moment b = roomy.Begin(story).value().next;
    for (int count = 0; count < 10 && a.status() == Status::kPlaying; ++count) {
      roomy.Foresee(b, [] { return false; });
      const ActionId move = RandomMove(a, random);
      a = forgetful.Act(a, move).next;
      b = roomy.Act(b, move).next;
      ASSERT_EQ(a.history, b.history);
      ASSERT_EQ(a.plan, b.plan);
      ASSERT_LE(forgetful.tree().bytes(), kBytes);
    }
  }
  EXPECT_GT(roomy.tree().bytes(), 2 * kBytes);
}

}  // namespace
}  // namespace diorama::mediation
