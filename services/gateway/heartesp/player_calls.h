#pragma once

#include <string>

#include "common/utf8.h"
#include "platform/rpc/caller.h"
#include "services/gateway/backend.h"

namespace diorama::gateway {

inline constexpr char kPlayerCookie[] = "heartesp";

// Calls a method of the HeartEsp service as the player whose cookie came with `call`.
template <typename Reply, typename Request>
absl::StatusOr<Reply> AskAsPlayer(Backend& backend, const std::string& method, Request request,
                                  const Call& call) {
  const std::string cookie = Cookie(call, kPlayerCookie);
  request.set_token(IsUtf8(cookie) ? cookie : "");
  return backend.Ask<Reply>("HeartEsp", method, request, call);
}

}  // namespace diorama::gateway
