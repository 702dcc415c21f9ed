#pragma once

#include "services/gateway/routes.h"

namespace diorama::gateway {

// In the query of any route: the call's deadline.
inline constexpr char kTimeoutParameter[] = "timeout_ms";
// In a request that writes: what makes a repeat harmless.
inline constexpr char kKeyField[] = "idempotency_key";

// `method` as JSON over HTTP. `request` and `reply` give its types, and must outlive the answer.
Routes::Answer Transcode(Method method, const google::protobuf::Message& request,
                         const google::protobuf::Message& reply);

}  // namespace diorama::gateway
