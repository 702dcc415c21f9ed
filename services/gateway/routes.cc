#include "services/gateway/routes.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "google/protobuf/descriptor.h"
#include "platform/json/json.h"
#include "platform/store/random_id.h"
#include "services/gateway/backend.h"

namespace diorama::gateway {
namespace {

using google::protobuf::Message;
using Fields = std::map<std::string, std::string>;

// In the query of any route: the call's deadline.
constexpr char kTimeoutParameter[] = "timeout_ms";
// In a request that writes: what makes a repeat harmless.
constexpr char kKeyField[] = "idempotency_key";

// They are read by the same rules as a body.
absl::Status Merge(const Fields& fields, const char* source, Message& message) {
  std::string json;
  for (const auto& [name, value] : fields) {
    if (name == kTimeoutParameter) continue;
    absl::StrAppend(&json, json.empty() ? "" : ",", JsonString(name), ":", JsonString(value));
  }
  if (json.empty()) return absl::OkStatus();
  const std::unique_ptr<Message> part(message.New());
  RETURN_IF_ERROR(FromJson("{" + json + "}", source, *part));
  message.MergeFrom(*part);
  return absl::OkStatus();
}

absl::StatusOr<HttpResponse> Whole(const Method& method, const std::string& request,
                                   const Call& call, Message& reply) {
  bool parsed = false;
  RETURN_IF_ERROR(method.run(request, call, [&](const std::string& bytes) {
    return parsed = reply.ParseFromString(bytes);
  }));
  if (!parsed) return absl::InternalError("the answer is not a valid " + reply.GetTypeName());
  return HttpResponse{.body = ToJson(reply)};
}

// One event for each message. An error after the first is an event too.
absl::StatusOr<HttpResponse> Events(const Method& method, const std::string& request,
                                    const Exchange& exchange, Message& reply) {
  HttpResponse part{.content_type = "text/event-stream",
                    .headers = {{"Cache-Control", "no-store"}}};
  const absl::Status status = method.run(request, exchange.call, [&](const std::string& bytes) {
    if (!reply.ParseFromString(bytes)) return false;
    part.body = absl::StrCat("data: ", ToJson(reply, JsonLayout::kOneLine), "\n\n");
    return exchange.stream(part);
  });
  if (status.ok()) return HttpResponse{part.status, part.content_type, "", part.headers};
  if (!part.body.empty()) {
    part.body = absl::StrCat("event: error\ndata: ", ErrorResponse(status).body, "\n");
    exchange.stream(part);
  }
  return status;
}

// `method` as JSON over HTTP. `request` and `reply` give its types, and must outlive the answer.
Routes::Answer Transcode(Method method, const Message& request, const Message& reply) {
  return [method = std::move(method), &request,
          &reply](const Exchange& exchange) -> absl::StatusOr<HttpResponse> {
    const std::unique_ptr<Message> asked(request.New());
    const std::unique_ptr<Message> answered(reply.New());
    RETURN_IF_ERROR(exchange.Read(*asked));
    return method.streams ? Events(method, asked->SerializeAsString(), exchange, *answered)
                          : Whole(method, asked->SerializeAsString(), exchange.call, *answered);
  };
}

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
    return Invalid("timeout_ms takes a whole number above 0");
  }
  call = call.AtMost(std::chrono::milliseconds(count));
  return absl::OkStatus();
}

}  // namespace

absl::Status Exchange::Read(Message& message) const {
  message.Clear();
  if (!request.body.empty()) RETURN_IF_ERROR(FromJson(request.body, "body", message));
  RETURN_IF_ERROR(Merge(request.query, "query", message));
  RETURN_IF_ERROR(Merge(path, "path", message));
  const auto* field = message.GetDescriptor()->FindFieldByName(kKeyField);
  const std::string key = request.Header("idempotency-key");
  if (field == nullptr || key.empty() || message.GetReflection()->HasField(message, field)) {
    return absl::OkStatus();
  }
  return Merge({{field->name(), key}}, "Idempotency-Key", message);
}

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
  if (pages_ && verb == "GET") {
    if (std::optional<HttpResponse> page = pages_(request)) return *std::move(page);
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
