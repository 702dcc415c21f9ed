#pragma once

#include <chrono>

#include "platform/rpc/service.h"

namespace diorama {

// Any other is opened again when a call names it: see platform/store/editions.h.
inline constexpr size_t kOlderVersionsKeptOpen = 3;

// Binds a service, and binds it again whenever a value that its handler read from the store while
// opening has changed. So an import reaches every running worker, and a handler need do nothing.
// If that fails, it goes on with what it has.
absl::StatusOr<Service> BindReloading(BindService bind, const Environment& environment,
                                      Clock::duration check_every = std::chrono::seconds(1));

}  // namespace diorama
