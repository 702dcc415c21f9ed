#include "services/mediator/bind.h"

#include "platform/rpc/binding.h"
#include "services/mediator/handler.h"

namespace diorama::mediator {

absl::StatusOr<Service> Bind(const Environment& environment) {
  return BindHandler<Handler>(environment, "Mediator",
                              {{"CreateSession", &Handler::CreateSession},
                               {"GetSession", &Handler::GetSession},
                               {"DeleteSession", &Handler::DeleteSession},
                               {"Act", &Handler::Act},
                               {"Toggle", &Handler::Toggle},
                               {"Undo", &Handler::Undo},
                               {"Restart", &Handler::Restart},
                               {"ListTurns", &Handler::ListTurns},
                               {"WatchSession", &Handler::WatchSession},
                               {"SaveSession", &Handler::SaveSession},
                               {"LoadSession", &Handler::LoadSession}});
}

}  // namespace diorama::mediator
