// PDDL, sentences, typed commands, plans, saved sessions and the list of planners.
#include "absl/strings/str_split.h"
#include "common/utf8.h"
#include "platform/config/folders.h"
#include "platform/json/json.h"
#include "platform/store/sqlite_store.h"
#include "services/mediator/adapters/planners.h"
#include "services/mediator/adapters/rewriting.h"
#include "services/mediator/brief/story_brief.h"
#include "services/mediator/handler.h"
#include "services/mediator/learning/handler.h"
#include "services/mediator/pddl/reader.h"
#include "services/mediator/pddl/syntax.h"
#include "services/mediator/planner/motives/story_validation.h"
#include "services/mediator/planner/task.h"
#include "services/mediator/sentences/compiler.h"
#include "services/placer/site/site.h"
#include "tests/fuzz/target.h"

namespace diorama::fuzz {
namespace {

constexpr char kDomain[] = R"((define (domain house)
  (:predicates (player ?a) (at ?a ?b) (door ?a ?b) (lit ?a))
  (:action walk :parameters (?who ?from ?to) :precondition (and (at ?who ?from) (door ?from ?to))
    :effect (and (not (at ?who ?from)) (at ?who ?to) (when (lit ?from) (lit ?to))))))";
constexpr char kProblem[] = R"((define (problem up) (:domain house) (:objects ann hall stairs attic)
  (:init (player ann) (at ann hall) (door hall stairs) (door stairs hall) (door stairs attic))
  (:goal (at ann attic))))";

planner::Limits SmallLimits() { return {.work = 20'000, .memory_bytes = size_t{64} << 20}; }

void RequireThatItReadsBack(const pddl::LiftedTask& task) {
  const std::string domain = DomainText(task.domain);
  const std::string problem = ProblemText(task);
  const auto again = pddl::ReadTask({"domain", domain}, {"problem", problem});
  Require(again.ok(), again.status().ToString() + "\n" + domain + problem);
}

bool RunPddl(const std::string& bytes) {
  const std::vector<std::string> pieces = Pieces(bytes, 2);
  const auto reading = pddl::ReadTask({"d.pddl", pieces[0]}, {"p.pddl", pieces[1]});
  if (!Accepted(reading.status(), ".pddl:")) return false;
  RequireThatItReadsBack(reading->task);
  RequireThatItReadsBack(adapters::ForCompetitionPlanners(reading->task).task);
  Accepted(adapters::ForGlaive(reading->task).status());

  // The search works on the ground task and the validator on the text, so each checks the other.
  const auto task = std::make_shared<const pddl::LiftedTask>(reading->task);
  const auto solution = adapters::Solve(task, {.limits = SmallLimits()});
  if (Accepted(solution.status()) && solution->outcome == planner::Outcome::kFound) {
    const auto verdict = planner::ValidateStory(task, solution->plan, SmallLimits());
    if (verdict.ok()) Require(verdict->valid, verdict->reason);
  }
  return true;
}

bool RunPlan(const std::string& bytes) {
  static const pddl::Reading reading = pddl::ReadTask({"d", kDomain}, {"p", kProblem}).value();
  Accepted(pddl::ReadStep(bytes).status());
  Accepted(pddl::ReadAtom(bytes).status());
  const auto plan = pddl::ReadPlan({"plan.txt", bytes});
  return Accepted(plan.status(), "plan.txt:") &&
         planner::Validate(reading.task, *plan).value().valid;
}

// What a problem says of space, and the floor plan for it.
bool RunLevel(const std::string& bytes) {
  v1::StagedStory story;
  story.set_domain(kDomain);
  story.set_problem(bytes);
  absl::StatusOr<v1::Brief> brief =
      mediator::brief::BriefStory(story, 1, FoldersFromEnvironment().data);
  if (!Accepted(brief.status())) return false;
  for (v1::SpaceBrief& space : *brief->mutable_spaces()) {
    space.mutable_guesses()->DeleteSubrange(1, space.guesses_size() - 1);
  }
  const absl::StatusOr<v1::Site> site = placer::PlanSite(*brief);
  Require(site.ok() && site->spaces_size() >= brief->spaces_size(), site.status().ToString());
  return true;
}

bool RunSavedSession(const std::string& bytes) {
  static const mediator::Handler handler(MakeSqliteStore(":memory:"));
  v1::LoadSessionRequest request;
  if (!FromJson(bytes, "saved.json", *request.mutable_saved()).ok()) return false;
  request.mutable_saved()->mutable_story()->set_domain(kDomain);
  request.mutable_saved()->mutable_story()->set_problem(kProblem);
  const absl::StatusOr<v1::TurnReply> loaded = handler.LoadSession(request, {});
  if (!Accepted(loaded.status())) return false;

  v1::ActRequest wait;
  wait.set_id(loaded->session().id());
  wait.set_action("wait");
  Accepted(handler.Act(wait).status());
  v1::SessionChange change;
  change.set_id(wait.id());
  for (int undos = 0; undos < 4; ++undos) Accepted(handler.Undo(change).status());
  v1::SessionName name;
  name.set_id(wait.id());
  Require(handler.DeleteSession(name).ok());
  return true;
}

// A story, and then what its player types, a command a line.
bool RunSentences(const std::string& bytes) {
  static const mediator::Handler handler(MakeSqliteStore(":memory:"));
  const std::vector<std::string> pieces = Pieces(bytes, 2);
  const auto story =
      sentences::Compile(pieces[0], {"a.story", FoldersFromEnvironment().data, /*foresee=*/true});
  if (!Accepted(story.status(), "a.story:")) return false;
  for (const v1::StoryFault& fault : story->faults())
    Require(IsUtf8(fault.message()), fault.message());
  if (story->domain().empty()) return false;
  const auto reading =
      pddl::ReadTask({"d", story->domain()}, {"p", story->problem()}, {.strict = true});
  Require(reading.ok() || (!story->faults().empty() && story->faults(0).line() == 0),
          reading.status().ToString() + "\n" + story->domain() + story->problem());

  v1::CreateSessionRequest request;
  request.mutable_story()->set_sentences(pieces[0]);
  const absl::StatusOr<v1::TurnReply> start = handler.CreateSession(request);
  if (!start.ok()) return false;
  v1::ActRequest act;
  act.set_id(start->session().id());
  for (const absl::string_view line : absl::StrSplit(pieces[1], '\n', absl::SkipEmpty())) {
    act.set_words(DecodeText({line.data(), line.size()}));
    Accepted(handler.Act(act).status());
  }
  v1::SessionName name;
  name.set_id(act.id());
  Require(handler.DeleteSession(name).ok());
  return true;
}

bool RunPlanners(const std::string& bytes) {
  const auto planners = adapters::ReadPlanners(AsFile("planners.csv", bytes));
  if (!Accepted(planners.status(), "planners.csv")) return false;
  for (const adapters::OutsidePlanner& planner : *planners) Require(!planner.command.empty());
  return true;
}

bool RunCorpus(const std::string& bytes) {
  v1::LearnRequest request;
  request.set_corpus(DecodeText(bytes));
  request.set_stories(1);
  const auto learnt =
      mediator::learning::Handler{FoldersFromEnvironment().wordnet}.LearnPlot(request);
  if (absl::IsNotFound(learnt.status()) || !Accepted(learnt.status(), "corpus")) return false;
  const auto task = pddl::ReadTask({"domain", learnt->domain()}, {"problem", learnt->problem()});
  Require(task.ok(), task.status().ToString() + "\n" + learnt->domain());
  return true;
}

}  // namespace

Targets StoryTargets() {
  return {{"corpus", RunCorpus},    {"pddl", RunPddl},           {"plan", RunPlan},
          {"level", RunLevel},      {"sentences", RunSentences}, {"saved_session", RunSavedSession},
          {"planners", RunPlanners}};
}

}  // namespace diorama::fuzz
