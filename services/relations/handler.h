#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "diorama/v1/relations.pb.h"
#include "platform/config/environment.h"
#include "platform/knowledge/facts_files.h"
#include "services/relations/record/accepted.h"
#include "services/relations/record/open_places.h"

namespace diorama::relations {

// The Relations service of relations.proto. Thread-safe.
class Handler {
 public:
  static absl::StatusOr<std::unique_ptr<Handler>> Open(const Environment& environment);

  Handler(LoadedFacts loaded, const Environment& environment)
      : loaded_(std::move(loaded)), accepted_(environment.store) {
    // Questions are opened only where a game can ask them.
    const bool has_crowd = !environment.folders.home.empty() && environment.folders.bundle.empty();
    if (environment.works_in_background && has_crowd)
      opener_.emplace(environment.store, loaded_.facts);
  }

  absl::StatusOr<v1::RelateReply> Relate(const v1::RelateRequest& request) const;

  // A hash of the facts that it answers from.
  const std::string& version() const { return loaded_.version; }

 private:
  LoadedFacts loaded_;
  mutable AcceptedCache accepted_;
  mutable std::optional<QuestionOpener> opener_;
};

}  // namespace diorama::relations
