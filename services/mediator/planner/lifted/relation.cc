#include "services/mediator/planner/lifted/relation.h"

namespace diorama::planner {
namespace {

uint64_t Hash(absl::Span<const int> values) {
  uint64_t hash = 0;
  for (const int value : values) {
    hash = (hash + value + 1) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }
  return hash;
}

}  // namespace

size_t Relation::Slot(absl::Span<const int> tuple) const {
  const size_t mask = slots_.size() - 1;
  for (size_t slot = Hash(tuple) & mask;; slot = (slot + 1) & mask) {
    if (slots_[slot] < 0) return slot;
    const int* row = values_.data() + slots_[slot] * arity_;
    size_t same = 0;
    while (same < arity_ && row[same] == tuple[same]) ++same;
    if (same == arity_) return slot;
  }
}

int Relation::Find(absl::Span<const int> tuple) const { return slots_[Slot(tuple)]; }

int Relation::Insert(absl::Span<const int> tuple) {
  const size_t slot = Slot(tuple);
  if (slots_[slot] >= 0) return slots_[slot];
  slots_[slot] = size();
  values_.insert(values_.end(), tuple.begin(), tuple.end());
  states_.push_back(kNeverShown);
  if (2 * states_.size() > slots_.size()) {
    slots_.assign(2 * slots_.size(), -1);
    for (int row = 0; row < size(); ++row) slots_[Slot(Row(row))] = row;
  }
  return size() - 1;
}

void Relation::Chain(int row, Index& index) const {
  Tuple key;
  for (const int column : index.columns) key.push_back(Row(row)[column]);
  int& first = index.first.try_emplace(Hash(key), -1).first->second;
  if (row >= std::ssize(index.next)) index.next.resize(row + 1);
  index.next[row] = first;
  first = row;
}

void Relation::Show(int row) {
  if (states_[row] == kNeverShown) {
    for (const std::unique_ptr<Index>& index : indices_) Chain(row, *index);
  }
  states_[row] = kShown;
}

const Relation::Index& Relation::IndexOn(const std::vector<int>& columns) {
  for (const std::unique_ptr<Index>& index : indices_) {
    if (index->columns == columns) return *index;
  }
  Index& index = *indices_.emplace_back(std::make_unique<Index>());
  index.columns = columns;
  for (int row = 0; row < size(); ++row) {
    if (states_[row] != kNeverShown) Chain(row, index);
  }
  return index;
}

int Relation::First(const Index& index, absl::Span<const int> key) {
  const auto found = index.first.find(Hash(key));
  return found == index.first.end() ? -1 : found->second;
}

}  // namespace diorama::planner
