#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "common/words.h"
#include "services/mediator/pddl/expression.h"

namespace diorama::pddl {

// Collects warnings and keeps the first error. The reader goes on after an error, with whatever it
// has, so that it need not check each of its steps.
class Diagnostics {
 public:
  explicit Diagnostics(bool strict) : strict_(strict) {}

  // A message is made only if it will be shown, since a suggestion compares with every known name.
  using Message = absl::FunctionRef<std::string()>;
  void Fail(const Expression& at, Message message) {
    if (ok()) error_ = absl::InvalidArgumentError(at.Place() + message());
  }

  void Warn(const Expression& at, Message message) {
    if (strict_) {
      Fail(at, message);
    } else if (warnings_.size() < kMaxWarnings) {
      warnings_.push_back(at.Place() + message());
    } else {
      ++warnings_left_out_;
    }
  }

  void Fail(const Expression& at, const std::string& message) {
    Fail(at, [&] { return message; });
  }
  void Warn(const Expression& at, const std::string& message) {
    Warn(at, [&] { return message; });
  }

  // Fails unless `list` has `count` items after its head, as in `form`.
  bool Expect(const Expression& list, size_t count, const char* form) {
    if (list.items.size() == count + 1) return true;
    Fail(list,
         absl::StrCat("\"", list.Head(), "\" takes ", Counted(count, "part"), "; write ", form));
    return false;
  }

  // Counts parts of formulas, which flattening can multiply. False once there are too many.
  bool Spend(const Expression& at, size_t parts) {
    parts_ += parts;
    if (parts_ > kMaxParts) {
      Fail(at, absl::StrCat("the task has over ", kMaxParts, " parts; make it smaller"));
    }
    return ok();
  }

  bool ok() const { return error_.ok(); }
  const absl::Status& error() const { return error_; }
  std::vector<std::string> Warnings() const {
    std::vector<std::string> warnings = warnings_;
    // Those that guess at a misspelt name are the likeliest to matter.
    std::ranges::stable_partition(warnings, [](const auto& text) { return text.ends_with('?'); });
    if (warnings_left_out_ > 0)
      warnings.push_back(absl::StrCat("and ", warnings_left_out_, " more"));
    return warnings;
  }

 private:
  static constexpr size_t kMaxWarnings = 100;

  const bool strict_;
  absl::Status error_;
  std::vector<std::string> warnings_;
  size_t warnings_left_out_ = 0;
  size_t parts_ = 0;
};

}  // namespace diorama::pddl
