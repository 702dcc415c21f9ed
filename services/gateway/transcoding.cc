#include "services/gateway/transcoding.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "platform/blobs/content_hash.h"
#include "platform/json/json.h"
#include "platform/rpc/caller.h"

namespace diorama::gateway {
namespace {

using google::protobuf::Message;
using Fields = std::map<std::string, std::string>;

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

absl::StatusOr<HttpResponse> Immutable(const Exchange& exchange, const std::string& hash,
                                       const std::function<absl::StatusOr<HttpResponse>()>& fetch) {
  const std::string tag = absl::StrCat("\"", hash, "\"");
  HttpResponse response{.status = 304};
  if (!IsContentHash(hash) || !absl::StrContains(exchange.request.Header("if-none-match"), tag)) {
    ASSIGN_OR_RETURN(response, fetch());
  }
  // What took a token to fetch is not for a shared cache to hand out.
  const char* whose = exchange.call.caller->token_name.empty() ? "public" : "private";
  response.headers = {{"ETag", tag},
                      {"Cache-Control", absl::StrCat(whose, ", max-age=31536000, immutable")}};
  return response;
}

HttpResponse FileResponse(std::string bytes) {
  const char* type = bytes.starts_with("glTF")      ? "model/gltf-binary"
                     : bytes.starts_with("\x89PNG") ? "image/png"
                                                    : "application/octet-stream";
  return {.content_type = type, .body = std::move(bytes)};
}

}  // namespace diorama::gateway
