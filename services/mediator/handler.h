#pragma once

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "diorama/v1/mediator.pb.h"
#include "platform/config/environment.h"
#include "platform/rpc/call.h"
#include "platform/rpc/service.h"

namespace diorama::mediator {

// The Mediator service of mediator.proto. All that it holds in memory is a cache. Thread-safe.
class Handler {
 public:
  static absl::StatusOr<std::unique_ptr<Handler>> Open(const Environment& environment) {
    return std::make_unique<Handler>(environment.store, environment.works_in_background,
                                     environment.folders.data);
  }

  // If it `looks_ahead`, a thread works out the likely next turns between calls.
  explicit Handler(std::shared_ptr<Store> store, bool looks_ahead = true,
                   const std::filesystem::path& data = FoldersFromEnvironment().data);
  ~Handler();

  absl::StatusOr<v1::TurnReply> CreateSession(const v1::CreateSessionRequest& request) const;
  absl::StatusOr<v1::Session> GetSession(const v1::SessionName& request) const;
  absl::StatusOr<v1::DeleteSessionReply> DeleteSession(const v1::SessionName& request) const;

  absl::StatusOr<v1::TurnReply> Act(const v1::ActRequest& request) const;
  absl::StatusOr<v1::TurnReply> Toggle(const v1::ToggleRequest& request) const;
  absl::StatusOr<v1::TurnReply> Undo(const v1::SessionChange& request) const;
  absl::StatusOr<v1::TurnReply> Restart(const v1::SessionChange& request) const;

  absl::StatusOr<v1::ListTurnsReply> ListTurns(const v1::TurnsRequest& request) const;
  absl::Status WatchSession(const v1::TurnsRequest& request, const Call& call,
                            const Sink<v1::Turn>& sink) const;

  absl::StatusOr<v1::SavedSession> SaveSession(const v1::SessionName& request) const;
  absl::StatusOr<v1::TurnReply> LoadSession(const v1::LoadSessionRequest& request,
                                            const Call& call) const;

 private:
  std::unique_ptr<class Sessions> sessions_;
};

}  // namespace diorama::mediator
