#include "services/mediator/planner/motives/motivated_planner.h"

#include <algorithm>
#include <utility>

#include "services/mediator/planner/motives/explainer.h"
#include "services/mediator/planner/search/searches.h"

namespace diorama::planner {
namespace {

// Neither a plan nor a motive can be ruled out quickly, so the search goes in rounds, each with
// four times the patience for a motive and the work for a plan.
constexpr int64_t kFirstPatience = 16;
constexpr int64_t kFirstWork = 30'000'000;
constexpr int kLastGrowingRound = 16;
// Plain motives have these rounds to themselves, unless they are ruled out sooner.
constexpr int kPlainRounds = 2;
// In one round, each with twice the work of the one before.
constexpr int kPlainAttempts = 4;
constexpr int kFailuresToLeaveOut = 3;

int64_t InRound(int64_t first, int round) {
  return first << 2 * std::min(round, kLastGrowingRound);
}

// Which steps one search for a plan may take.
enum class Pass {
  kPlain,      // Those that bear on the goal and have a plain motive.
  kExplained,  // All that have a motive.
  kUnrefuted,  // Those too that may have one. If it finds no plan, there is none.
  kUnasked,    // All that bear on the goal, of the motivated stage. The same.
};

}  // namespace

// The questions of one call, and their answers.
class MotivatedPlanner::Inquiry {
 public:
  Inquiry(const MotivatedPlanner& planner, const std::vector<ActionId>& forbidden, Budget& budget)
      : planner_(planner),
        forbidden_(forbidden),
        budget_(budget),
        plain_(*planner.stage_, *planner.links_, planner.player_, /*plain=*/true) {}

  MotivatedResult Search(const State& start, const SearchOptions& options, Motives motives) {
    MotivatedResult result;
    // Whether the pass settled the matter.
    const auto run = [&](Pass pass, int round) {
      result.motives = pass == Pass::kPlain ? Motives::kPlain : Motives::kAny;
      result.outcome = pass == Pass::kPlain ? RunPlainPasses(start, options, round, result)
                                            : RunPass(start, options, pass, round,
                                                      InRound(kFirstWork, round), result);
      if (result.outcome == Outcome::kGaveUp) return !budget_.ok();
      return result.outcome != Outcome::kNoPlan || pass >= Pass::kUnrefuted || !met_unknown_;
    };
    bool may_be_plain = !options.optimal;
    for (int round = 0, others = 0;; ++round) {
      if (may_be_plain && run(Pass::kPlain, round)) {
        if (result.outcome != Outcome::kNoPlan || motives == Motives::kPlain) break;
        may_be_plain = false;
      }
      if (may_be_plain && motives == Motives::kPlain) continue;
      if (run(Pass::kUnasked, round)) break;
      if (may_be_plain && round + 1 < kPlainRounds) continue;
      if (!options.optimal && run(Pass::kExplained, others)) break;
      if (run(Pass::kUnrefuted, others++)) break;
    }
    result.work = budget_.work();
    if (result.outcome == Outcome::kFound) result.check = Confirm(start, result.plan);
    if (result.check.lack) result = {{.outcome = Outcome::kGaveUp, .work = result.work}};
    return result;
  }

  std::vector<Hope> Imagine(const State& state, ActionId step, ObjectId character,
                            Motives motives) {
    const Bits packed = Pack(state);
    for (int round = 0; budget_.ok() && round <= kLastGrowingRound; ++round) {
      Reset(budget_, round, /*both=*/false);
      Answer answer = plain_.Explain(packed, step, character);
      if (answer != Answer::kYes && motives == Motives::kAny) {
        Reset(budget_, round, /*both=*/true);
        answer = any_->Explain(packed, step, character);
      }
      if (answer != Answer::kUnknown) break;
    }
    return Recall(state, step, character);
  }

  std::optional<Hope> Pursue(const State& state, ObjectId character) {
    Reset(budget_, 0, /*both=*/false);
    return plain_.Pursue(Pack(state), character);
  }

 private:
  // Its basic words, which are the same on both stages.
  Bits Pack(const State& state) const {
    const SearchTask& task = planner_.stage_->task;
    Bits packed(task.basic_words);
    ForEachBit(state.words(), [&](FactId fact) {
      if (task.variable_of[fact] < 64 * task.basic_words) Raise(packed, fact);
    });
    return packed;
  }

  void Reset(Budget& budget, int round, bool both) {
    const int64_t patience = InRound(kFirstPatience, round);
    plain_.Reset(forbidden_, budget, patience);
    if (!both) return;
    if (!any_) any_.emplace(planner_.free_stage(), *planner_.links_, planner_.player_, false);
    any_->Reset(forbidden_, budget, patience);
  }

  std::vector<Hope> Recall(const State& state, ActionId step, ObjectId character) {
    const Bits packed = Pack(state);
    std::optional<Hope> hope = plain_.Recall(packed, step, character);
    if (!hope && any_) hope = any_->Recall(packed, step, character);
    return hope ? std::vector{*hope} : std::vector<Hope>();
  }

  // The definition has the last word, and gives the reasons.
  MotiveCheck Confirm(const State& start, const std::vector<ActionId>& plan) {
    const Limits none;
    Budget budget(none);
    const auto recall = [&](const State& state, ActionId step, ObjectId character) {
      return Recall(state, step, character);
    };
    return CheckMotives(planner_.task_, planner_.player_, start, plan, recall, budget);
  }

  Answer Ask(Pass pass, int op, BitsView state) {
    const ActionId action = planner_.stage_->task.actions[op];
    Answer answer = plain_.Explain(state, action);
    if (answer != Answer::kYes && pass != Pass::kPlain) answer = any_->Explain(state, action);
    met_unknown_ |= answer == Answer::kUnknown;
    if (pass == Pass::kPlain) {
      int& failures = failures_[action];
      failures = answer == Answer::kYes || failures < 0 ? -1 : failures + 1;
    }
    return answer;
  }

  // The heuristics go on counting on a step that is never explained. So a search that is not soon
  // done starts again without the steps that have often been asked about, and always in vain.
  Outcome RunPlainPasses(const State& start, SearchOptions options, int round,
                         SearchResult& result) {
    failures_.assign(planner_.task_.actions.size(), 0);
    const size_t forbidden = options.forbidden.size();
    for (int halvings = kPlainAttempts; halvings > 0 && budget_.ok(); --halvings) {
      const Outcome outcome = RunPass(start, options, Pass::kPlain, round,
                                      InRound(kFirstWork, round) >> halvings, result);
      const bool left_out = options.forbidden.size() > forbidden;
      if (outcome != Outcome::kGaveUp && !(outcome == Outcome::kNoPlan && left_out)) return outcome;
      options.forbidden.resize(forbidden);
      for (ActionId action = 0; action < std::ssize(failures_); ++action) {
        if (outcome == Outcome::kGaveUp && failures_[action] >= kFailuresToLeaveOut) {
          options.forbidden.push_back(action);
        }
      }
    }
    return Outcome::kGaveUp;
  }

  // kGaveUp also if the plan that it found is not known to be explained.
  Outcome RunPass(const State& start, const SearchOptions& options, Pass pass, int round,
                  int64_t work, SearchResult& result) {
    const SearchTask& task = planner_.stage_->task;
    Limits limits = options.limits;
    limits.work = std::min(limits.work - budget_.work(), work);
    Budget budget(limits);
    Reset(budget, round, /*both=*/pass == Pass::kExplained || pass == Pass::kUnrefuted);
    met_unknown_ = false;

    std::vector<ActionId> forbidden = options.forbidden;
    if (pass == Pass::kPlain || pass == Pass::kUnasked) {
      forbidden.insert(forbidden.end(), task.idle.begin(), task.idle.end());
    }
    bool is_hopeful = pass == Pass::kUnrefuted;
    StateSpace::Filter filter;
    if (pass != Pass::kUnasked) {
      filter = [&](int op, BitsView state) {
        const Answer answer = Ask(pass, op, state);
        return answer == Answer::kYes || (is_hopeful && answer == Answer::kUnknown);
      };
    }
    StateSpace space;
    space.Reset(task, forbidden, budget, filter);
    Bits packed;
    space.Pack(start, packed);
    int64_t evaluated = 0;
    const bool is_optimal = options.optimal && pass != Pass::kUnasked;
    const auto plan = (is_optimal ? SearchOptimally : SearchGreedily)(space, packed, evaluated);
    result.evaluated_states += evaluated;
    is_hopeful = false;

    Outcome outcome = budget.outcome();
    if (plan && pass != Pass::kUnasked && space.AdmitsAll(packed, *plan)) {
      // Improving the plan is not held to the pass's share of the work.
      limits.work = options.limits.work - budget_.work();
      Finish(space, packed, *plan, options, result);
      outcome = Outcome::kFound;
    } else if (plan && budget.ok()) {
      outcome = Outcome::kGaveUp;
    }
    budget_.Spend(budget.work() + 1);
    return outcome;
  }

  const MotivatedPlanner& planner_;
  const std::vector<ActionId>& forbidden_;
  Budget& budget_;
  Explainer plain_;
  std::optional<Explainer> any_;
  // By action: how often it had no plain motive in this round, or -1 if it once had one.
  std::vector<int> failures_;
  // Whether the last pass met a step that was neither explained nor refuted.
  bool met_unknown_ = false;
};

MotivatedPlanner::MotivatedPlanner(const Task& task, ObjectId player)
    : task_(task),
      player_(player),
      links_(std::make_unique<Links>(task)),
      stage_(std::make_unique<Stage>(MakeMotivatedStage(task, *links_, player))) {}

MotivatedPlanner::~MotivatedPlanner() = default;

const Stage& MotivatedPlanner::free_stage() const {
  std::call_once(free_stage_made_, [&] {
    free_stage_ = std::make_unique<Stage>(MakeFreeStage(task_, *links_, player_));
  });
  return *free_stage_;
}

MotivatedResult MotivatedPlanner::Search(const State& start, const SearchOptions& options,
                                         Motives motives) const {
  Budget budget(options.limits);
  MotivatedResult result =
      Inquiry(*this, options.forbidden, budget).Search(start, options, motives);
  if (result.outcome == Outcome::kGaveUp && !budget.ok()) result.outcome = budget.outcome();
  return result;
}

MotiveCheck MotivatedPlanner::Check(const State& start, const std::vector<ActionId>& plan,
                                    Motives motives, const std::vector<ActionId>& forbidden,
                                    Budget& budget) const {
  Inquiry inquiry(*this, forbidden, budget);
  const auto imagine = [&](const State& state, ActionId step, ObjectId character) {
    return inquiry.Imagine(state, step, character, motives);
  };
  return CheckMotives(task_, player_, start, plan, imagine, budget);
}

bool MotivatedPlanner::MayExplain(const State& state, ActionId action) const {
  const auto is_unmet = [&](int want) {
    return task_.wants[want].IsHeld(state) && !Holds(task_.wants[want].goal, state);
  };
  return std::ranges::all_of(stage_->served[action], [&](const std::vector<int>& wants) {
    return std::ranges::any_of(wants, is_unmet);
  });
}

std::optional<Hope> MotivatedPlanner::Pursue(const State& state, ObjectId character,
                                             std::vector<ActionId> forbidden,
                                             Budget& budget) const {
  for (const ActionId action : stage_->task.actions) {
    const std::vector<ObjectId>& agents = task_.actions[action].agents;
    if (agents.size() != 1 || agents[0] != character) forbidden.push_back(action);
  }
  budget.Spend(std::ssize(forbidden));
  return Inquiry(*this, forbidden, budget).Pursue(state, character);
}

}  // namespace diorama::planner
