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
  int Find(absl::Span<const int> tuple) const;
  // Its row, old or new. A new one is hidden.
  int Insert(absl::Span<const int> tuple);

  bool IsShown(int row) const { return states_[row] == kShown; }
  bool Shows(absl::Span<const int> tuple) const {
    const int row = Find(tuple);
    return row >= 0 && IsShown(row);
  }
  void Show(int row);
  void Hide(int row) {
    if (IsShown(row)) states_[row] = kHidden;
  }

  // Made when first asked for, and kept up to date from then on.
  const Index& IndexOn(const std::vector<int>& columns);
  // The first row of the chain for the values `key`, or -1.
  static int First(const Index& index, absl::Span<const int> key);

  // Roughly what one more row takes.
  size_t RowBytes() const { return 8 * arity_ + 16 + 24 * indices_.size(); }

 private:
  enum RowState : uint8_t { kNeverShown, kShown, kHidden };

  size_t Slot(absl::Span<const int> tuple) const;
  void Chain(int row, Index& index) const;

  size_t arity_;
  std::vector<int> values_;
  std::vector<RowState> states_;
  // Open addressing; -1 is free.
  std::vector<int> slots_ = {-1, -1};
  std::vector<std::unique_ptr<Index>> indices_;
};

}  // namespace diorama::planner
