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
#include "services/mediator/mediation/possibilities.h"
#include "services/mediator/pddl/reader.h"
#include "services/mediator/planner/motives/story_validation.h"

namespace diorama::mediation {
namespace {

namespace fs = std::filesystem;
using Stories = std::vector<std::shared_ptr<const Story>>;
using Policies = std::vector<Policy>;

constexpr int kTurns = 30;
const Policies kUsualOrder = Settings().policies;
const Policies kRevisionFirst = {Policy::kRevise, Policy::kAccommodate, Policy::kIntervene};

std::shared_ptr<const Story> Open(const fs::path& domain, const fs::path& problem,
                                  const Policies& policies, const std::string& player = "") {
  const auto source = [](const fs::path& file) {
    return pddl::Source{file, ReadFile(file, pddl::kMaxSourceBytes).value()};
  };
  return OpenStory(pddl::ReadTask(source(domain), source(problem)).value().task,
                   {.player = player, .policies = policies})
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

// The manor's three problems, and those of Glaive's that go on for a while, played as one of their
// characters.
Stories StoriesOfMotives(const Policies& policies) {
  const fs::path manor = DIORAMA_MANOR;
  Stories stories;
  for (const char* problem : {"prob01.pddl", "prob02.pddl", "prob03.pddl"}) {
    stories.push_back(Open(manor / "domain.pddl", manor / problem, policies));
  }
  const char* reference = std::getenv("DIORAMA_REFERENCE_DATA");
  if (reference == nullptr) return stories;
  const fs::path folder = fs::path(reference) / "data/pddl/intentional";
  for (const auto& [name, player] : {std::pair<std::string, std::string>("ark", "indiana"),
                                     {"fantasy", "rory"},
                                     {"aladdin", "hero"},
                                     {"western", "hank"}}) {
    stories.push_back(Open(folder / (name + "-domain.pddl"), folder / (name + "-problem.pddl"),
                           policies, player));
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
  pddl::LiftedTask task = pddl::Assume(*story.lifted, now.assumed);
  if (pddl::PlayerOf(task.problem).empty()) {
    task.domain.predicates.push_back({"player", {{"?who", {pddl::kRootType}}}});
    task.problem.init.push_back({"player", {story.settings.player}});
  }
  for (const EffectId removed : system.removed_effects()) {
    task.domain.actions[story.effects[removed].schema].effects[story.effects[removed].source] = {};
  }
  std::vector<pddl::Step> steps;
  for (const auto* entries : {&now.history, &now.plan}) {
    for (const ActionId entry : *entries) {
      if (entry != kNoAction) steps.push_back(planner::ToStep(system.task(), entry));
    }
  }
  const planner::Verdict verdict =
      planner::ValidateStory(std::make_shared<pddl::LiftedTask>(std::move(task)), steps).value();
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
    State state = now.start();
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

// In each possibility that is kept, the player would have lived through the same.
void ExpectAllToFit(const Moment& now, const Diary& diary) {
  for (const Possibility& other : now.others) {
    int64_t work = 0;
    std::optional<Past> past = PastOf(now, other.number, kMaxBudget, work);
    if (!past) continue;
    Moment there = now;
    Assume(there, other.number, *std::move(past));
    EXPECT_EQ(Diary::Of(there).lines(), diary.lines()) << "possibility " << other.number;
  }
  Moment again = now;
  ListOthers(again, StillPossible(now));
  EXPECT_TRUE(
      std::ranges::equal(again.others, now.others, {}, &Possibility::state, &Possibility::state));
}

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
    EXPECT_TRUE(std::ranges::includes(turn.were_possible, StillPossible(now)));
    if (!turn.attempts.empty() && turn.attempts.back().policy != Policy::kAccommodate) {
      EXPECT_EQ(Diary::Of(now).lines(), diary.lines());
    }
    if (!turn.attempts.empty()) ++tally[turn.attempts.back().policy];
  }
  EXPECT_NE(now.status(), Status::kDeadEnd);
  EXPECT_EQ(Diary::Of(now).lines(), diary.lines());
  ExpectAllToFit(now, diary);
}

void PlayThrough(const Stories& stories, int count, const Policies& expected = kUsualOrder) {
  Mediator mediator;
  Tally tally;
  for (int seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
    PlayThrough(mediator, stories[seed % stories.size()], seed, tally);
  }
  for (const Policy policy : expected) {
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

// bench/planner/run sets DIORAMA_PLAYTHROUGHS to play more.
TEST(Playthroughs, ThoseWithMotivesAndOpenFactsKeepEveryPromise) {
  Stories stories = StoriesOfMotives(kUsualOrder);
  for (const auto& story : StoriesOfMotives(kRevisionFirst)) stories.push_back(story);
  const char* count = std::getenv("DIORAMA_PLAYTHROUGHS");
  PlayThrough(stories, count == nullptr ? 28 : std::stoi(count),
              {Policy::kAccommodate, Policy::kSettle, Policy::kRevise, Policy::kIntervene});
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
