#include "services/mediator/mediation/game_tree.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"

namespace diorama::mediation {
namespace {

template <typename Number>
size_t BytesOf(const std::vector<Number>& numbers) {
  return numbers.size() * sizeof(Number);
}

template <typename Number>
absl::string_view Raw(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), BytesOf(numbers)};
}

}  // namespace

std::shared_ptr<const Replan> GameTree::ReplanFrom(const System& system, const State& state,
                                                   int64_t budget) {
  std::string key = absl::StrCat(system.serial(), " ", budget, " ", Raw(state.words()));
  if (auto known = replans_.Find(key)) return known;
  ++searches_;
  const auto replan = std::make_shared<const Replan>(system.Search(state, budget));
  return replans_.Keep(std::move(key), replan, sizeof(Replan) + BytesOf(replan->plan));
}

std::shared_ptr<const Revision> GameTree::RevisionFor(const Moment& now, ActionId action,
                                                      int64_t budget, SystemCache& systems) {
  std::string key = absl::StrCat(now.system->serial(), " ", budget, " ", action, " ",
                                 now.history.size(), " ", Raw(now.history), Raw(now.seen_effects));
  if (auto known = revisions_.Find(key)) return known;
  ++searches_;
  const auto revision = std::make_shared<const Revision>(Revise(now, action, budget, systems));
  return revisions_.Keep(std::move(key), revision,
                         sizeof(Revision) + BytesOf(revision->history) + BytesOf(revision->plan) +
                             BytesOf(revision->state.words()));
}

}  // namespace diorama::mediation
