#include "services/gateway/story_routes.h"

#include <algorithm>
#include <chrono>
#include <memory>

#include "diorama/v1/mediator.pb.h"
#include "services/gateway/backend.h"

namespace diorama::gateway {
namespace {

// Whoever acts has the turn in the reply. This is how late onlookers may hear of it.
constexpr std::chrono::milliseconds kWatchPause{100};

// A stream would hold one of a mediator's slots for hours, so the gateway asks for turns instead.
class SessionWatch {
 public:
  explicit SessionWatch(Backend& backend) : backend_(backend) {}

  absl::Status Watch(const v1::TurnsRequest& request, const Call& call,
                     const Sink<v1::Turn>& sink) const {
    v1::TurnsRequest rest = request;
    bool was_found = false;
    return backend_.Poll(call, kWatchPause, [&](const Call& watching) -> absl::StatusOr<bool> {
      const auto page = backend_.Ask<v1::ListTurnsReply>("Mediator", "ListTurns", rest, watching);
      if (was_found && absl::IsNotFound(page.status())) return false;
      // A busy moment need not end a watch that has begun.
      if (was_found && absl::IsResourceExhausted(page.status())) return true;
      RETURN_IF_ERROR(page.status());
      was_found = true;
      rest.set_after_version(page->turns().empty() ? std::max(rest.after_version(), page->version())
                                                   : page->turns().rbegin()->version());
      return std::ranges::all_of(page->turns(), sink);
    });
  }

 private:
  Backend& backend_;
};

}  // namespace

void AddStoryRoutes(Routes& routes, Backend& backend) {
  Routes::Api api = routes.Serve("Mediator", Scope::kPlay);
  api.Forward<v1::CreateSessionRequest, v1::TurnReply>("CreateSession", "POST /v1/sessions");
  api.Forward<v1::LoadSessionRequest, v1::TurnReply>("LoadSession", "POST /v1/sessions/load");
  api.Forward<v1::SessionName, v1::Session>("GetSession", "GET /v1/sessions/{id}");
  api.Forward<v1::SessionName, v1::DeleteSessionReply>("DeleteSession", "DELETE /v1/sessions/{id}");
  api.Forward<v1::ActRequest, v1::TurnReply>("Act", "POST /v1/sessions/{id}/act");
  api.Forward<v1::ToggleRequest, v1::TurnReply>("Toggle", "POST /v1/sessions/{id}/toggle");
  api.Forward<v1::SessionChange, v1::TurnReply>("Undo", "POST /v1/sessions/{id}/undo");
  api.Forward<v1::SessionChange, v1::TurnReply>("Restart", "POST /v1/sessions/{id}/restart");
  api.Forward<v1::TurnsRequest, v1::ListTurnsReply>("ListTurns", "GET /v1/sessions/{id}/turns");
  api.Add("WatchSession", "GET /v1/sessions/{id}/events",
          std::make_shared<const SessionWatch>(backend), &SessionWatch::Watch);
  api.Forward<v1::SessionName, v1::SavedSession>("SaveSession", "GET /v1/sessions/{id}/save");

  routes.Serve("Planner", Scope::kPlay)
      .Forward<v1::PlanRequest, v1::PlanReply>("Plan", "POST /v1/plans");
}

}  // namespace diorama::gateway
