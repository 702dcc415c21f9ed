#include "services/gateway/routes.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "platform/store/random_id.h"
#include "services/gateway/backend.h"
#include "services/gateway/transcoding.h"

namespace diorama::gateway {
namespace {

using google::protobuf::Message;

bool IsDeclared(const std::string& name, const Method& method, const Message& request,
                const Message& reply) {
  const auto* input = request.GetDescriptor();
  const auto* declared = input->file()->pool()->FindMethodByName("diorama.v1." + name);
  return declared != nullptr && declared->input_type() == input &&
         declared->output_type() == reply.GetDescriptor() &&
         declared->server_streaming() == method.streams;
}

std::string WithKey(std::string request, const Message& type) {
  const auto* field = type.GetDescriptor()->FindFieldByName(kKeyField);
  if (field == nullptr) return request;
  const std::unique_ptr<Message> message(type.New());
  if (!message->ParseFromString(request) || type.GetReflection()->HasField(*message, field)) {
    return request;
  }
  type.GetReflection()->SetString(message.get(), field, RandomId());
  return message->SerializeAsString();
}

absl::Status ApplyTimeout(const HttpRequest& request, Call& call) {
  if (!request.query.contains(kTimeoutParameter)) return absl::OkStatus();
  int count = 0;
  if (!absl::SimpleAtoi(request.Parameter(kTimeoutParameter), &count) || count <= 0) {
    return absl::InvalidArgumentError("timeout_ms takes a whole number above 0");
  }
  call = call.AtMost(std::chrono::milliseconds(count));
  return absl::OkStatus();
}

}  // namespace

void Routes::Api::AddHttp(const char* name, const std::string& route, Answer answer) {
  const size_t space = route.find(' ');
  routes_.routes_.push_back(
      {route.substr(0, space), route.substr(space + 1), service_, name, scope_, std::move(answer)});
}

Method Routes::Api::Forwarding(const char* name, const std::string& worker,
                               const Message& request) const {
  const auto forward = [&backend = routes_.backend_, service = worker.empty() ? service_ : worker,
                        name, &request](std::string_view bytes, const Call& call,
                                        const Method::Send& send) -> absl::Status {
    ASSIGN_OR_RETURN(std::string reply,
                     backend.Invoke(service, name, WithKey(std::string(bytes), request), call));
    send(std::move(reply));
    return absl::OkStatus();
  };
  return {.name = name, .run = forward};
}

void Routes::Api::Add(Method method, const std::string& route, const Message& request,
                      const Message& reply) {
  if (const std::string name = service_ + "." + method.name;
      !IsDeclared(name, method, request, reply)) {
    routes_.mistake_.Update(absl::InternalError("the route of " + name + " differs from its rpc"));
  }
  method.scope = scope_;
  if (!route.empty()) AddHttp(method.name.c_str(), route, Transcode(method, request, reply));
  Service& service = routes_.services_[service_];
  service.name = service_;
  service.methods.push_back(std::move(method));
}

absl::StatusOr<std::vector<Service>> Routes::Services() const {
  RETURN_IF_ERROR(mistake_);
  std::vector<Service> services;
  for (const auto& [name, service] : services_) services.push_back(service);
  return services;
}

HttpResponse Routes::AnswerHttp(const Gate& gate, const HttpRequest& request,
                                const HttpStream& stream) const {
  const std::string verb = request.method == "HEAD" ? "GET" : request.method;
  std::string allowed;
  for (const Route& route : routes_) {
    auto path = request.Match(route.pattern);
    if (!path) continue;
    if (route.verb == verb) {
      return Follow(route, gate, {request, stream, *std::move(path), request.call});
    }
    absl::StrAppend(&allowed, allowed.empty() ? "" : ", ", route.verb);
  }
  if (!allowed.empty()) {
    HttpResponse refusal =
        ErrorResponse(405, absl::UnimplementedError("this path takes " + allowed));
    refusal.headers.emplace_back("Allow", allowed);
    return refusal;
  }
  for (const Pages& pages : pages_) {
    if (verb != "GET") break;
    if (std::optional<HttpResponse> page = pages(request)) return *std::move(page);
  }
  return ErrorResponse(absl::NotFoundError(
      R"(there is no such path; try POST /v1/scenes with {"prompt": "kitchen"})"));
}

HttpResponse Routes::Follow(const Route& route, const Gate& gate, Exchange exchange) {
  HttpResponse response;
  const auto answer = [&]() -> absl::Status {
    RETURN_IF_ERROR(gate(route.scope, exchange.call));
    RETURN_IF_ERROR(ApplyTimeout(exchange.request, exchange.call));
    ASSIGN_OR_RETURN(response, route.answer(exchange));
    return absl::OkStatus();
  };
  const absl::Status status = RunCall(route.service, route.method, exchange.call, answer);
  if (status.ok()) return response;
  return ErrorResponse(status);
}

}  // namespace diorama::gateway
