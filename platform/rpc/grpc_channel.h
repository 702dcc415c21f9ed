#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "platform/rpc/address.h"
#include "platform/rpc/binding.h"
#include "platform/rpc/service.h"

namespace grpc {
class Channel;
}  // namespace grpc

namespace diorama {

// Calls a gRPC server, or in turn each that a name stands for. It connects on first use and again
// after a break, and fails at once with UNAVAILABLE in between. Thread-safe and cheap to copy.
class GrpcChannel {
 public:
  explicit GrpcChannel(const Address& address, const ClientCredentials& credentials = {});

  // Passes each encoded reply of the method at `path` to `receive`. If that returns false, the call
  // is CANCELLED.
  absl::Status Invoke(const std::string& path, std::string_view request, const Call& call,
                      const Method::Send& receive) const;

  template <typename Reply, typename Request>
  absl::Status Stream(const std::string& path, const Request& request, const Call& call,
                      const Sink<Reply>& sink) const {
    absl::Status decoded;
    const absl::Status status =
        Invoke(path, request.SerializeAsString(), call, [&](const std::string& bytes) {
          const auto reply = Decode<Reply>(bytes, absl::StatusCode::kInternal);
          decoded = reply.status();
          return reply.ok() && sink(*reply);
        });
    return decoded.ok() ? status : decoded;
  }

  template <typename Reply, typename Request>
  absl::StatusOr<Reply> Ask(const std::string& path, const Request& request,
                            const Call& call) const {
    ASSIGN_OR_RETURN(const std::string reply, InvokeUnary(path, request.SerializeAsString(), call));
    return Decode<Reply>(reply, absl::StatusCode::kInternal);
  }

 private:
  absl::StatusOr<std::string> InvokeUnary(const std::string& path, std::string_view request,
                                          const Call& call) const;

  std::string target_;
  std::string token_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace diorama
