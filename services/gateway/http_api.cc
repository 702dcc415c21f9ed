#include "services/gateway/http_api.h"

#include <array>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/blobs/content_hash.h"
#include "platform/json/json.h"

namespace diorama::gateway {
namespace {

using Answer = absl::StatusOr<HttpResponse>;

// One request on its way through a route.
struct Exchange {
  template <typename Message>
  absl::StatusOr<Message> Body() const {
    Message message;
    RETURN_IF_ERROR(FromJson(request.body, "body", message));
    return message;
  }

  // A submission, whose key may be in the header that HTTP has for it.
  template <typename Message>
  absl::StatusOr<Message> Submission() const {
    ASSIGN_OR_RETURN(Message message, Body<Message>());
    if (message.idempotency_key().empty()) {
      message.set_idempotency_key(request.Header("idempotency-key"));
    }
    return message;
  }

  template <typename Name>
  Name Named() const {
    Name name;
    name.set_id(id);
    return name;
  }

  const Handler& handler;
  const HttpRequest& request;
  const HttpStream& stream;
  std::string id;  // What the route's * stands for.
  Call call;
};

template <typename Message>
Answer Json(const absl::StatusOr<Message>& message) {
  RETURN_IF_ERROR(message.status());
  return HttpResponse{.body = ToJson(*message)};
}

// Server-sent events, one for each message. An error after the first is an event too.
template <typename Request, typename Message>
Answer Events(const Exchange& exchange, const Request& request,
              absl::Status (Handler::*method)(const Request&, const Call&, const Sink<Message>&)
                  const) {
  HttpResponse part{.content_type = "text/event-stream",
                    .headers = {{"Cache-Control", "no-store"}}};
  const absl::Status status =
      (exchange.handler.*method)(request, exchange.call, [&](const Message& message) {
        part.body = absl::StrCat("data: ", ToJson(message, JsonLayout::kOneLine), "\n\n");
        return exchange.stream(part);
      });
  if (part.body.empty()) RETURN_IF_ERROR(status);
  part.body =
      status.ok() ? "" : absl::StrCat("event: error\ndata: ", ErrorResponse(status).body, "\n");
  return part;
}

const char* TypeOf(const std::string& bytes) {
  if (bytes.starts_with("glTF")) return "model/gltf-binary";
  return bytes.starts_with("\x89PNG") ? "image/png" : "application/octet-stream";
}

// What a hash names never changes, so a client that has it is not sent it again.
Answer Immutable(const Exchange& exchange, const std::function<Answer()>& fetch) {
  const std::string tag = absl::StrCat("\"", exchange.id, "\"");
  HttpResponse response{.status = 304};
  if (!IsContentHash(exchange.id) ||
      !absl::StrContains(exchange.request.Header("if-none-match"), tag)) {
    ASSIGN_OR_RETURN(response, fetch());
  }
  response.headers = {{"ETag", tag}, {"Cache-Control", "public, max-age=31536000, immutable"}};
  return response;
}

Answer File(const Exchange& exchange, const v1::Model& model) {
  ASSIGN_OR_RETURN(std::string bytes, exchange.handler.FileBytes(model, exchange.call));
  return HttpResponse{.content_type = TypeOf(bytes), .body = std::move(bytes)};
}

Answer SceneFile(const Exchange& exchange, const std::string& hash) {
  ASSIGN_OR_RETURN(std::string json, exchange.handler.SceneJson(hash));
  return HttpResponse{.body = std::move(json),
                      .headers = {{"Content-Location", "/v1/scenes/" + hash}}};
}

Answer PostScene(const Exchange& exchange) {
  v1::GenerateRequest request;
  ASSIGN_OR_RETURN(*request.mutable_scene(), exchange.Body<v1::SceneRequest>());
  ASSIGN_OR_RETURN(const v1::SceneFiles files,
                   exchange.handler.GenerateFiles(request, exchange.call));
  return SceneFile(exchange, files.scene());
}

Answer Generate(const Exchange& exchange) {
  ASSIGN_OR_RETURN(const auto request, exchange.Body<v1::GenerateRequest>());
  return Json(exchange.handler.Generate(request, exchange.call));
}

Answer GenerateWithProgress(const Exchange& exchange) {
  ASSIGN_OR_RETURN(const auto request, exchange.Body<v1::GenerateRequest>());
  return Events(exchange, request, &Handler::GenerateWithProgress);
}

Answer GetVersions(const Exchange& exchange) {
  return Json(exchange.handler.GetVersions({}, exchange.call));
}

Answer SubmitJob(const Exchange& exchange) {
  ASSIGN_OR_RETURN(const auto request, exchange.Submission<v1::SubmitJobRequest>());
  return Json(exchange.handler.SubmitJob(request, exchange.call));
}

Answer SubmitBatch(const Exchange& exchange) {
  ASSIGN_OR_RETURN(const auto request, exchange.Submission<v1::SubmitBatchRequest>());
  return Json(exchange.handler.SubmitBatch(request, exchange.call));
}

Answer GetJob(const Exchange& exchange) {
  return Json(exchange.handler.GetJob(exchange.Named<v1::JobName>()));
}

Answer WatchJob(const Exchange& exchange) {
  return Events(exchange, exchange.Named<v1::JobName>(), &Handler::WatchJob);
}

Answer WatchBatch(const Exchange& exchange) {
  return Events(exchange, exchange.Named<v1::BatchName>(), &Handler::WatchBatch);
}

Answer ListJobs(const Exchange& exchange) {
  // The query is the request's fields, and is read by the same rules as a body.
  std::string fields;
  for (const auto& [name, value] : exchange.request.query) {
    if (name == "timeout_ms") continue;
    absl::StrAppend(&fields, fields.empty() ? "" : ",", JsonString(name), ":", JsonString(value));
  }
  v1::ListJobsRequest request;
  RETURN_IF_ERROR(FromJson("{" + fields + "}", "query", request));
  return Json(exchange.handler.ListJobs(request));
}

Answer CancelJob(const Exchange& exchange) {
  return Json(exchange.handler.CancelJob(exchange.Named<v1::JobName>()));
}

Answer CancelBatch(const Exchange& exchange) {
  return Json(exchange.handler.CancelBatch(exchange.Named<v1::BatchName>()));
}

Answer GetScene(const Exchange& exchange) {
  return Immutable(exchange, [&] { return SceneFile(exchange, exchange.id); });
}

Answer GetBlob(const Exchange& exchange) {
  v1::Model named;
  named.set_hash(exchange.id);
  return Immutable(exchange, [&] { return File(exchange, named); });
}

Answer GetModel(const Exchange& exchange) {
  ASSIGN_OR_RETURN(const auto model, exchange.Body<v1::Model>());
  return File(exchange, model);
}

struct Route {
  std::string_view verb;
  std::string_view pattern;
  const char* method;  // Of gateway.proto.
  Answer (*answer)(const Exchange&);
};

constexpr auto kRoutes = std::to_array<Route>({
    {"POST", "/v1/scenes", "Generate", PostScene},
    {"POST", "/v1/generate", "Generate", Generate},
    {"POST", "/v1/generate/events", "GenerateWithProgress", GenerateWithProgress},
    {"GET", "/v1/versions", "GetVersions", GetVersions},
    {"POST", "/v1/jobs", "SubmitJob", SubmitJob},
    {"GET", "/v1/jobs", "ListJobs", ListJobs},
    {"GET", "/v1/jobs/*", "GetJob", GetJob},
    {"GET", "/v1/jobs/*/events", "WatchJob", WatchJob},
    {"POST", "/v1/jobs/*/cancel", "CancelJob", CancelJob},
    {"POST", "/v1/batches", "SubmitBatch", SubmitBatch},
    {"GET", "/v1/batches/*/events", "WatchBatch", WatchBatch},
    {"POST", "/v1/batches/*/cancel", "CancelBatch", CancelBatch},
    {"GET", "/v1/scenes/*", "GetScene", GetScene},
    {"GET", "/v1/blobs/*", "GetBlob", GetBlob},
    {"POST", "/v1/models", "GetModel", GetModel},
});

absl::StatusOr<Call> CallOf(const HttpRequest& request) {
  if (!request.query.contains("timeout_ms")) return request.call;
  if (int count = 0; absl::SimpleAtoi(request.Parameter("timeout_ms"), &count) && count > 0) {
    return request.call.AtMost(std::chrono::milliseconds(count));
  }
  return absl::InvalidArgumentError("timeout_ms takes a whole number above 0");
}

}  // namespace

HttpResponse AnswerApi(const Handler& handler, const HttpRequest& request,
                       const HttpStream& stream) {
  const std::string verb = request.method == "HEAD" ? "GET" : request.method;
  std::string allowed;
  for (const Route& route : kRoutes) {
    const std::optional<std::string> id = request.Match(route.pattern);
    if (!id) continue;
    if (route.verb != verb) {
      allowed.append(allowed.empty() ? "" : ", ").append(route.verb);
      continue;
    }
    const auto start = Clock::now();
    const absl::StatusOr<Call> call = CallOf(request);
    Answer answer =
        call.ok() ? route.answer({handler, request, stream, *id, *call}) : call.status();
    CountCall("Gateway", route.method, answer.status(), start);
    return answer.ok() ? *std::move(answer) : ErrorResponse(answer.status());
  }
  if (allowed.empty()) {
    return ErrorResponse(absl::NotFoundError(
        R"(there is no such path; try POST /v1/scenes with {"prompt": "kitchen"})"));
  }
  HttpResponse refusal = ErrorResponse(405, absl::UnimplementedError("this path takes " + allowed));
  refusal.headers.emplace_back("Allow", allowed);
  return refusal;
}

}  // namespace diorama::gateway
