#include "services/placer/binding/ties.h"

namespace diorama::placer {

Ties::Ties(const Request& request, Problem& problem)
    : request_(request),
      problem_(problem),
      families_(problem.pieces, request.kinds.size()),
      ties_(request.kinds.size()),
      cursor_(request.kinds.size()) {
  for (int i = 0; i < std::ssize(request.relations); ++i) {
    if (IsTie(request.relations[i])) AddToTie(i);
  }
  for (std::vector<Tie>& ties : ties_)
    std::ranges::stable_sort(ties, std::greater(), &Tie::confidence);
}

void Ties::AddToTie(int index) {
  const Relation& relation = request_.relations[index];
  if (relation.label == Label::kNoRelation) return;
  std::vector<Tie>& ties = ties_[relation.subject.index];
  auto tie = std::ranges::find_if(ties, [&](const Tie& t) {
    return t.object.index == relation.object.index && t.object.is_kind == relation.object.is_kind;
  });
  if (tie == ties.end()) tie = ties.insert(tie, Tie{.object = relation.object});
  if (tie->Has(relation.label)) return;
  tie->relations.push_back(index);
  tie->confidence = std::max(tie->confidence, relation.confidence);
  tie->labels |= 1U << static_cast<int>(relation.label);
}

int Ties::RelationOf(const Tie& tie, Label label) const {
  return *std::ranges::find(tie.relations, label,
                            [&](int index) { return request_.relations[index].label; });
}

int Ties::NextOf(int kind) {
  const std::vector<int>& instances = families_.InstancesOf(kind);
  return instances.empty() ? kNone : instances[cursor_[kind]++ % instances.size()];
}

int Ties::ChoicesOf(const std::vector<int>& kinds) {
  const auto [entry, is_new] = choices_.try_emplace(kinds, problem_.choices.size());
  if (is_new) {
    std::vector<int>& pieces = problem_.choices.emplace_back();
    for (const int kind : kinds) {
      const std::vector<int>& instances = families_.InstancesOf(kind);
      pieces.insert(pieces.end(), instances.begin(), instances.end());
    }
  }
  return problem_.choices[entry->second].size() > 1 ? entry->second : kNone;
}

void Ties::BindAll(int piece, const Choice& choice, int choices) {
  for (const int relation : choice.tie->relations) {
    if (request_.relations[relation].label != Label::kOnTop)
      Bind(piece, relation, choice.target, choices);
  }
}

void Ties::Bind(int subject, int relation, int object, int choices) {
  const Relation& said = request_.relations[relation];
  if (subject == object) return;
  problem_.AddLink({subject, said.label, object, choices, said.confidence, said.gap, relation,
                    said.wall, said.asked});
  problem_.pieces[subject].asked |= said.asked;
  if (object >= 0) problem_.pieces[object].asked |= said.asked;
}

}  // namespace diorama::placer
