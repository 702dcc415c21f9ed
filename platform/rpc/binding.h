// From a handler's typed methods to a Service:
//
//   return BindHandler<Handler>(environment, "Placer", {{"Place", &Handler::Place}});
#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <tuple>
#include <utility>

#include "common/status.h"
#include "google/protobuf/message_lite.h"
#include "platform/rpc/service.h"

namespace diorama {

template <typename Message>
absl::StatusOr<Message> Decode(std::string_view bytes, absl::StatusCode otherwise) {
  Message message;
  if (message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return message;
  return absl::Status(otherwise, "the message is not a valid " + message.GetTypeName());
}

// One method of `Handler` under its name in the .proto, with one reply or a stream of them.
template <typename Handler>
class Binding {
 public:
  template <typename Request, typename Reply, typename... Context>
  Binding(const char* name,
          absl::StatusOr<Reply> (Handler::*method)(const Request&, Context...) const)
      : name_(name),
        run_([=](const Handler& handler, std::string_view bytes, const Call& call,
                 const Method::Send& send) -> absl::Status {
          ASSIGN_OR_RETURN(const auto request, DecodeRequest<Request>(bytes));
          // A method may take the call, or only its stop token.
          [[maybe_unused]] const auto parts = std::tie(call, call.stop);
          ASSIGN_OR_RETURN(
              const auto reply,
              (handler.*method)(request, std::get<const std::decay_t<Context>&>(parts)...));
          send(reply.SerializeAsString());
          return absl::OkStatus();
        }),
        answer_([=](const Handler& handler, const Message& request, const Call& call,
                    Message& reply) -> absl::Status {
          [[maybe_unused]] const auto parts = std::tie(call, call.stop);
          ASSIGN_OR_RETURN(static_cast<Reply&>(reply),
                           (handler.*method)(static_cast<const Request&>(request),
                                             std::get<const std::decay_t<Context>&>(parts)...));
          return absl::OkStatus();
        }) {}

  template <typename Request, typename Reply>
  Binding(const char* name,
          absl::Status (Handler::*method)(const Request&, const Call&, const Sink<Reply>&) const)
      : name_(name),
        streams_(true),
        run_([=](const Handler& handler, std::string_view bytes, const Call& call,
                 const Method::Send& send) -> absl::Status {
          ASSIGN_OR_RETURN(const auto request, DecodeRequest<Request>(bytes));
          return (handler.*method)(
              request, call, [&](const Reply& reply) { return send(reply.SerializeAsString()); });
        }) {}

  Method To(const std::shared_ptr<const Handler>& handler) const {
    Method method{name_, streams_,
                  [handler, run = run_](std::string_view request, const Call& call,
                                        const Method::Send& send) {
                    return run(*handler, request, call, send);
                  }};
    if (streams_) return method;
    method.answer = [handler, answer = answer_](const Message& request, const Call& call,
                                                Message& reply) {
      return answer(*handler, request, call, reply);
    };
    return method;
  }

 private:
  using Message = google::protobuf::MessageLite;

  template <typename Request>
  static absl::StatusOr<Request> DecodeRequest(std::string_view bytes) {
    return Decode<Request>(bytes, absl::StatusCode::kInvalidArgument);
  }

  const char* name_;
  bool streams_ = false;
  std::function<absl::Status(const Handler&, std::string_view, const Call&, const Method::Send&)>
      run_;
  std::function<absl::Status(const Handler&, const Message&, const Call&, Message&)> answer_;
};

// The service shares `handler`. If that has a `version()`, it is the version of the service's data.
template <typename Handler>
Service ServiceOf(const std::shared_ptr<const Handler>& handler, std::string name,
                  std::initializer_list<Binding<Handler>> bindings) {
  Service service;
  service.name = std::move(name);
  if constexpr (requires { handler->version(); }) {
    service.versions = [handler] { return std::vector{ServedVersion(handler->version())}; };
  }
  for (const Binding<Handler>& binding : bindings) service.methods.push_back(binding.To(handler));
  return service;
}

template <typename Handler>
absl::StatusOr<Service> BindHandler(const Environment& environment, std::string name,
                                    std::initializer_list<Binding<Handler>> bindings) {
  ASSIGN_OR_RETURN(const std::shared_ptr<const Handler> handler, Handler::Open(environment));
  return ServiceOf<Handler>(handler, std::move(name), bindings);
}

}  // namespace diorama
