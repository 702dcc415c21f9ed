#pragma once

#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "diorama/v1/mediator.pb.h"
#include "services/mediator/handler.h"

namespace diorama::cli {

// A session played by typed lines.
class TextPlay {
 public:
  // `handler` must outlive it, and the story must be told.
  TextPlay(const mediator::Handler& handler, v1::TurnReply start)
      : handler_(handler), last_(std::move(start)) {}

  // The words that the story starts with, where the player is, and what they may do.
  std::string Opening() const;

  // What to print in answer to `line`, which is trimmed. An error changes nothing.
  absl::StatusOr<std::string> Answer(const std::string& line);

 private:
  std::string Look() const;
  std::string Objective() const;
  absl::StatusOr<std::string> Act(const std::string& line);
  absl::StatusOr<std::string> Save(const std::string& path) const;
  absl::StatusOr<std::string> Load(const std::string& path);
  absl::StatusOr<std::string> Tell(absl::StatusOr<v1::TurnReply> reply);

  const mediator::Handler& handler_;
  v1::TurnReply last_;
  // What was last looked at.
  std::string it_;
};

}  // namespace diorama::cli
