#pragma once

#include <atomic>
#include <stdexcept>
#include <string>

#include "platform/rpc/service.h"

namespace diorama {

// A service whose methods do what their names say, on plain bytes.
struct TestService {
  Service Table() {
    using Send = Method::Send;
    const auto echo = [](std::string_view request, const Call&, const Send& send) {
      send(std::string(request));
      return absl::OkStatus();
    };
    const auto await_stop = [this](std::string_view, const Call& call, const Send&) {
      ++started;
      const absl::Status status = Call{call.stop}.Sleep(std::chrono::minutes(1));
      stopped += status.ok() ? 0 : 1;
      return status;
    };
    const auto await_release = [this](std::string_view, const Call&, const Send& send) {
      ++started;
      released.wait(false);
      send("released");
      return absl::OkStatus();
    };
    const auto busy = [](std::string_view, const Call&, const Send&) {
      return BusyError("busy", std::chrono::milliseconds(250));
    };
    const auto raise = [](std::string_view, const Call&, const Send&) -> absl::Status {
      throw std::runtime_error("a bug");
    };
    const auto spell = [](std::string_view request, const Call&, const Send& send) {
      for (const char letter : request) send({letter});
      return absl::OkStatus();
    };
    return {.name = "Test",
            .methods = {{"Echo", false, echo},
                        {"AwaitStop", false, await_stop},
                        {"AwaitRelease", false, await_release},
                        {"Busy", false, busy},
                        {"Throw", false, raise},
                        {"Spell", true, spell}}};
  }

  void Release() {
    released = true;
    released.notify_all();
  }

  std::atomic<int> started = 0;
  std::atomic<int> stopped = 0;
  std::atomic<bool> released = false;
};

}  // namespace diorama
