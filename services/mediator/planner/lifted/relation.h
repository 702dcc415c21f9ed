#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"

namespace diorama::planner {

using Tuple = absl::InlinedVector<int, 8>;

// The argument lists of one predicate, as numbered rows. A row is never removed, but it is only
// seen by joins while it is shown.
class Relation {
 public:
  // Chains the rows that were ever shown, by their values in some columns. Rows with other values
  // may share a chain.
  struct Index {
    std::vector<int> columns;
    absl::flat_hash_map<uint64_t, int> first;
    std::vector<int> next;
  };

  explicit Relation(size_t arity) : arity_(arity) {}

  int size() const { return static_cast<int>(states_.size()); }
  // Valid until the next Insert().
  absl::Span<const int> Row(int row) const { return {values_.data() + row * arity_, arity_}; }

  // -1 if it is not there.
  int Find(absl::Span<const int> tuple) const { return slots_[Slot(tuple)]; }
  // Its row, old or new. A new one is hidden.
  int Insert(absl::Span<const int> tuple) {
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

  bool IsShown(int row) const { return states_[row] == kShown; }
  bool Shows(absl::Span<const int> tuple) const {
    const int row = Find(tuple);
    return row >= 0 && IsShown(row);
  }
  void Show(int row) {
    if (states_[row] == kNeverShown) {
      for (const std::unique_ptr<Index>& index : indices_) Chain(row, *index);
    }
    states_[row] = kShown;
  }

  void Hide(int row) {
    if (IsShown(row)) states_[row] = kHidden;
  }

  // Made when first asked for, and kept up to date from then on.
  const Index& IndexOn(const std::vector<int>& columns) {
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

  // The first row of the chain for the values `key`, or -1.
  static int First(const Index& index, absl::Span<const int> key) {
    const auto found = index.first.find(Hash(key));
    return found == index.first.end() ? -1 : found->second;
  }

  // Roughly what one more row takes.
  size_t RowBytes() const { return 8 * arity_ + 16 + 24 * indices_.size(); }

 private:
  static uint64_t Hash(absl::Span<const int> values) {
    uint64_t hash = 0;
    for (const int value : values) {
      hash = (hash + value + 1) * 0x9E3779B97F4A7C15;
      hash ^= hash >> 32;
    }
    return hash;
  }

  enum RowState : uint8_t { kNeverShown, kShown, kHidden };

  size_t Slot(absl::Span<const int> tuple) const {
    const size_t mask = slots_.size() - 1;
    for (size_t slot = Hash(tuple) & mask;; slot = (slot + 1) & mask) {
      if (slots_[slot] < 0) return slot;
      const int* row = values_.data() + slots_[slot] * arity_;
      size_t same = 0;
      while (same < arity_ && row[same] == tuple[same]) ++same;
      if (same == arity_) return slot;
    }
  }

  void Chain(int row, Index& index) const {
    Tuple key;
    for (const int column : index.columns) key.push_back(Row(row)[column]);
    int& first = index.first.try_emplace(Hash(key), -1).first->second;
    if (row >= std::ssize(index.next)) index.next.resize(row + 1);
    index.next[row] = first;
    first = row;
  }

  size_t arity_;
  std::vector<int> values_;
  std::vector<RowState> states_;
  // Open addressing; -1 is free.
  std::vector<int> slots_ = {-1, -1};
  std::vector<std::unique_ptr<Index>> indices_;
};

}  // namespace diorama::planner
