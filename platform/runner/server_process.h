#pragma once

#include <functional>

namespace diorama {

// Makes this process fit to serve: SIGTERM and SIGINT wait for AwaitStopSignal, and it may open as
// many files as the system allows. Call it before any thread is started.
void BecomeServer();

// Returns true on SIGTERM or SIGINT, after which another SIGINT kills. Until then it calls
// `carry_on` several times a second, and returns false when that does.
bool AwaitStopSignal(const std::function<bool()>& carry_on);

}  // namespace diorama
