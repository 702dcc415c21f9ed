#include "platform/rpc/grpc_channel.h"

#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/codegen/client_unary_call.h>
#include <grpcpp/support/sync_stream.h>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "platform/rpc/grpc_wire.h"

namespace diorama {
namespace {

using grpc::ByteBuffer;
using grpc::internal::RpcMethod;

// gRPC's own back-off grows to two minutes, far longer than a gateway takes to restart.
constexpr int kFirstReconnectMs = 100;
constexpr int kLastReconnectMs = 1000;

// Runs `exchange` with a context that ends when `call` does.
absl::Status WithContext(const Call& call, const std::string& target, const std::string& token,
                         const std::function<grpc::Status(grpc::ClientContext&)>& exchange) {
  grpc::ClientContext context;
  if (!token.empty()) context.AddMetadata("authorization", "Bearer " + token);
  if (!call.trace.request_id.empty()) context.AddMetadata("x-request-id", call.trace.request_id);
  if (!call.trace.traceparent.empty()) context.AddMetadata("traceparent", call.trace.traceparent);
  if (call.has_deadline()) context.set_deadline(ToWallTime(call.deadline));
  const std::stop_callback canceller(call.stop, [&] { context.TryCancel(); });
  const grpc::Status status = exchange(context);

  if (status.error_code() == grpc::UNAVAILABLE) {
    return absl::UnavailableError(
        absl::StrCat("the server at ", target, " is unavailable: ", status.error_message()));
  }
  const auto& trailers = context.GetServerTrailingMetadata();
  if (const auto hint = trailers.find(kRetryTrailer);
      status.error_code() == grpc::RESOURCE_EXHAUSTED && hint != trailers.end()) {
    if (int count = 0; absl::SimpleAtoi({hint->second.data(), hint->second.size()}, &count)) {
      return BusyError(status.error_message(), std::chrono::milliseconds(count));
    }
  }
  return StatusFromWire(status.error_code(), status.error_message());
}

}  // namespace

GrpcChannel::GrpcChannel(const Address& address, const ClientCredentials& credentials)
    : target_(address.ToString()), token_(credentials.token) {
  ConfigureGrpc();
  grpc::ChannelArguments arguments;
  arguments.SetLoadBalancingPolicyName("round_robin");
  arguments.SetMaxReceiveMessageSize(kMaxMessageBytes);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_DNS_ENABLE_SRV_QUERIES, 0);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, kFirstReconnectMs);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, kLastReconnectMs);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMs);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kKeepaliveMs);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  channel_ =
      grpc::CreateCustomChannel("dns:///" + target_,
                                credentials.tls ? grpc::SslCredentials({credentials.authorities})
                                                : grpc::InsecureChannelCredentials(),
                                arguments);
}

absl::Status GrpcChannel::Invoke(const std::string& path, std::string_view request,
                                 const Call& call, const Method::Send& receive) const {
  return WithContext(call, target_, token_, [&](grpc::ClientContext& context) {
    const std::unique_ptr<grpc::ClientReader<ByteBuffer>> reader(
        grpc::internal::ClientReaderFactory<ByteBuffer>::Create(
            channel_.get(), RpcMethod(path.c_str(), RpcMethod::SERVER_STREAMING), &context,
            ToBuffer(request)));
    bool wanted = true;
    for (ByteBuffer reply; reader->Read(&reply);) {
      wanted = wanted && receive(FromBuffer(reply));
      if (!wanted) context.TryCancel();
    }
    const grpc::Status status = reader->Finish();
    return wanted ? status : grpc::Status::CANCELLED;
  });
}

absl::StatusOr<std::string> GrpcChannel::InvokeUnary(const std::string& path,
                                                     std::string_view request,
                                                     const Call& call) const {
  ByteBuffer reply;
  RETURN_IF_ERROR(WithContext(call, target_, token_, [&](grpc::ClientContext& context) {
    return grpc::internal::BlockingUnaryCall(channel_.get(),
                                             RpcMethod(path.c_str(), RpcMethod::NORMAL_RPC),
                                             &context, ToBuffer(request), &reply);
  }));
  return FromBuffer(reply);
}

}  // namespace diorama
