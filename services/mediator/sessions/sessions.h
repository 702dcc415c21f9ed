#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "services/mediator/mediation/mediator.h"
#include "services/mediator/sessions/foresight.h"
#include "services/mediator/sessions/session_book.h"
#include "services/mediator/sessions/story_shelf.h"

namespace diorama::mediator {

// A stored session, brought to its present.
struct OpenSession {
  StoredSession stored;
  std::shared_ptr<const ShelvedStory> story;
  mediation::Moment now;
};

// Takes each change of a session from the store, through the mediator and back, once. Thread-safe.
class Sessions {
 public:
  // Changes the record and the present of a session, and says how. It runs again if it lost a race.
  using Edit = std::function<absl::StatusOr<v1::Turn>(OpenSession&)>;

  explicit Sessions(std::shared_ptr<Store> store) : book_(std::move(store)) {}

  // Stores a session that has a story, a record and a present, with `turn` as its first.
  absl::StatusOr<v1::TurnReply> Create(OpenSession session, v1::Turn turn, const Once& once);

  absl::StatusOr<OpenSession> Open(const std::string& id, const Once& once = {});

  absl::StatusOr<v1::TurnReply> Change(const std::string& id, int if_version, const Once& once,
                                       const Edit& edit);

  const SessionBook& book() const { return book_; }
  StoryShelf& shelf() { return shelf_; }
  mediation::Mediator& mediator() { return mediator_; }
  Foresight& foresight() { return foresight_; }

 private:
  // The answer to a change that was made before, as `version`.
  absl::StatusOr<v1::TurnReply> Repeat(const OpenSession& session, int version) const;
  v1::TurnReply Announce(const OpenSession& session, v1::Turn turn);

  SessionBook book_;
  StoryShelf shelf_;
  mediation::Mediator mediator_;
  Foresight foresight_{mediator_};
};

v1::Session ToMessage(const OpenSession& session);

}  // namespace diorama::mediator
