#include <algorithm>
#include <utility>
#include <vector>

#include "services/mediator/planner/search/search_task.h"

namespace diorama::planner {
namespace {

class Relaxer {
 public:
  explicit Relaxer(const SearchTask& task) : task_(task), needed_(2 * task.variables) {
    std::vector<std::pair<int, int>> heads;
    for (const int head : task_.rules.heads) heads.emplace_back(head, heads.size());
    rules_of_ = Lists::Group(task_.variables, heads);
    out_.propositions = 2 * task.variables;
  }

  Relaxation Run() {
    Need(task_.goal);
    Need(task_.aims);
    for (int op = 0; op < task_.preconditions.size(); ++op) Need(task_.preconditions[op]);
    for (int effect = 0; effect < task_.conditions.size(); ++effect) Need(task_.conditions[effect]);
    AddSafeguards();
    AddDerivedLiterals();
    for (int op = 0; op < task_.preconditions.size(); ++op) AddOperator(op);
    out_.needed_by = out_.preconditions.Inverse(out_.propositions);
    out_.achieved_by = out_.effects.Inverse(out_.propositions);
    out_.needed_false.resize(WordsFor(task_.variables));
    for (int variable = 0; variable < task_.variables; ++variable) {
      if (needed_[2 * variable + 1]) Raise(out_.needed_false, variable);
    }
    return std::move(out_);
  }

 private:
  void Need(absl::Span<const int> literals) {
    for (const int literal : literals) {
      if (!needed_[literal] && VariableOf(literal) >= 64 * task_.basic_words) {
        unexplained_.push_back(literal);
      }
      needed_[literal] = true;
    }
  }

  void Add(absl::Span<const int> preconditions, absl::Span<const int> effects, int op = -1,
           bool pays = false) {
    if (preconditions.empty()) out_.unconditional.push_back(out_.preconditions.size());
    out_.preconditions.Add(preconditions);
    out_.effects.Add(effects);
    out_.operators.push_back(op);
    out_.pays.push_back(pays ? 1 : 0);
  }

  // By literal: whether the goal needs its opposite, which nothing can bring back.
  std::vector<bool> FindFatalLiterals() const {
    std::vector<bool> fatal(needed_.size());
    for (std::vector<int> open = task_.goal; !open.empty();) {
      const int literal = open.back();
      open.pop_back();
      if (fatal[literal ^ 1]) continue;
      fatal[literal ^ 1] = true;
      const absl::Span<const int> rules = rules_of_[VariableOf(literal)];
      for (const int rule : rules) {
        const absl::Span<const int> body = task_.rules.bodies[rule];
        if (IsNegative(literal) && body.size() == 1) open.push_back(body[0] ^ 1);
        if (!IsNegative(literal) && rules.size() == 1)
          open.insert(open.end(), body.begin(), body.end());
      }
    }
    for (int effect = 0; effect < task_.changes.size(); ++effect) {
      for (const int change : task_.changes[effect]) fatal[change ^ 1] = false;
    }
    return fatal;
  }

  // Or a relaxed plan would open the gate that sets off the alarm, and never disarm it first.
  void AddSafeguards() {
    const std::vector<bool> fatal = FindFatalLiterals();
    std::vector<std::pair<int, int>> guarded;
    std::vector<int> all;
    for (int op = 0; op < task_.action_count(); ++op) {
      for (int effect = task_.first_effect[op]; effect < task_.first_effect[op + 1]; ++effect) {
        if (std::ranges::none_of(task_.changes[effect], [&](int change) { return fatal[change]; }))
          continue;
        guarded.emplace_back(op, all.emplace_back(out_.propositions++));
        for (const int condition : task_.conditions[effect]) {
          Need({condition ^ 1});
          Add({condition ^ 1}, {all.back()});
        }
      }
    }
    safeguards_ = Lists::Group(task_.preconditions.size(), guarded);
    if (all.empty()) return;
    out_.waiver = out_.preconditions.size();
    Add({}, all);
  }

  void AddDerivedLiterals() {
    while (!unexplained_.empty()) {
      const int literal = unexplained_.back();
      unexplained_.pop_back();
      if (IsNegative(literal)) {
        AddRefutation(literal, rules_of_[VariableOf(literal)]);
        continue;
      }
      for (const int rule : rules_of_[VariableOf(literal)]) {
        Need(task_.rules.bodies[rule]);
        Add(task_.rules.bodies[rule], {literal});
      }
    }
  }

  // A derived variable is false when each of its rules is broken. A recursive rule counts as broken
  // already: else variables that support only each other could never become false.
  void AddRefutation(int literal, absl::Span<const int> rules) {
    const std::vector<int>& components = task_.rules.components;
    std::vector<int> broken;
    for (const int rule : rules) {
      const absl::Span<const int> body = task_.rules.bodies[rule];
      const bool recursive = std::ranges::any_of(body, [&](int part) {
        return components[VariableOf(part)] == components[VariableOf(literal)];
      });
      if (recursive) continue;
      broken.push_back(body.size() == 1 ? body[0] ^ 1 : out_.propositions++);
      for (const int part : body) {
        Need({part ^ 1});
        if (body.size() > 1) Add({part ^ 1}, {broken.back()});
      }
    }
    Add(broken, {literal});
  }

  // Those of an effect's changes that something needs.
  std::vector<int>& UsefulChanges(int effect) {
    useful_.clear();
    for (const int change : task_.changes[effect]) {
      if (needed_[change]) useful_.push_back(change);
    }
    return useful_;
  }

  void AddOperator(int op) {
    const int owner = op < task_.action_count() ? op : -1;
    const int first = task_.first_effect[op];
    int applied = -1;
    for (int effect = first + 1; effect < task_.first_effect[op + 1]; ++effect) {
      if (UsefulChanges(effect).empty()) continue;
      if (applied < 0) applied = out_.propositions++;
      conditions_.assign(task_.conditions[effect].begin(), task_.conditions[effect].end());
      conditions_.push_back(applied);
      Add(conditions_, useful_, owner);
    }
    UsefulChanges(first);
    if (applied >= 0) useful_.push_back(applied);
    if (useful_.empty()) return;
    conditions_.assign(task_.preconditions[op].begin(), task_.preconditions[op].end());
    conditions_.insert(conditions_.end(), safeguards_[op].begin(), safeguards_[op].end());
    Add(conditions_, useful_, owner, owner >= 0);
  }

  const SearchTask& task_;
  Relaxation out_;
  // By variable, and by operator.
  Lists rules_of_;
  Lists safeguards_;
  std::vector<bool> needed_;
  std::vector<int> unexplained_;
  std::vector<int> useful_;
  std::vector<int> conditions_;
};

}  // namespace

Relaxation Relax(const SearchTask& task) { return Relaxer(task).Run(); }

}  // namespace diorama::planner
