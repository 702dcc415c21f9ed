#pragma once

#include <memory>
#include <utility>

#include "absl/status/statusor.h"
#include "common/status.h"
#include "pipeline/stages.h"

namespace diorama::pipeline {

// Stages::Ask and its wait in one, so that a large request, which the caller goes on to use, need
// not be copied.
template <typename Reply>
absl::StatusOr<Reply> AskNow(Stages& stages, const char* service, const char* method,
                             const Stages::Message& request) {
  const std::shared_ptr<const Stages::Message> borrowed(std::shared_ptr<void>(), &request);
  const auto reply = std::make_shared<Reply>();
  RETURN_IF_ERROR(stages.Start(service, method, borrowed, reply)());
  return std::move(*reply);
}

}  // namespace diorama::pipeline
