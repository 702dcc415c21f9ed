#pragma once

#include "platform/rpc/service.h"
#include "platform/runner/flags.h"

namespace diorama {

// A service as a program runs it. Each has slots of its own on the bus, under its name.
//
//   const auto settings = std::make_shared<Settings>();
//   return Hosted{[=](const Environment& environment) { return Bind(environment, *settings); },
//                 Scope::kPlay, settings->MakeFlags()};
struct Hosted {
  BindService bind;
  // What a token needs on the service's own gRPC port. At the gateway, its route says.
  Scope scope = Scope::kAdminister;
  Flags flags;  // They are set before `bind` is called.
};

}  // namespace diorama
