// From a handler's typed methods to a Service:
//
//   return BindHandler<Handler>(environment, "Placer", {{"Place", &Handler::Place}});
#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <utility>

#include "common/status_macros.h"
#include "platform/rpc/service.h"

namespace diorama {

template <typename Message>
absl::StatusOr<Message> Decode(std::string_view bytes, absl::StatusCode otherwise) {
  Message message;
  if (message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return message;
  return absl::Status(otherwise, "the message is not a valid " + message.GetTypeName());
}

// One method of `Handler` under its name in the .proto, in any of four forms.
template <typename Handler>
class Binding {
 public:
  template <typename Request, typename Reply>
  Binding(const char* name, absl::StatusOr<Reply> (Handler::*method)(const Request&) const)
      : name_(name),
        run_(Unary<Request>([=](const Handler& handler, const Request& request, const Call&) {
          return (handler.*method)(request);
        })) {}

  template <typename Request, typename Reply>
  Binding(const char* name,
          absl::StatusOr<Reply> (Handler::*method)(const Request&, std::stop_token) const)
      : name_(name),
        run_(Unary<Request>([=](const Handler& handler, const Request& request, const Call& call) {
          return (handler.*method)(request, call.stop);
        })) {}

  template <typename Request, typename Reply>
  Binding(const char* name,
          absl::StatusOr<Reply> (Handler::*method)(const Request&, const Call&) const)
      : name_(name), run_(Unary<Request>(std::mem_fn(method))) {}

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

  Method To(std::shared_ptr<const Handler> handler) const {
    return {name_, streams_,
            [handler = std::move(handler), run = run_](std::string_view request, const Call& call,
                                                       const Method::Send& send) {
              return run(*handler, request, call, send);
            }};
  }

 private:
  using Run = std::function<absl::Status(const Handler&, std::string_view, const Call&,
                                         const Method::Send&)>;

  template <typename Request>
  static absl::StatusOr<Request> DecodeRequest(std::string_view bytes) {
    return Decode<Request>(bytes, absl::StatusCode::kInvalidArgument);
  }

  template <typename Request, typename Answer>
  static Run Unary(Answer answer) {
    return [=](const Handler& handler, std::string_view bytes, const Call& call,
               const Method::Send& send) -> absl::Status {
      ASSIGN_OR_RETURN(const auto request, DecodeRequest<Request>(bytes));
      ASSIGN_OR_RETURN(const auto reply, answer(handler, request, call));
      send(reply.SerializeAsString());
      return absl::OkStatus();
    };
  }

  const char* name_;
  bool streams_ = false;
  Run run_;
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
