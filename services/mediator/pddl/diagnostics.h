#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "services/mediator/pddl/expression.h"

namespace diorama::pddl {

// Collects warnings and keeps the first error. The reader goes on after an error, with whatever it
// has, so that it need not check each of its steps.
class Diagnostics {
 public:
  explicit Diagnostics(bool strict) : strict_(strict) {}

  // A message is made only if it will be shown, since a suggestion compares with every known name.
  using Message = absl::FunctionRef<std::string()>;
  void Fail(const Expression& at, Message message);
  void Warn(const Expression& at, Message message);
  void Fail(const Expression& at, const std::string& message);
  void Warn(const Expression& at, const std::string& message);

  // Fails unless `list` has `count` items after its head, as in `form`.
  bool Expect(const Expression& list, size_t count, const char* form);

  // Counts parts of formulas, which flattening can multiply. False once there are too many.
  bool Spend(const Expression& at, size_t parts);

  bool ok() const { return error_.ok(); }
  const absl::Status& error() const { return error_; }
  std::vector<std::string> Warnings() const;

 private:
  const bool strict_;
  absl::Status error_;
  std::vector<std::string> warnings_;
  size_t warnings_left_out_ = 0;
  size_t parts_ = 0;
};

}  // namespace diorama::pddl
