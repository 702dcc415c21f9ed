// CurveZMQ (RFC 26) for the bus. Every member has one secret, from which both key pairs follow.
#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace zmq {
class context_t;
class socket_t;
}  // namespace zmq

namespace diorama::bus {

inline constexpr size_t kMinBusKeyBytes = 16;

// The secret in the file of --bus-key-file, and empty if there is no such flag.
absl::StatusOr<std::string> ReadBusKey(const std::string& path);

// Each encrypts a socket, which then deals only with peers that have `secret`. `context` is the
// process's only one.
void SecureListener(zmq::context_t& context, zmq::socket_t& socket, const std::string& secret);
void SecureConnector(zmq::socket_t& socket, const std::string& secret);

}  // namespace diorama::bus
