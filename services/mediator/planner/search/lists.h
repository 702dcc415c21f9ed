#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "absl/types/span.h"

namespace diorama::planner {

// Many short lists of numbers, end to end in one array.
class Lists {
 public:
  // For each key below `keys`, the values that are paired with it, in order.
  static Lists Group(int keys, const std::vector<std::pair<int, int>>& pairs) {
    Lists lists;
    lists.starts_.assign(keys + 2, 0);
    for (const auto& [key, value] : pairs) ++lists.starts_[key + 2];
    for (int key = 2; key < keys + 2; ++key) lists.starts_[key] += lists.starts_[key - 1];
    lists.items_.resize(pairs.size());
    for (const auto& [key, value] : pairs) lists.items_[lists.starts_[key + 1]++] = value;
    lists.starts_.pop_back();
    return lists;
  }

  // For each item below `items`, the lists that hold it.
  Lists Inverse(int items) const {
    std::vector<std::pair<int, int>> pairs;
    pairs.reserve(items_.size());
    for (int list = 0; list < size(); ++list) {
      for (const int item : (*this)[list]) pairs.emplace_back(item, list);
    }
    return Group(items, pairs);
  }

  int size() const { return static_cast<int>(starts_.size()) - 1; }
  size_t items() const { return items_.size(); }

  absl::Span<const int> operator[](int list) const {
    return {items_.data() + starts_[list], static_cast<size_t>(starts_[list + 1] - starts_[list])};
  }

  void Add(absl::Span<const int> list) {
    items_.insert(items_.end(), list.begin(), list.end());
    starts_.push_back(static_cast<int>(items_.size()));
  }

  void Clear() {
    starts_.assign(1, 0);
    items_.clear();
  }

 private:
  std::vector<int> starts_ = {0};
  std::vector<int> items_;
};

}  // namespace diorama::planner
