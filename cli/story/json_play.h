#pragma once

#include <ostream>
#include <string>

#include "absl/status/status.h"
#include "diorama/v1/mediator.pb.h"
#include "services/mediator/handler.h"

namespace diorama::cli {

// A session played by a program, as `play --json` does.
class JsonPlay {
 public:
  // `handler` must outlive it. `session` has its history.
  JsonPlay(const mediator::Handler& handler, v1::Session session);

  // Takes "(action argument…)" or "wait". `notes` is told of each policy that ran out of budget. An
  // error changes nothing.
  absl::Status Act(const std::string& action, std::ostream& notes);

  // The present, as one line.
  void Print(std::ostream& out) const;

 private:
  void Record(const std::string& step);

  const mediator::Handler& handler_;
  v1::Session session_;
  // The items of the JSON list. Each turn prints them all, so they are written once.
  std::string history_;
};

}  // namespace diorama::cli
