#include "services/gateway/scene_routes.h"

#include <utility>

#include "platform/json/json.h"

namespace diorama::gateway {
namespace {

using Answer = absl::StatusOr<HttpResponse>;

Answer File(const Handler& handler, const v1::Model& model, const Call& call) {
  ASSIGN_OR_RETURN(std::string bytes, handler.FileBytes(model, call));
  return FileResponse(std::move(bytes));
}

Answer SceneFile(const Handler& handler, const std::string& hash) {
  ASSIGN_OR_RETURN(std::string json, handler.SceneJson(hash));
  return HttpResponse{.body = std::move(json),
                      .headers = {{"Content-Location", "/v1/scenes/" + hash}}};
}

Answer PostScene(const Handler& handler, const Exchange& exchange) {
  v1::GenerateRequest request;
  RETURN_IF_ERROR(FromJson(exchange.request.body, "body", *request.mutable_scene()));
  ASSIGN_OR_RETURN(const v1::SceneFiles files, handler.GenerateFiles(request, exchange.call));
  return SceneFile(handler, files.scene());
}

Answer GetScene(const Handler& handler, const Exchange& exchange) {
  const std::string& hash = exchange.path.at("hash");
  return Immutable(exchange, hash, [&] { return SceneFile(handler, hash); });
}

Answer GetBlob(const Handler& handler, const Exchange& exchange) {
  v1::Model named;
  named.set_hash(exchange.path.at("hash"));
  return Immutable(exchange, named.hash(), [&] { return File(handler, named, exchange.call); });
}

Answer GetModel(const Handler& handler, const Exchange& exchange) {
  v1::Model model;
  RETURN_IF_ERROR(exchange.Read(model));
  return File(handler, model, exchange.call);
}

}  // namespace

void AddSceneRoutes(Routes& routes, const std::shared_ptr<const Handler>& handler) {
  const auto with_handler = [&](Answer (*answer)(const Handler&, const Exchange&)) {
    return [handler, answer](const Exchange& exchange) { return answer(*handler, exchange); };
  };
  Routes::Api api = routes.Serve("Gateway", Scope::kGenerate);
  api.AddHttp("Generate", "POST /v1/scenes", with_handler(PostScene));
  api.Add("Generate", "POST /v1/generate", handler, &Handler::Generate);
  api.Add("GenerateWithProgress", "POST /v1/generate/events", handler,
          &Handler::GenerateWithProgress);
  api.Add("SubmitJob", "POST /v1/jobs", handler, &Handler::SubmitJob);
  api.Add("ListJobs", "GET /v1/jobs", handler, &Handler::ListJobs);
  api.Add("GetJob", "GET /v1/jobs/{id}", handler, &Handler::GetJob);
  api.Add("WatchJob", "GET /v1/jobs/{id}/events", handler, &Handler::WatchJob);
  api.Add("CancelJob", "POST /v1/jobs/{id}/cancel", handler, &Handler::CancelJob);
  api.Add("SubmitBatch", "POST /v1/batches", handler, &Handler::SubmitBatch);
  api.Add("ListBatches", "GET /v1/batches", handler, &Handler::ListBatches);
  api.Add("WatchBatch", "GET /v1/batches/{id}/events", handler, &Handler::WatchBatch);
  api.Add("CancelBatch", "POST /v1/batches/{id}/cancel", handler, &Handler::CancelBatch);

  // Whoever plays in a world needs its files too. Over HTTP they are bytes and not messages.
  Routes::Api files = api.For(Scope::kAnyToken);
  files.Add("GetVersions", "GET /v1/versions", handler, &Handler::GetVersions);
  files.Add("GetScene", "", handler, &Handler::GetScene);
  files.AddHttp("GetScene", "GET /v1/scenes/{hash}", with_handler(GetScene));
  files.Add("GetBlob", "", handler, &Handler::GetBlob);
  files.AddHttp("GetBlob", "GET /v1/blobs/{hash}", with_handler(GetBlob));
  files.Add("GetModel", "", handler, &Handler::GetModel);
  files.AddHttp("GetModel", "POST /v1/models", with_handler(GetModel));
}

}  // namespace diorama::gateway
