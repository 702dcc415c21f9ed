#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"

namespace diorama::relations {

// Gives each different text a number, from 0 in the order of first sight.
class Numbering {
 public:
  int32_t Of(absl::string_view text) {
    const auto [entry, is_new] = numbers_.try_emplace(text, size());
    if (is_new) texts_.emplace_back(text);
    return entry->second;
  }

  // Makes a call of Of(text) that follows soon quicker.
  void Prefetch(absl::string_view text) const { numbers_.prefetch(text); }

  int32_t size() const { return static_cast<int32_t>(texts_.size()); }
  const std::string& operator[](int32_t number) const { return texts_[number]; }
  const std::vector<std::string>& texts() const { return texts_; }
  std::vector<std::string> TakeTexts() && { return std::move(texts_); }

 private:
  absl::flat_hash_map<std::string, int32_t> numbers_;
  std::vector<std::string> texts_;
};

}  // namespace diorama::relations
