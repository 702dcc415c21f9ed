#include "services/relations/consensus/tally.h"

#include <algorithm>
#include <utility>

#include "services/relations/consensus/claim.h"

namespace diorama::relations {

int32_t Tally::NumberOf(const facts::Catalog& catalog, const std::string& name,
                        absl::flat_hash_map<std::string, int32_t>& known) {
  const auto [entry, is_new] = known.try_emplace(name);
  if (is_new) entry->second = names_.Of(OwnName(catalog, name));
  return entry->second;
}

Tally::Effect Tally::Add(const Vote& vote) {
  const int32_t place = NumberOf(facts_.places(), vote.place, places_);
  const int32_t subject = NumberOf(facts_.things(), vote.subject, things_);
  const int32_t object = NumberOf(facts_.things(), vote.object, things_);
  const bool shell_first = IsShellPart(names_[subject]);
  if (subject == object || (shell_first && IsShellPart(names_[object]))) {
    return Effect::kMoot;
  }

  if (vote.IsFromGame()) anonymous_.insert(vote.worker);
  const auto [question, is_new_question] = tasks_.try_emplace(
      Key(place, std::min(subject, object), std::max(subject, object)), questions_.size());
  if (is_new_question) {
    questions_.emplace_back(place, shell_first ? object : subject, shell_first ? subject : object);
  }
  const int32_t task = question->second;
  const Label answer = std::get<1>(questions_[task]) == subject ? vote.label : Reversed(vote.label);
  const Ballot ballot{task, workers_.Of(vote.worker), static_cast<int32_t>(answer),
                      vote.partner.empty() ? kNobody : workers_.Of(vote.partner)};

  const auto [earlier, is_first] =
      by_task_and_worker_.try_emplace(std::pair(task, ballot.worker), cast_.size());
  if (is_first) {
    cast_.push_back(ballot);
    return Effect::kFirst;
  }
  if (cast_[earlier->second].label == ballot.label) return Effect::kRepeat;
  cast_[earlier->second] = ballot;
  return Effect::kChange;
}

Ballots Tally::BallotsWithout(const std::set<std::string>& excluded) const {
  std::vector<bool> is_out;
  for (const std::string& worker : workers_.texts()) is_out.push_back(excluded.contains(worker));
  std::vector<Ballot> counted = cast_;
  std::erase_if(counted, [&](const Ballot& ballot) { return is_out[ballot.worker]; });
  return {counted, static_cast<int>(questions_.size()), workers_.size(), kAnswers};
}

Tally::Wording Tally::Question(int task) const {
  const auto& [place, subject, object] = questions_[task];
  return {names_[place], names_[subject], names_[object]};
}

}  // namespace diorama::relations
